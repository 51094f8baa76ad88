import pytest

from referee import RefereeError
from referee.match.events import Topic
from referee.rules.match import Ruling
from referee.run.planning import make_plan
from tests.builders import NAMES, ScriptedGame, dead_heat, race
from tests.match.test_engine import RECORDING, deals, notices


def test_losers_overrule_by_round():
    game = ScriptedGame(5, losers=(2, None, 4, 1), **RECORDING)
    game.play(dead_heat(1, 3, 4, 5, 2))
    game.play(race(1, 3, 4, 5))
    game.play(race(1, 4, 3))
    rounds = [(played.loser, played.ruling) for played in game.engine.match.rounds]
    assert rounds == [(2, Ruling.OVERRULED), (5, Ruling.CAMERA), (4, Ruling.OVERRULED)]
    assert not notices(game.family.with_doubts(game.events), Topic.RECORDING)
    assert "found only 3" in game.family.left_over()


def test_losers_cannot_name_someone_who_is_out():
    game = ScriptedGame(4, losers=(None, 4), **RECORDING)
    game.play(race(1, 2, 3, 4))
    with pytest.raises(RefereeError, match=r"round 2 of party\.mp4 to seat 4"):
        game.play(race(1, 2, 3))


def test_an_undecided_round_is_dealt_again_with_a_warning_in_a_recording():
    game = ScriptedGame(4, **RECORDING)
    events = list(game.family.with_doubts(game.play(dead_heat(1, 2, 3, 4))))
    assert deals(events) == [(2, "four")]
    assert "later rounds may be off" in notices(events, Topic.RECORDING)[0]
    assert not notices(ScriptedGame(4).play(dead_heat(1, 2, 3, 4)), Topic.RECORDING)


@pytest.mark.parametrize(("people", "names"), [(14, None), (5, NAMES[:4])])
def test_the_command_line_is_told_how_to_drop_an_onlooker(people, names):
    plan = vars(make_plan("pig", players=names)) | RECORDING
    with pytest.raises(RefereeError, match="--ignore SEAT"):
        ScriptedGame(people, **plan).finish()
