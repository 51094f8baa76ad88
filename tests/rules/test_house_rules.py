import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.games import RuleError
from referee.rules.house_rules import HouseRules, letters_of


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("DONKEY", "D O N K E Y"),
        ("CŪKA", "C Ū K A"),
        ("CU\u0304KA", "C Ū K A"),
        ("P-I-G", "P I G"),
        (" HOT DOG", "H O T D O G"),
        ("q\u0304x", "q\u0304 x"),  # no composed form exists
        ("गधा", "ग धा"),
        ("👩🏽\u200d🌾🐷", "👩🏽\u200d🌾 🐷"),
    ],
)
def test_a_word_gives_a_life_for_each_letter(word, letters):
    assert letters_of(word) == tuple(letters.split())
    assert HouseRules.choose(word=word).lives == len(letters.split())


@given(st.integers(1, 20), st.sampled_from(["A", "PIG", "DONKEY"]))
def test_with_any_lives_the_word_is_complete_just_when_they_are_gone(lives, word):
    rules = HouseRules.choose(lives, word)
    complete = ["".join(rules.spelled(count)) == word for count in range(lives + 1)]
    assert complete == [False] * lives + [True]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"lives": 0}, "from 1 to 20"),
        ({"word": " - "}, "at least one letter"),
        ({"word": "P\x1b[2J"}, "cannot be shown"),
        ({"word": "O" * 21}, "at most 20"),
        ({"rounds": 0}, "from 1 to 500"),
        ({"rounds": 5, "lives": 3}, "nobody is out"),
    ],
)
def test_impossible_house_rules(rules, message):
    with pytest.raises(RuleError, match=message):
        HouseRules.choose(**rules)
