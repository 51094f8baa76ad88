"""Each language's phrases, from its gettext file in `languages/`."""

import gettext
import io
import re
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

import polib

from referee.base.bundled import PACKAGE
from referee.base.errors import RefereeError
from referee.base.wording import Phrase, listed, phrase

FOLDER = PACKAGE / "languages"
ENGLISH = "en"
OWN_NAME, A_HALF = phrase("English"), phrase("0.5")  # each language gives its own
_PLURALS = 200  # after this they repeat by the hundred


@dataclass
class _Chosen:
    language: str | None = None


chosen = _Chosen()  # with --lang


def languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def first_known(wishes: str) -> str | None:
    """From a code such as "lv-LV", or a browser's list of them."""
    codes = (re.split("[-_;.]", wish.strip().lower())[0] for wish in wishes.split(",")[:20])
    known = languages()
    return next((code for code in codes if code in known), None)


def choose(code: str | None) -> None:
    chosen.language = first_known(code) if code else None
    if code and not chosen.language:
        raise RefereeError(
            f"There is no language {code[:20]!r}. Choose {listed(languages(), 'or')}."
        )


def translated(value: Any, language: str | None = None) -> Any:
    """A phrase, or every phrase in some lists and dictionaries. The rest is left as it is."""
    language = language or chosen.language or ENGLISH
    if language == ENGLISH:
        return value
    if isinstance(value, dict):
        return {key: translated(each, language) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [translated(each, language) for each in value]
    if not isinstance(value, Phrase):
        return value
    phrases, blanks = _phrases(language), translated(value.blanks, language)
    template = value.template and phrases.gettext(value.template)
    if value.plural:
        template = phrases.ngettext(value.template, value.plural, blanks["count"])
    return _Filler(phrases.gettext(A_HALF)[1]).vformat(template, (), blanks)


def for_a_page(language: str) -> dict[str, Any]:
    forms = {
        entry.msgid: [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        for entry in _entries(language).translated_entries()
    }
    rule = gettext.c2py(_entries(language).metadata["Plural-Forms"].split("plural=")[1].rstrip(";"))
    return {
        "language": language,
        "names": {code: translated(OWN_NAME, code) for code in languages()},
        "forms": forms,
        "plurals": list(map(rule, range(_PLURALS))),
    }


class _Filler(Formatter):
    def __init__(self, point: str) -> None:
        self._point = point

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.replace(".", self._point) if isinstance(value, float) else text


@cache
def _entries(language: str) -> Any:
    return polib.pofile((FOLDER / f"{language}.po").read_text(encoding="utf-8-sig"))


@cache
def _phrases(language: str) -> gettext.GNUTranslations:
    return gettext.GNUTranslations(io.BytesIO(_entries(language).to_binary()))
