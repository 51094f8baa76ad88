"""Finds every phrase in the code, and brings each language's catalogue up to date."""

import argparse
import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

import polib

from referee.base.bundled import PACKAGE
from referee.base.catalogue import ENGLISH, FOLDER, languages

_TEXT = r'("(?:[^"\\]|\\.)*")'
_IN_A_PAGE = re.compile(rf"\bt\(\s*{_TEXT}|\btn\(\s*{_TEXT},\s*{_TEXT}")


def phrases() -> dict[str, str]:
    """Each phrase, with its plural or else nothing."""
    found = [pair for path in PACKAGE.rglob("*.py") for pair in _in_python(path)]
    for path in PACKAGE.rglob("*.js"):
        for plain, one, many in _IN_A_PAGE.findall(path.read_text(encoding="utf-8")):
            found.append((json.loads(plain or one), json.loads(many or '""')))
    return dict(sorted(found))


def _in_python(path: Path) -> Iterator[tuple[str, str]]:
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            texts = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
            if call.func.id == "phrase" and texts:
                yield texts[0], "".join(texts[1:])
            elif call.func.id == "counted" and texts:
                one, many, *_ = *texts, texts[0] + "s"
                yield f"{{count}} {one}", f"{{count}} {many}"


def update(language: str) -> int:
    """Returns how many phrases are still to be translated."""
    path = FOLDER / f"{language}.po"
    catalogue = polib.pofile(str(path), wrapwidth=100)
    known = {entry.msgid: entry for entry in catalogue}
    forms = int(catalogue.metadata["Plural-Forms"].removeprefix("nplurals=")[0])
    catalogue.clear()
    for one, many in phrases().items():
        texts = (one, many) if language == ENGLISH else ("",) * forms
        fresh = polib.POEntry(msgid=one, msgstr=texts[0])
        if many:
            fresh = polib.POEntry(
                msgid=one, msgid_plural=many, msgstr_plural=dict(enumerate(texts))
            )
        catalogue.append(known.get(one, fresh))
    catalogue.save(str(path), newline="\n")
    return len(catalogue.untranslated_entries())


def main() -> None:
    argparse.ArgumentParser(prog="python -m tools.phrases", description=__doc__).parse_args()
    for language in languages():
        print(f"{language}: {update(language)} to translate")


if __name__ == "__main__":
    main()
