"""Who is playing, who is who, and what the engine does when it cannot tell."""

import pytest

from referee import RefereeError
from referee.match import commands
from referee.match.events import Phase, Topic
from referee.match.log import GameLog, read_roster
from referee.people.sighting import Claim, Faceless
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome, TimedSignal
from tests.builders import NAMES, ScriptedFace, ScriptedGame, dead_heat, race
from tests.match.test_engine import RECORDING, notices

ANNA, BO, CY, DI, ED = 1, 2, 3, 4, 5


def after_bo_is_out(**plan):
    game = ScriptedGame(5, names=NAMES, **plan)
    game.play(race(1, 3, 4, 5, 2))
    return game


def names_from_the_left(game):
    roster = game.engine.roster
    people = (roster.whose(seen.track) for seen in game.engine.seen.present)
    return [who and roster.name(who) for who in people]


def test_a_resumed_match_asks_who_each_face_is_though_the_count_matches():
    game = ScriptedGame(5, resume=after_bo_is_out().engine.roster)
    assert "cannot tell which is Anna, Cy, Di or Ed" in notices(game.events, Topic.WAITING)[0]
    for person in (ED, None, ANNA, DI, CY):
        assert game.engine.phase is Phase.WAITING
        game.tell(commands.Identify((game.engine.questions[0].face.track,), (person,)))
    game.wait(3)
    assert names_from_the_left(game) == ["Ed", None, "Anna", "Di", "Cy"]
    assert (game.table, game.racing) == (list(enumerate(NAMES, 1)), {1, 3, 4, 5})
    game.tell(commands.Undo())  # the answers are facts, so this takes back the round
    assert game.lives == [1] * 5


def test_a_program_can_say_who_sits_where_on_resuming():
    game = ScriptedGame(4, resume=after_bo_is_out().engine.roster, seats=(ED, DI, CY, ANNA))
    assert (names_from_the_left(game), game.racing) == (["Ed", "Di", "Cy", "Anna"], {1, 3, 4, 5})


def test_live_a_face_that_may_be_a_missing_players_stops_play_until_the_host_says():
    game = after_bo_is_out()
    face = game.room.sit_down(900, may_be=game.room.lose(3))
    assert "whether one face is Cy" in notices(game.wait(3), Topic.WAITING)[0]
    assert not game.racing
    game.tell(commands.Identify((face,), (CY,)))
    game.wait(3)
    assert (game.engine.roster.track_at(3), game.racing) == (face, {1, 3, 4, 5})


def test_an_onlooker_who_was_seen_beside_them_raises_no_question():
    game = after_bo_is_out()
    game.room.sit_down(900)
    game.room.lose(3)
    game.wait(9)
    assert (game.engine.questions, game.engine.phase) == ([], Phase.PLAYING)


def test_a_recording_plays_on_and_says_whom_it_cannot_tell():
    game = after_bo_is_out(**RECORDING)
    game.room.sit_down(900, may_be=game.room.lose(3))
    assert notices(game.wait(5), Topic.WHO) == [
        "I cannot tell whether one face is Cy, so they count as unseen."
    ]
    assert game.engine.phase is Phase.PLAYING


def test_a_correction_is_logged_can_be_undone_and_has_both_faces_learnt_again(tmp_path):
    game = after_bo_is_out()
    first, _, third, *_ = game.engine.roster.tracks
    game.tell(commands.Identify((first,), (CY,)))
    assert (names_from_the_left(game)[:3], game.room.relearnt) == (
        ["Cy", "Bo", "Anna"],
        {first, third},
    )
    with GameLog.create(tmp_path / "log") as log:
        log.write(game.events)
    assert read_roster(log.path) == game.engine.roster
    game.room.sit_down(900)
    game.tell(commands.Undo())
    assert names_from_the_left(game)[:3] == ["Anna", "Bo", "Cy"]


def test_a_latecomer_who_was_taken_for_someone_who_is_out_can_join():
    game = after_bo_is_out()
    face = game.engine.roster.track_at(2)
    game.tell(commands.Identify((face,), (None,)))
    game.tell(commands.Join(face, "Flo"))
    assert (names_from_the_left(game)[1], game.table[-1]) == ("Flo", (6, "Flo"))


@pytest.mark.parametrize(
    ("faces", "players", "message"),
    [((0, 1), (CY, CY), "two seats"), ((0,), (9,), "no such player"), ((0, 0), (CY, DI), "once")],
)
def test_an_impossible_answer_changes_nothing(faces, players, message):
    game = after_bo_is_out()
    before = game.engine.roster
    with pytest.raises(RefereeError, match=message):
        game.tell(commands.Identify(tuple(before.tracks[n] for n in faces), players))
    assert game.engine.roster is before


@pytest.mark.parametrize("plan", [{"count": 4}, {"names": NAMES[:4]}])
def test_a_count_or_the_names_settle_that_the_television_is_not_playing(plan):
    game = ScriptedGame(3, **plan, **RECORDING)
    television = game.room.sit_down(10, claim=Claim.ODD)
    game.wait(2)
    game.room.sit_down(900)
    game.wait(1)
    assert television not in game.engine.roster.tracks
    assert names_from_the_left(game)[1:] == list(plan.get("names", [f"Player {n}" for n in "1234"]))


def test_a_player_who_stands_up_does_not_lose_their_name_to_a_guest():
    game = ScriptedGame(4, names=NAMES[:4], **RECORDING)
    game.room.faces[0].claim = Claim.ODD
    game.room.sit_down(900)
    game.wait(1)
    assert names_from_the_left(game) == [*NAMES[:4], None]


def test_a_wrong_count_is_refused():
    with pytest.raises(RefereeError, match=r"found 5 players in party\.mp4 but was told 4"):
        ScriptedGame(5, count=4, **RECORDING).play(race(1, 2, 3, 4, 5))


@pytest.mark.parametrize("at_first", [{"width": 90, "claim": Claim.ODD}, {"y": 100}])
def test_names_go_by_where_everyone_first_sat_and_not_by_later_moves(at_first):
    game = ScriptedGame(3, names=NAMES[:4], **RECORDING)
    game.room.sit_down(10, **at_first)
    game.wait(1)
    host = ScriptedFace(game.room.faces.pop(0).track, x=900)
    game.room.faces.append(host)
    game.wait(1)
    assert game.engine.roster.track_at(4) == host.track
    game.room.faces.reverse()
    game.wait(1)
    assert names_from_the_left(game) == ["Di", "Cy", "Bo", "Anna"]


def test_tiles_of_a_call_that_change_places_take_their_names_along():
    game = ScriptedGame(names=NAMES[:3], **RECORDING)
    for x in (100, 200, 300):
        game.room.sit_down(x, claim=Claim.ODD)
    game.wait(1)
    game.room.faces[:] = [ScriptedFace(face.track, 400 - face.x) for face in game.room.faces[::-1]]
    game.wait(1)
    assert names_from_the_left(game) == ["Cy", "Bo", "Anna"]


def test_someone_who_leaves_before_the_first_round_is_no_player():
    game = ScriptedGame(5, **RECORDING)
    game.room.lose(2)
    game.wait(1)
    assert game.racing == {1, 2, 3, 4}


@pytest.mark.parametrize(("plan", "is_stranger"), [({}, True), (RECORDING, False)])
def test_a_newcomer_who_makes_up_the_count_moves_no_name(plan, is_stranger):
    game = ScriptedGame(4, names=NAMES[:4], **plan)
    game.room.sit_down(900, may_be=game.room.lose(1), is_stranger=is_stranger)
    game.wait(3)
    assert names_from_the_left(game) == ["Bo", "Cy", "Di", None]


def test_in_a_recording_a_visitor_gives_way_to_the_player_who_comes_after():
    game = ScriptedGame(4, names=NAMES[:4], **RECORDING)
    game.room.sit_down(900, may_be=game.room.lose(1))
    game.wait(3)
    assert names_from_the_left(game) == list(NAMES[:4])


def test_a_face_above_the_row_is_not_blamed_unless_it_signals():
    game = ScriptedGame(**RECORDING)
    game.room.find(3)
    game.room.sit_down(900, claim=Claim.ODD)
    game.play(race(1, 2, 3, 4, at=game.engine.time))
    assert not game.engine.match.rounds
    assert "only a picture" in notices(game.play(race(1, 2, 3, 4)), Topic.FACELESS)[0]
    assert game.lives == [1, 1, 1, 1]


@pytest.mark.parametrize(("plan", "lives"), [({}, [2, 2, 2, 2]), ({"count": 4}, [2, 2, 2, 0])])
def test_a_recording_blames_nobody_past_a_body_with_no_face_unless_it_has_the_count(plan, lives):
    game = ScriptedGame(4, rules=HouseRules(lives=2), **plan, **RECORDING)
    game.room.faceless = Faceless.EDGE
    game.play(race(1, 2, 3, 4))
    game.room.faceless = None  # they lean in, and pass for an onlooker
    game.play(race(1, 2, 3, 4))
    assert game.lives == lives


def test_live_the_host_is_warned_of_a_body_with_no_face_and_can_vouch_for_the_table():
    game = ScriptedGame(4, wait_for_start=True)
    game.room.faceless = Faceless.BODY
    assert len(notices(game.wait(9), Topic.FACELESS)) == 1
    game.tell(commands.Start())
    game.wait(3)
    game.play(race(1, 2, 3, 4))
    verdict = game.engine.match.rounds[0].verdict
    assert (verdict.outcome, verdict.loser, verdict.unseen) == (Outcome.UNSEEN, None, ())
    game.tell(commands.VouchForPlayers())
    game.play(race(1, 2, 3, 4))
    assert game.lives == [1, 1, 1, 0]


@pytest.mark.parametrize(("losers", "lives"), [((), [1] * 5), ((4,), [1, 1, 1, 0, 0])])
def test_a_silent_player_may_have_gone_out_in_a_round_that_was_not_settled(losers, lives):
    game = ScriptedGame(5, losers=losers, **RECORDING)
    game.play(dead_heat(1, 2, 3, 4, 5))
    game.play(race(*sorted(game.racing)))
    assert game.lives == lives


def test_someone_who_is_out_and_signals_is_reported_once_and_changes_no_verdict():
    game = after_bo_is_out()
    game.room.arrivals = {2: TimedSignal(BO, game.engine.time, 0.02)}
    (said,) = notices(game.play(race(1, 3, 4, 5, at=game.engine.time - 1.2)), Topic.PLAYS_ON)
    assert said.startswith("Bo is out, but signalled in round 2.")
    assert game.lives == [1, 0, 1, 1, 0]


def test_a_verdict_has_the_places_of_those_in_view_and_the_log_does_not(tmp_path):
    game = ScriptedGame(4)
    game.room.hidden = {1}
    game.wait(1)
    game.play(race(1, 2, 3, 4))
    places = game.engine.match.rounds[0].verdict.places
    assert places == ((2, 1, 256, 180), (3, 1, 384, 180), (4, 1, 512, 180))
    with GameLog.create(tmp_path / "log") as log:
        log.write(game.events)
    assert "places" not in log.path.read_text()
