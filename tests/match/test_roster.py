from functools import reduce
from itertools import pairwise

import pytest
from hypothesis import given

from referee.match import commands as do
from referee.match.roster import Roster
from referee.rules.games import Game, RuleError
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import HouseRules
from referee.rules.match import Ruling, Status
from tests.builders import NAMES, dead_heat, race, roster_of, track
from tests.match.strategies import stories

ANNA, BO, CY, DI, ED = 1, 2, 3, 4, 5


def after(*steps, names=NAMES[:4], **rules):
    return reduce(Roster.after, steps, roster_of(Game.PIG, HouseRules.choose(**rules), names))


def losses(*players):
    return [do.ScoreByHand(player) for player in players]


def names(lines):
    return [line.name for line in lines]


def test_the_loser_is_out_and_the_last_two_win_together():
    roster = after(do.ScoreVerdict(race(1, 3, 4, 2)))
    assert names(roster.playing) == ["Anna", "Cy", "Di"]
    assert not roster.winners
    roster = roster.after(do.ScoreVerdict(race(4, 1, 3)))
    assert names(roster.winners) == ["Anna", "Di"]


def test_nobody_loses_an_undecided_round():
    roster = after(do.ScoreVerdict(dead_heat(1, 2, 3, 4)))
    assert (len(roster.match.rounds), roster.match.rounds_lost, len(roster.playing)) == (1, 0, 4)


def test_three_lives_spell_pig_and_only_the_third_loss_puts_a_player_out():
    lines = [after(*losses(BO) * count, lives=3).standing(BO) for count in (1, 2, 3)]
    assert ["".join(line.letters) for line in lines] == ["P", "PI", "PIG"]
    assert [line.status for line in lines] == [Status.PLAYING, Status.PLAYING, Status.OUT]


def test_in_fixed_rounds_nobody_is_out_and_the_fewest_losses_win():
    roster = after(*losses(ANNA, ANNA, BO), do.ScoreVerdict(dead_heat(1, 2, 3, 4)), rounds=4)
    assert len(roster.playing) == 4
    assert not roster.winners
    assert names(roster.after(do.ScoreByHand(CY)).winners) == ["Di"]
    assert names(roster.after(do.ScoreByHand(BO)).winners) == ["Cy", "Di"]


def test_sitting_out_every_round_does_not_win():
    roster = after(do.SitOut(DI), *losses(ANNA, BO), rounds=2)
    assert names(roster.winners) == ["Cy"]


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
    roster = after(do.ScoreVerdict(race(4, 1, 3, 2)), ruling)
    assert names(line for line in roster.standings if line.status is Status.OUT) == out
    assert roster.match.rounds[-1].ruling is kind
    assert roster.match.rounds[-1].verdict.loser == 2


def test_the_winning_round_can_be_overruled_or_undone():
    won = after(*losses(BO, CY))
    assert names(won.after(do.Overrule(ANNA)).winners) == ["Cy", "Di"]
    assert names(won.after(do.Undo()).playing) == ["Anna", "Cy", "Di"]


def test_a_score_follows_its_player_to_another_seat():
    roster = after(do.ScoreVerdict(race(2, 3, 4, 1)), do.ChangeSeats((DI, BO, CY, ANNA)), lives=3)
    roster = roster.after(do.ScoreVerdict(race(DI, BO, CY, ANNA)))
    assert [(line.name, line.losses) for line in roster.standings if line.losses] == [("Anna", 2)]
    assert roster.standing(ANNA).seat == 4


def test_undo_keeps_the_cameras_new_seat_numbers():
    roster = after(
        *losses(BO),
        do.FacesFound(tuple(map(track, range(5))), (None, ANNA, BO, CY, DI)),
        do.Join(track(0), "Ed"),
    )
    roster = roster.after(do.Undo()).after(do.Undo())
    assert [(line.seat, line.name) for line in roster.playing] == list(enumerate(NAMES[:4], 2))


def test_a_player_who_sits_out_keeps_their_score_and_their_chance():
    roster = after(*losses(BO), do.SitOut(BO), *losses(CY, CY), lives=2)
    assert not roster.winners
    assert "at least 3" in roster.hitch
    roster = roster.after(do.ComeBack(BO))
    assert roster.hitch is None
    assert roster.standing(BO).lives == 1


def test_a_late_joiner_starts_level_with_the_worst_off():
    table = (*NAMES[:4], None)
    roster = after(*losses(BO, BO, CY, CY, CY), do.Join(track(5), "Ed"), names=table, lives=3)
    assert roster.at_seat(5).letters == ("P", "I")
    assert roster.after(do.Rematch()).at_seat(5).letters == ()


def test_a_rematch_brings_back_everyone_but_those_who_left():
    roster = after(do.Leave(ED), *losses(BO, CY), do.Rematch(), names=NAMES)
    assert names(roster.playing) == list(NAMES[:4])
    assert (roster.match.rounds, roster.winners) == ((), ())


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([do.Undo()], "nothing to undo"),
        ([do.Void()], "No round"),
        ([*losses(BO, BO)], "Bo was not playing"),
        ([*losses(BO), do.ScoreVerdict(race(2, 1, 3))], "Bo was not playing"),
        ([*losses(BO, CY, DI)], "match is over"),
        ([do.ScoreVerdict(race(1, 2, 3, 4, gap=0.01)), do.FalseStart()], "could not tell"),
        ([*losses(BO), do.SitOut(BO)], "Bo is not playing"),
        ([do.ComeBack(BO)], "not sitting out"),
        ([do.Rename(BO, "ANNA")], "already called Anna"),
        ([do.Rename(9, "Zed")], "no such player"),
        ([do.Join(track(2), "Ed")], "Bo is in seat 2"),
        ([do.Join(track(5), "Ed")], "not seen them sit down"),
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
    roster = after(
        do.ScoreVerdict(race(1, 2, 3, 4, gap=0.4)),
        do.ScoreVerdict(race(3, 4, 1, 2, gap=6.0)),
        do.ScoreVerdict(race(4, 1, 2, 3, gap=9.0, error=2.0)),
        do.ScoreVerdict(race(2, 3, 4, 1, gap=0.1)),
        do.FalseStart(),
        lives=5,
    )
    assert fastest_reaction(roster.match) == (BO, pytest.approx(0.4))
    assert longest_unnoticed(roster.match) == (CY, pytest.approx(6.0))
    assert fastest_reaction(after(*losses(BO)).match) is None


@given(stories())
def test_undo_restores_the_state(story):
    for (_, before), (action, roster) in pairwise(story):
        if not isinstance(action, do.Undo | do.FacesFound):
            assert roster.after(do.Undo()) == before


@given(stories())
def test_everything_can_be_undone(story):
    start, roster = story[0][1], story[-1][1]
    while roster.history:
        roster = roster.after(do.Undo())
    assert (roster.match.people, roster.match.rules, roster.match.rounds) == (
        start.match.people,
        start.match.rules,
        (),
    )


@given(stories())
def test_only_a_round_costs_a_life_and_only_one(story):
    for (_, before), (action, roster) in pairwise(story):
        if isinstance(action, do.Undo | do.Rematch):
            continue
        worse = [p.id for p in before.match.people if _losses(roster, p) > _losses(before, p)]
        rulings = do.ScoreVerdict | do.ScoreByHand | do.Overrule | do.FalseStart
        assert worse in ([], [roster.match.rounds[-1].loser] if isinstance(action, rulings) else [])


@given(stories())
def test_lives_never_go_below_none_and_nobody_who_is_out_plays_or_wins(story):
    for _, roster in story:
        assert all(0 <= line.lives <= roster.match.rules.lives for line in roster.standings)
        assert all(line.lives > 0 for line in (*roster.playing, *roster.winners))


def _losses(roster, player):
    return roster.standing(player.id).losses
