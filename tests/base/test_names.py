import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.base.errors import RefereeError
from referee.base.names import check_names, parse_names, printable


@pytest.mark.parametrize(
    "text",
    [
        "Anna,Mary Jo,Katrīna",
        "  Anna ,  Mary \u00a0Jo,\tKatrīna , ",
        "\ufeffAnna;Mary Jo;Katri\u0304na;",
        "Anna，Mary Jo、Katrīna",
        "Anna، Mary Jo؛ Katrīna",
        "Anna\r\nMary Jo,\r\n\r\nKatrīna\r\n",
        "'Anna,Mary Jo,Katrīna'",
        "“Anna,Mary Jo,Katrīna”",
        '"Anna", "Mary Jo", "Katrīna"',
        "\u2068Anna\u2069,\u200eMary Jo,Katrīna\u200b",
    ],
)
def test_a_list_as_people_type_or_paste_it(text):
    assert parse_names(text) == ["Anna", "Mary Jo", "Katrīna"]


def test_any_script_and_punctuation_is_kept():
    names = [
        "小明",
        "علی\u200cرضا",
        "प्रिया",
        "O'Neil",
        "<b>Bo</b>",
        "👨\u200d👧",
        "[red]",
        "Ana",
        "Aña",
    ]
    assert parse_names(",".join(names)) == check_names(names) == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "No names"),
        ("Anna,,Bo", "Name 2 is empty"),
        ("Anna,\u200d,Bo", "Name 2 is empty"),
        ("Anna,Bo,ANNA", "twice, as names 1 and 3"),
        ("Zoë,Zoe\u0308", "twice"),
        ("Anna,Bo\x1b[2J", "Name 2.*control character"),
        ("Anna,B\u202eo", "control character"),
        ("Anna,Katr\udceena", "UTF-8"),
        ("Anna Bo Cleo Dan Eve Finn Gus Hal Ida Jo Kit", "longer than 40.*commas"),
    ],
)
def test_a_bad_list_gets_its_cause(text, cause):
    with pytest.raises(RefereeError, match=cause) as refusal:
        parse_names(text)
    assert printable(refusal.value) == str(refusal.value)


def test_printable_spells_out_what_would_steer_a_terminal():
    assert printable("a\x1b[2J\n\u202e\x9b\udcff") == r"a\x1b[2J\n\u202e\x9b\udcff"
    assert printable("C:\\Katrīna\\猪 (1).mp4") == "C:\\Katrīna\\猪 (1).mp4"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(st.sampled_from("ab, ;\n\"'\u0304\u200b\u202a\u202e\x00ī")))
def test_any_text_gives_settled_names_or_a_plain_error(text):
    try:
        names = parse_names(text)
    except RefereeError:
        return
    assert check_names(names) == names
    assert all(printable(name) == unicodedata.normalize("NFC", name) == name for name in names)
