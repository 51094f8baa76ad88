import pytest

from referee import RefereeError
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, Moment
from referee.tuning.fitting import fit
from referee.tuning.report import comparison, conclusion
from tests.tuning.traces import losers, race, scripted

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
    assert [change.slider.key for change in fitted.changes] == ["timing.hold"]
    assert fitted.agrees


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
