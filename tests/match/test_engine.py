import re

import pytest

from referee import RefereeError
from referee.match import commands
from referee.match.events import DealCalled, MatchWon, Notice, Phase, Topic
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.settings.thresholds import Settings, TimingSettings
from referee.video.trouble import Trouble, TroubleKind
from tests.builders import NAMES, ScriptedGame, race, track

RECORDING = {"recording": True, "source": "party.mp4"}


def deals(events):
    return [(e.number, e.ranks[-1]) for e in events if isinstance(e, DealCalled)]


def notices(events, topic):
    return [e.message for e in events if isinstance(e, Notice) and e.topic is topic]


@pytest.mark.parametrize("plan", [{}, RECORDING])
def test_a_match_from_the_first_faces_to_the_winners(plan):
    game = ScriptedGame(4, names=NAMES[:4], **plan)
    assert (game.racing, game.race_start) == ({1, 2, 3, 4}, 0)
    assert game.table == list(enumerate(NAMES[:4], 1))
    game.play(race(1, 3, 4, 2))
    assert game.racing == {1, 3, 4}
    game.play(race(1, 3, 4))
    assert deals(game.events) == [(1, "four"), (2, "three")]
    (won,) = (event for event in game.events if isinstance(event, MatchWon))
    assert [line.name for line in won.roster.winners] == ["Anna", "Cy"]
    assert (game.engine.phase, game.racing) == (Phase.OVER, set())


def test_spoons_are_one_fewer_than_players():
    (deal,) = (e for e in ScriptedGame(6, game=Game.SPOONS).events if isinstance(e, DealCalled))
    assert deal.spoons == 5


def test_the_next_round_is_armed_after_the_pause_by_time_alone():
    game = ScriptedGame(4, settings=Settings(timing=TimingSettings(pause=5)))
    game.room.next_verdict = race(1, 2, 3, 4)
    game.skip_to(10)
    game.skip_to(14.9)
    assert (game.engine.phase, game.racing) == (Phase.DEALING, set())
    game.skip_to(15.2)
    assert (game.engine.phase, game.race_start) == (Phase.PLAYING, 15)


def test_set_up_and_each_deal_can_wait_for_the_host():
    game = ScriptedGame(4, wait_for_start=True, deal_time=20)
    game.room.signalling = {2}
    game.wait(10)
    assert (game.engine.phase, game.engine.practising()) == (Phase.SET_UP, [2])
    assert deals(game.tell(commands.Start())) == [(1, "four")]
    for verdict in (race(1, 2, 3, 4), race(1, 2, 3)):
        game.wait(10)
        assert game.engine.phase is Phase.DEALING
        game.tell(commands.Dealt())
        assert game.engine.phase is Phase.PLAYING
        game.play(verdict)
    assert game.engine.phase is Phase.OVER


def test_a_round_counts_even_if_nobody_says_that_the_cards_are_dealt():
    game = ScriptedGame(5, deal_time=20)
    game.tell(commands.ScoreByHand(5))
    game.wait(21)
    game.play(race(1, 2, 3, 4))
    assert game.lives == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(("counts", "lives"), [(True, [1, 1, 1, 0]), (False, [1, 1, 1, 1])])
def test_a_race_during_the_deal_waits_for_the_hosts_word(counts, lives):
    game = ScriptedGame(4, deal_time=20)
    assert notices(game.play(race(1, 2, 3, 4)), Topic.EARLY_RACE)
    game.wait(30)
    game.tell(commands.Dealt())
    assert (game.lives, game.racing) == ([1, 1, 1, 1], {1, 2, 3, 4})
    game.tell(commands.SettleEarlyRace(counts))
    assert (game.lives, game.engine.notes.early_race) == (lives, None)


def test_once_the_host_has_started_a_newcomer_only_watches():
    game = ScriptedGame(4, wait_for_start=True)
    game.tell(commands.Start())
    game.room.sit_down(150)
    game.wait(3)
    assert len(game.table) == 4


def test_nothing_gives_away_a_signal_even_one_that_hides_the_face():
    game = ScriptedGame(4)
    game.room.signalling = game.room.hidden = {2}
    assert game.wait(60) == []
    assert game.engine.practising() == []


def test_a_player_out_of_sight_is_named_once_unless_they_are_not_playing():
    game = ScriptedGame(5, names=NAMES)
    game.play(race(1, 2, 3, 4, 5))
    game.room.hidden = {2, 5}
    assert game.wait(3) == []
    assert notices(game.wait(30), Topic.OUT_OF_SIGHT) == ["I cannot see Bo."]
    game.room.hidden = set()
    assert notices(game.wait(1), Topic.BACK_IN_SIGHT) == ["I can see Bo again."]


def test_a_signal_left_up_is_named_once_and_the_game_goes_on():
    game = ScriptedGame(4, names=NAMES[:4])
    game.room.left_up = (3,)
    (notice,) = game.wait(10)
    assert (notice.topic, notice.about.seat, notice.message[:3]) == (Topic.STUCK, 3, "Cy ")
    assert game.engine.phase is Phase.PLAYING
    game.room.left_up = (3, 4)  # so late that it may be a new signal
    assert game.wait(10) == []


def test_a_newcomer_before_the_first_verdict_joins_the_round_in_progress():
    game = ScriptedGame(3)
    game.tell(commands.Rename(2, "Bo"))
    game.room.sit_down(x=200)
    assert deals(game.wait(1)) == [(1, "four")]
    assert game.table == [(1, "Player 1"), (2, "Player 2"), (3, "Bo"), (4, "Player 4")]
    assert (game.racing, len(game.room.starts)) == ({1, 2, 3, 4}, 1)


@pytest.mark.parametrize("plan", [{}, RECORDING])
def test_names_wait_for_a_player_who_was_hidden_at_first(plan):
    game = ScriptedGame(3, names=NAMES[:4], **plan)
    game.room.sit_down(x=50)
    game.wait(3)
    game.room.sit_down(x=900)
    assert notices(game.wait(1), Topic.ONLOOKER)
    assert game.table == list(enumerate(NAMES[:4], 1))
    assert game.racing == {1, 2, 3, 4}


def test_a_later_newcomer_watches_until_the_host_joins_them():
    game = ScriptedGame(4, names=NAMES[:4])
    game.play(race(1, 3, 4, 2))
    game.room.sit_down(x=50)
    ed = game.room.sit_down(x=300)
    game.wait(5)
    with pytest.raises(RefereeError, match="already called"):
        game.tell(commands.Join(ed, "anna"))
    assert game.racing == {1, 3, 4}
    game.tell(commands.Join(ed, " Ed "))
    game.wait(3)
    assert game.table == list(enumerate(NAMES, 1))
    assert game.racing == {1, 3, 4, 5}


def test_a_dismissed_onlooker_stays_dismissed_when_someone_sits_down():
    game = ScriptedGame(4, wait_for_start=True)
    game.tell(commands.Leave(2))
    game.room.sit_down(x=50)
    game.wait(1)
    assert [seat for seat, _ in game.table] == [1, 2, 4, 5]


def test_ignoring_a_seat_keeps_the_other_numbers():
    game = ScriptedGame(4, names=NAMES[:3], ignore=frozenset({2}), **RECORDING)
    assert game.table == [(1, "Anna"), (3, "Bo"), (4, "Cy")]
    assert game.racing == {1, 3, 4}


def test_an_ignored_seat_goes_by_the_numbers_in_the_result():
    game = ScriptedGame(4, ignore=frozenset({1}), **RECORDING)
    game.room.sit_down(x=50)
    game.wait(1)
    assert (game.racing, game.race_start) == ({2, 3, 4, 5}, 0)


WRONG_PEOPLE = [
    (0, {}, "nobody in"),
    (2, {}, "2 players in"),
    (14, {}, "only watching"),
    (5, {"names": NAMES[:4]}, "5 players in .* 4 names.*only watching"),
    (4, {"names": NAMES}, "4 players in .* 5 names"),
    (4, {"ignore": frozenset({7})}, "no seat 7"),
]


@pytest.mark.parametrize(("people", "plan", "message"), WRONG_PEOPLE)
def test_the_wrong_people_are_an_error_in_a_recording(people, plan, message):
    with pytest.raises(RefereeError, match=message) as caught:
        ScriptedGame(people, **plan, **RECORDING).finish()
    assert "party.mp4" in str(caught.value)


def test_a_recording_gives_no_verdict_under_the_wrong_count_of_names():
    with pytest.raises(RefereeError, match="5 names"):
        ScriptedGame(4, names=NAMES, **RECORDING).play(race(1, 2, 3, 4))


@pytest.mark.parametrize(("people", "plan", "message"), WRONG_PEOPLE)
def test_live_the_referee_says_so_once_and_keeps_looking(people, plan, message):
    game = ScriptedGame(people, **plan)
    game.wait(20)
    (said,) = notices(game.events, Topic.WAITING)
    assert re.search(message, said)
    assert not game.racing


def test_the_host_can_put_the_wrong_count_right():
    spare, short = ScriptedGame(5, names=NAMES[:4]), ScriptedGame(4, names=NAMES)
    spare.tell(commands.Leave(1))
    short.tell(commands.Start())
    for game in (spare, short):
        game.wait(3)
    assert spare.table == list(enumerate(NAMES[:4], 2))
    assert (spare.racing, short.racing) == ({2, 3, 4, 5}, {1, 2, 3, 4})


@pytest.mark.parametrize(
    ("kind", "phase"),
    [(TroubleKind.UNPLUGGED, Phase.NO_PICTURE), (TroubleKind.SLOW, Phase.DEALING)],
)
def test_camera_trouble_voids_the_round_and_play_goes_on(kind, phase):
    game = ScriptedGame(4, rules=HouseRules(lives=2))
    game.play(race(1, 2, 3, 4))
    failed_at = game.engine.time
    events = game.engine.trouble(Trouble(kind, "Oh dear.", failed_at))
    assert notices(events, Topic.CAMERA) == ["Oh dear."]
    assert notices(events, Topic.ROUND_VOID)
    assert (game.engine.phase, game.racing) == (phase, set())
    assert deals(events + game.wait(3)) == [(2, "four")]
    assert game.race_start > failed_at
    assert game.lives == [2, 2, 2, 1]


def test_nothing_is_judged_during_a_pause():
    game = ScriptedGame(4)
    game.tell(commands.Pause())
    game.wait(10)
    assert (game.engine.phase, game.racing) == (Phase.PAUSED, set())
    game.tell(commands.Resume())
    game.wait(3)
    assert game.race_start > 12


@pytest.mark.parametrize(
    ("command", "armed"),
    [
        (commands.Undo(), {1, 2, 3, 4, 5}),
        (commands.Void(), {1, 2, 3, 4, 5}),
        (commands.Overrule(1), {2, 3, 4, 5}),
        (commands.FalseStart(), {1, 3, 4, 5}),
        (commands.ScoreByHand(3), {1, 2, 4}),
        (commands.SitOut(4), {1, 2, 3}),
        (commands.Redeal(), {1, 2, 3, 4}),
    ],
)
def test_a_ruling_that_changes_the_table_starts_a_fresh_round(command, armed):
    game = ScriptedGame(5)
    game.play(race(2, 1, 3, 4, 5))
    told_at = game.engine.time
    assert len(deals(game.tell(command))) == 1
    assert not game.racing
    game.wait(3)
    assert (game.racing, game.race_start) == (armed, told_at + 2)


def test_a_new_name_brings_that_players_own_settings_and_leaves_the_round_alone():
    game = ScriptedGame(4, settings=Settings(players={"Cy": {"nose": {"reach": 0.3}}}))
    game.tell(commands.Rename(3, "Cy"))
    game.wait(3)
    assert [own.nose.reach for own in game.room.thresholds.values()] == [0.2, 0.2, 0.3, 0.2]
    assert len(game.room.starts) == 1


@pytest.mark.parametrize("command", [commands.Undo(), commands.Rematch()])
def test_play_goes_on_after_the_win_if_the_host_says(command):
    game = ScriptedGame(3)
    game.play(race(1, 2, 3))
    game.tell(command)
    game.wait(3)
    assert any(isinstance(event, MatchWon) for event in game.play(race(1, 2, 3)))


@pytest.mark.parametrize(
    "command",
    [
        commands.Undo(),
        commands.ScoreVerdict(race(1, 2, 3, 4)),
        commands.Rename(1, "\x1b[2J"),
        commands.Dealt(),
        commands.Join(track(9)),
    ],
)
def test_a_refused_command_changes_nothing(command):
    game = ScriptedGame(4)
    before = game.engine.roster
    with pytest.raises(RefereeError):
        game.tell(command)
    assert game.wait(1) == []
    assert game.engine.roster == before


def test_a_verdict_is_about_people_whichever_seats_they_have_come_to_be_in():
    game = ScriptedGame(3, rules=HouseRules(lives=3))
    game.room.sit_down(x=50)
    game.wait(1)
    game.tell(commands.Rename(4, "Late"))
    game.play(race(2, 3, 4, 1))
    game.tell(commands.Identify(game.engine.roster.tracks, (1, 2, 3, 4)))
    game.wait(3)
    game.play(race(1, 2, 3, 4))
    assert [played.verdict.loser for played in game.engine.match.rounds] == [4, 4]
    assert (game.table[-1], game.lives) == ((4, "Late"), [3, 3, 3, 1])


def test_the_winners_are_announced_once_wherever_they_then_sit():
    game = ScriptedGame(3)
    game.play(race(1, 2, 3))
    game.tell(commands.Identify(game.engine.roster.tracks, (2, 1, 3)))
    assert sum(isinstance(event, MatchWon) for event in game.events) == 1


def test_no_round_is_dealt_until_the_picture_is_back():
    game = ScriptedGame(4)
    for kind in (TroubleKind.UNPLUGGED, TroubleKind.SLOW, TroubleKind.BACK):
        assert not deals(game.engine.trouble(Trouble(kind, "Oh dear.", game.engine.time)))
    assert deals(game.wait(0.1))


def test_a_pause_outlasts_a_camera_fault():
    game = ScriptedGame(4)
    game.tell(commands.Pause())
    game.engine.trouble(Trouble(TroubleKind.FROZEN, "Oh dear.", game.engine.time))
    assert game.engine.phase is Phase.NO_PICTURE
    game.wait(5)
    assert (game.engine.phase, game.racing) == (Phase.PAUSED, set())
