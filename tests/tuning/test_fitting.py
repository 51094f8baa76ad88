import pytest

from referee import RefereeError
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, Moment
from referee.tuning.fitting import fit
from referee.tuning.report import comparison, conclusion
from tests.tuning.traces import losers, race, scripted

pytestmark = pytest.mark.slow

FOURTH_LOST = Corrections.of_losers([4])


@pytest.mark.parametrize(
    ("game", "level", "start"),
    [
        (Game.PIG, 0.1, {"nose": {"reach": 0.02}}),
        (Game.PIG, 0.1, {"timing": {"hold": 2.0, "margin": 1.0}}),
        (Game.PIG, 0.1, {"players": {"1": {"nose": {"reach": 0.01}}}}),
        (Game.TONGUE, 0.95, {"tongue": {"threshold": 0.999}}),
    ],
)
def test_hopeless_settings_go_back_to_the_defaults_if_those_agree(game, level, start):
    trace = scripted(race(level, level, level, level), 8, game=game)
    fitted = fit(trace, Plan(game, settings=Settings(**start)), FOURTH_LOST)
    assert losers(fitted.before) != [4]
    assert (fitted.agrees, losers(fitted.after), fitted.settings) == (True, [4], Settings())


def test_it_goes_past_the_last_value_that_fails_and_no_further_than_it_needs():
    fitted = fit(scripted(race(0.1, 0.295, 0.1, 0.1), 8), Plan(), FOURTH_LOST)
    assert (fitted.settings, fitted.span) == (Settings(nose={"reach": 0.35}), (0.3, 0.5))
    assert comparison(fitted, FOURTH_LOST.losses[0]) == (
        "Player 4 lost round 1",
        "Could not see Player 2",
        "Player 4 loses",
    )
    assert next(conclusion(fitted)) == "Change the reach from 0.2 to 0.35."


def test_a_narrow_gap_is_split_down_the_middle():
    spells = [[(3, 7, 0.295)], [(3, 7, 0.365)], [(3, 7, 0.365)], [(3, 7, 0.295)]]
    marks = [Moment(seat, 4, seat in (1, 4)) for seat in (1, 2, 3, 4)]
    fitted = fit(scripted(spells, 8), Plan(), Corrections(moments=tuple(marks)))
    assert (fitted.settings.nose.reach, fitted.span) == (0.33, (0.3, 0.36))


def test_a_player_gets_their_own_value_when_no_shared_one_will_do():
    trace = scripted([[(3, 7, 0.295)], [(3, 7, 0.27)], []], 8)
    marks = Corrections(moments=(Moment(1, 4, True), Moment(2, 4, False)))
    fitted = fit(trace, Plan(names=("Anna", "Bo", "Cy")), marks)
    assert fitted.settings == Settings(players={"Anna": {"nose": {"reach": 0.35}}})


def test_a_scratch_is_cured_by_a_longer_hold():
    trace = scripted([[(3, 3.55, 0.005)], [(3, 7, 0.005)], []], 8)
    fitted = fit(trace, Plan(), Corrections(moments=(Moment(1, 3.2, False), Moment(2, 4, True))))
    assert [change.slider.name for change in fitted.changes] == ["hold"]
    assert fitted.agrees


def test_tuning_that_agrees_already_is_left_alone():
    tuned = Settings(nose={"reach": 0.36})
    fitted = fit(scripted(race(0.1, 0.1, 0.1, 0.1), 8), Plan(settings=tuned), FOURTH_LOST)
    assert (fitted.agrees, fitted.settings, fitted.changes) == (True, tuned, [])


def scratch_then_round(scratch_lasts):
    spells = race(0.1, 0.1, 0.1, 0.1, at=8)
    spells[3].append((2, 2 + scratch_lasts, 0.05))
    return scripted(spells, 14), Plan(), Corrections(moments=(Moment(4, 2.2, False),))


def test_a_scratch_is_not_cured_by_losing_the_round_if_there_is_another_way():
    fitted = fit(*scratch_then_round(0.6))
    assert (fitted.agrees, losers(fitted.after), fitted.upsets) == (True, [4], [])


def test_a_round_that_must_be_lost_is_the_first_thing_said():
    spells = race(0.1, 0.1, 0.1, 0.1)
    fitted = fit(scripted(spells, 9), Plan(), Corrections(moments=(Moment(1, 5, False),)))
    assert fitted.agrees
    assert 'round 1, which you did not dispute, goes from "Player 4' in next(conclusion(fitted))


def test_a_value_saved_by_seat_moves_to_the_name_of_whoever_is_tuned_there():
    trace = scripted([[(3, 7, 0.295)], [(3, 7, 0.27)], []], 8)
    marks = Corrections(moments=(Moment(1, 4, True), Moment(2, 4, False)))
    start = Settings(players={"1": {"nose": {"reach": 0.1}, "tongue": {"threshold": 0.3}}})
    fitted = fit(trace, Plan(names=("Anna", "Bo", "Cy"), settings=start), marks)
    players = {"1": {"tongue": {"threshold": 0.3}}, "Anna": {"nose": {"reach": 0.35}}}
    assert fitted.settings == Settings(players=players)


def test_a_dead_heat_is_said_to_be_one_and_the_nearest_miss_is_no_worse_than_before():
    spells = [*race(0.1, 0.1, 0.1), [(4, 7, 0.1)]]
    fitted = fit(scripted(spells, 8), Plan(), FOURTH_LOST)
    _, before, at_best = comparison(fitted, FOURTH_LOST.losses[0])
    assert before == at_best == "Too close: Player 3 and Player 4"
    assert "closer than the camera can tell" in list(conclusion(fitted))[-1]


def test_the_familys_own_choices_stay_if_they_do_no_harm():
    own = {"timing": {"margin": 0.1}, "players": {"Gran": {"nose": {"reach": 0.3}}}}
    start = Settings(nose={"reach": 0.02}, tongue={"threshold": 0.7}, **own)
    fitted = fit(scripted(race(0.1, 0.1, 0.1, 0.1), 8), Plan(settings=start), FOURTH_LOST)
    assert fitted.settings == Settings(tongue={"threshold": 0.7}, **own)


def test_it_will_not_agree_by_taking_a_mouth_at_rest_for_a_signal():
    # Player 3 never signals, and would be spared by a threshold under their resting score.
    spells = [*race(0.95, 0.95), [(0, 8, 0.05)], [(3.8, 7, 0.95)], [(5, 7, 0.95)]]
    trace = scripted(spells, 8, game=Game.TONGUE)
    fitted = fit(trace, Plan(Game.TONGUE), Corrections.of_losers([5]))
    assert (fitted.agrees, fitted.settings) == (False, Settings())


def test_a_value_for_a_seat_is_said_to_stay_with_the_seat():
    trace = scripted([[(3, 7, 0.295)], [(3, 7, 0.27)], []], 8)
    marks = Corrections(moments=(Moment(1, 4, True), Moment(2, 4, False)))
    change, _, caution = conclusion(fit(trace, Plan(), marks))
    assert change == "Change seat 1's own reach from 0.2 to 0.35."
    assert "--players" in caution


def test_a_loser_who_was_already_out_is_put_down_to_the_house_rules():
    rounds = zip(race(0.1, 0.1, 0.1, 0.1), race(0.1, 0.1, 0.1, 0.1, at=12), strict=True)
    trace = scripted([first + second for first, second in rounds], 18)
    _, advice = conclusion(fit(trace, Plan(), Corrections.of_losers([4, 4])))
    assert "--lives" in advice


def test_it_says_when_nothing_agrees():
    trace = scripted(race(0.1, 0.1, 0.1, 0.1), 6)
    fitted = fit(trace, Plan(), Corrections.of_losers([1]))
    assert not fitted.agrees
    assert "no settings" in next(conclusion(fitted))
    with pytest.raises(RefereeError, match="seat 9"):
        fit(trace, Plan(), Corrections.of_losers([9]))
    with pytest.raises(RefereeError, match="nothing to fit"):
        fit(trace, Plan(), Corrections())
