from functools import reduce
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules import actions as do
from referee.rules.games import Game, RuleError
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import HouseRules, letters_of
from referee.rules.match import Match, Ruling, Status
from referee.rules.scoring import apply
from tests.builders import NAMES, dead_heat, race
from tests.match.strategies import stories

ANNA, BO, CY, DI, ED = 1, 2, 3, 4, 5


def after(*steps, names=NAMES[:4], **rules):
    return reduce(apply, steps, Match.start(Game.PIG, HouseRules.choose(**rules), names))


def losses(*players):
    return [do.ScoreByHand(player) for player in players]


def names(lines):
    return [line.name for line in lines]


def test_the_loser_is_out_and_the_last_two_win_together():
    match = after(do.Judge(race(1, 3, 4, 2)))
    assert names(match.playing) == ["Anna", "Cy", "Di"]
    assert not match.winners
    match = apply(match, do.Judge(race(4, 1, 3)))
    assert names(match.winners) == ["Anna", "Di"]


def test_nobody_loses_an_undecided_round():
    match = after(do.Judge(dead_heat(1, 2, 3, 4)))
    assert (len(match.rounds), match.rounds_lost, len(match.playing)) == (1, 0, 4)


def test_three_lives_spell_pig_and_only_the_third_loss_puts_a_player_out():
    lines = [after(*losses(BO) * count, lives=3).standing(BO) for count in (1, 2, 3)]
    assert ["".join(line.letters) for line in lines] == ["P", "PI", "PIG"]
    assert [line.status for line in lines] == [Status.PLAYING, Status.PLAYING, Status.OUT]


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


def test_in_fixed_rounds_nobody_is_out_and_the_fewest_losses_win():
    match = after(*losses(ANNA, ANNA, BO), do.Judge(dead_heat(1, 2, 3, 4)), rounds=4)
    assert len(match.playing) == 4
    assert not match.winners
    assert names(apply(match, do.ScoreByHand(CY)).winners) == ["Di"]
    assert names(apply(match, do.ScoreByHand(BO)).winners) == ["Cy", "Di"]


def test_sitting_out_every_round_does_not_win():
    match = after(do.SitOut(DI), *losses(ANNA, BO), rounds=2)
    assert names(match.winners) == ["Cy"]


@pytest.mark.parametrize(
    ("ruling", "out", "kind"),
    [
        (do.Overrule(CY), ["Cy"], Ruling.OVERRULED),
        (do.FalseStart(), ["Di"], Ruling.FALSE_START),
        (do.FalseStart(ANNA), ["Anna"], Ruling.FALSE_START),
        (do.Void(), [], Ruling.VOID),
    ],
)
def test_the_hosts_word_beats_the_cameras(ruling, out, kind):
    match = after(do.Judge(race(4, 1, 3, 2)), ruling)
    assert names(line for line in match.standings if line.status is Status.OUT) == out
    assert match.rounds[-1].ruling is kind
    assert match.rounds[-1].verdict.loser == 2


def test_the_winning_round_can_be_overruled_or_undone():
    won = after(*losses(BO, CY))
    assert names(apply(won, do.Overrule(ANNA)).winners) == ["Cy", "Di"]
    assert names(apply(won, do.Undo()).playing) == ["Anna", "Cy", "Di"]


def test_a_score_follows_its_player_to_another_seat():
    match = after(do.Judge(race(2, 3, 4, 1)), do.ChangeSeats((DI, BO, CY, ANNA)), lives=3)
    match = apply(match, do.Judge(race(1, 2, 3, 4)))
    assert [(line.name, line.losses) for line in match.standings if line.losses] == [("Anna", 2)]
    assert match.standing(ANNA).seat == 4


def test_undo_keeps_the_cameras_new_seat_numbers():
    match = after(*losses(BO), do.Renumber((None, ANNA, BO, CY, DI)), do.Join(1, "Ed"))
    match = apply(apply(match, do.Undo()), do.Undo())
    assert [(line.seat, line.name) for line in match.playing] == list(enumerate(NAMES[:4], 2))


def test_a_player_who_sits_out_keeps_their_score_and_their_chance():
    match = after(*losses(BO), do.SitOut(BO), *losses(CY, CY), lives=2)
    assert not match.winners
    assert "at least 3" in match.hitch
    match = apply(match, do.ComeBack(BO))
    assert match.hitch is None
    assert match.standing(BO).lives == 1


def test_a_late_joiner_starts_level_with_the_worst_off():
    table = (*NAMES[:4], None)
    match = after(*losses(BO, BO, CY, CY, CY), do.Join(5, "Ed"), names=table, lives=3)
    assert match.at_seat(5).letters == ("P", "I")
    assert apply(match, do.Rematch()).at_seat(5).letters == ()


def test_a_rematch_brings_back_everyone_but_those_who_left():
    match = after(do.Leave(ED), *losses(BO, CY), do.Rematch(), names=NAMES)
    assert names(match.playing) == list(NAMES[:4])
    assert (match.rounds, match.winners) == ((), ())


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([do.Undo()], "nothing to undo"),
        ([do.Void()], "No round"),
        ([*losses(BO, BO)], "Bo was not playing"),
        ([*losses(BO), do.Judge(race(2, 1, 3))], "Seat 2 was not playing"),
        ([*losses(BO, CY, DI)], "match is over"),
        ([do.Judge(race(1, 2, 3, 4, gap=0.01)), do.FalseStart()], "could not tell"),
        ([*losses(BO), do.SitOut(BO)], "Bo is not playing"),
        ([do.ComeBack(BO)], "not sitting out"),
        ([do.Rename(BO, "ANNA")], "already called Anna"),
        ([do.Rename(9, "Zed")], "no such player"),
        ([do.Join(2, "Ed")], "Bo is in seat 2"),
        ([do.Join(5, "Ed")], "no seat 5"),
        ([do.ChangeSeats((ANNA, ANNA, CY, DI))], "two seats"),
        ([do.ChangeSeats((ANNA, BO, CY))], "4 seats"),
        ([do.ChangeSeats((ANNA, None, CY, DI)), *losses(CY)], "no seat for Bo"),
        ([*losses(BO), do.ChangeRules(HouseRules(lives=2))], "before the first round"),
    ],
)
def test_what_the_rules_refuse(steps, message):
    with pytest.raises(RuleError, match=message):
        after(*steps)


def test_highlights_count_only_sure_and_honest_rounds():
    match = after(
        do.Judge(race(1, 2, 3, 4, gap=0.4)),
        do.Judge(race(3, 4, 1, 2, gap=6.0)),
        do.Judge(race(4, 1, 2, 3, gap=9.0, error=2.0)),
        do.Judge(race(2, 3, 4, 1, gap=0.1)),
        do.FalseStart(),
        lives=5,
    )
    assert fastest_reaction(match) == (BO, pytest.approx(0.4))
    assert longest_unnoticed(match) == (CY, pytest.approx(6.0))
    assert fastest_reaction(after(*losses(BO))) is None


@given(stories())
def test_undo_restores_the_state(story):
    for (_, before), (action, match) in pairwise(story):
        if not isinstance(action, do.Undo | do.Renumber):
            assert apply(match, do.Undo()) == before


@given(stories())
def test_everything_can_be_undone(story):
    start, match = story[0][1], story[-1][1]
    while match.history:
        match = apply(match, do.Undo())
    assert (match.players, match.rules, match.rounds) == (start.players, start.rules, ())


@given(stories())
def test_only_a_round_costs_a_life_and_only_one(story):
    for (_, before), (action, match) in pairwise(story):
        if isinstance(action, do.Undo | do.Rematch):
            continue
        worse = [p.id for p in before.players if _losses(match, p) > _losses(before, p)]
        rulings = do.Judge | do.ScoreByHand | do.Overrule | do.FalseStart
        assert worse in ([], [match.rounds[-1].loser] if isinstance(action, rulings) else [])


@given(stories())
def test_lives_never_go_below_none_and_nobody_who_is_out_plays_or_wins(story):
    for _, match in story:
        assert all(0 <= line.lives <= match.rules.lives for line in match.standings)
        assert all(line.lives > 0 for line in (*match.playing, *match.winners))


def _losses(match, player):
    return match.standing(player.id).losses
