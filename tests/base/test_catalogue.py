import re
from copy import deepcopy
from string import Formatter

import polib
import pytest

from referee.base.catalogue import FOLDER, first_known, for_a_page, languages, translated
from referee.base.errors import RefereeError
from referee.base.wording import counted, listed, phrase
from tools.phrases import phrases


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", languages())
def test_no_phrase_is_missing_or_stale_and_each_keeps_its_blanks(language):
    """If this fails, run `python -m tools.phrases`, and translate what it adds."""
    catalogue = polib.pofile(str(FOLDER / f"{language}.po"))
    assert {each.msgid: each.msgid_plural for each in catalogue.translated_entries()} == phrases()
    for entry in catalogue:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert set().union(*map(blanks, forms)) - {"files"} == blanks(entry.msgid) - {"files"}


@pytest.mark.parametrize(
    ("count", "words"), [(0, "0 karošu"), (1, "1 karote"), (11, "11 karotes"), (21, "21 karote")]
)
def test_latvian_has_three_plurals_in_the_terminal_and_on_the_page(count, words):
    assert translated(counted(count, "spoon"), "lv") == words
    page = for_a_page("lv")
    assert page["forms"]["{count} spoon"][page["plurals"][count]].format(count=count) == words


def test_a_phrase_stays_english_until_asked_and_names_are_never_translated():
    words = "- " + phrase("{names} wins!", "{names} win!", names=listed(["Pig", "{x}"]), count=2)
    assert words == "- Pig and {x} win!"
    carried = {"error": [deepcopy(str(RefereeError(words)))]}
    assert translated(carried, "lv") == {"error": ["- Uzvar Pig un {x}!"]}
    assert translated(phrase("{time:.2f} s", time=0.5), "lv") == "0,50 s"


@pytest.mark.parametrize(
    ("wishes", "language"), [("lv-LV,en;q=0.8", "lv"), ("de, EN-gb", "en"), ("../x", None)]
)
def test_the_first_language_that_we_have_is_chosen(wishes, language):
    assert first_known(wishes) == language


def test_the_pages_put_no_english_of_their_own_on_the_screen():
    sentence = re.compile(r'(?<![\w(])h\("[\w.-]+", (?:\{[^{}]*\}, )?"[A-Z][a-z]')
    scripts = [*FOLDER.parent.glob("web/p*/static/**/*.js")]
    assert len(scripts) > 20
    assert [
        path.name for path in scripts if sentence.search(path.read_text(encoding="utf-8"))
    ] == []
