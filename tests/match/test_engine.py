import re

import pytest

from referee import RefereeError
from referee.match import commands
from referee.match.events import DealCalled, MatchWon, Notice, Phase, Topic
from referee.rules import actions
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.match import Ruling
from referee.settings.thresholds import Settings, TimingSettings
from referee.video.trouble import Trouble, TroubleKind
from tests.builders import NAMES, Evening, dead_heat, race

RECORDING = {"recording": True, "source": "party.mp4"}


def deals(events):
    return [(e.number, e.ranks[-1]) for e in events if isinstance(e, DealCalled)]


def notices(events, topic):
    return [e.message for e in events if isinstance(e, Notice) and e.topic is topic]


@pytest.mark.parametrize("plan", [{}, RECORDING])
def test_a_match_from_the_first_faces_to_the_winners(plan):
    evening = Evening(4, names=NAMES[:4], **plan)
    assert (evening.lookout.armed, evening.lookout.armed_at) == ({1, 2, 3, 4}, 0)
    assert evening.lookout.names == dict(enumerate(NAMES[:4], 1))
    evening.play(race(1, 3, 4, 2))
    assert evening.lookout.armed == {1, 3, 4}
    evening.play(race(1, 3, 4))
    assert deals(evening.events) == [(1, "four"), (2, "three")]
    (won,) = (event for event in evening.events if isinstance(event, MatchWon))
    assert [line.name for line in won.match.winners] == ["Anna", "Cy"]
    assert (evening.pipeline.phase, evening.lookout.armed) == (Phase.OVER, set())


def test_spoons_are_one_fewer_than_players():
    (deal,) = (e for e in Evening(6, game=Game.SPOONS).events if isinstance(e, DealCalled))
    assert deal.spoons == 5


def test_the_next_round_is_armed_after_the_pause_by_time_alone():
    evening = Evening(4, settings=Settings(timing=TimingSettings(pause=5)))
    evening.lookout.next_verdict = race(1, 2, 3, 4)
    evening.pipeline.step(10)
    evening.pipeline.step(14.9)
    assert (evening.pipeline.phase, evening.lookout.armed) == (Phase.DEALING, set())
    evening.pipeline.step(15.2)
    assert (evening.pipeline.phase, evening.lookout.armed_at) == (Phase.PLAYING, 15)


def test_set_up_and_each_deal_can_wait_for_the_host():
    evening = Evening(4, wait_for_start=True, deal_time=20)
    evening.lookout.signalling = {2}
    evening.wait(10)
    assert (evening.pipeline.phase, evening.pipeline.practising()) == (Phase.SET_UP, (2,))
    assert deals(evening.tell(commands.Start())) == [(1, "four")]
    for verdict in (race(1, 2, 3, 4), race(1, 2, 3)):
        evening.wait(10)
        assert evening.pipeline.phase is Phase.DEALING
        evening.tell(commands.Dealt())
        assert evening.pipeline.phase is Phase.PLAYING
        evening.play(verdict)
    assert evening.pipeline.phase is Phase.OVER


def test_a_round_counts_even_if_nobody_says_that_the_cards_are_dealt():
    evening = Evening(4, deal_time=20)
    evening.wait(21)
    evening.play(race(1, 2, 3, 4))
    assert evening.lives == [1, 1, 1, 0]


@pytest.mark.parametrize(("counts", "lives"), [(True, [1, 1, 1, 0]), (False, [1, 1, 1, 1])])
def test_a_race_during_the_deal_waits_for_the_hosts_word(counts, lives):
    evening = Evening(4, deal_time=20)
    assert notices(evening.play(race(1, 2, 3, 4)), Topic.EARLY_RACE)
    evening.wait(30)
    assert (evening.lives, evening.lookout.armed) == ([1, 1, 1, 1], {1, 2, 3, 4})
    evening.tell(commands.SettleEarlyRace(counts))
    assert (evening.lives, evening.pipeline.early_race) == (lives, None)


def test_once_the_host_has_started_a_newcomer_only_watches():
    evening = Evening(4, wait_for_start=True)
    evening.tell(commands.Start())
    evening.lookout.sit_down(150)
    evening.wait(3)
    assert len(evening.table) == 4


def test_nothing_gives_away_a_signal_even_one_that_hides_the_face():
    evening = Evening(4)
    evening.lookout.signalling = evening.lookout.hidden = {2}
    assert evening.wait(60) == []
    assert evening.pipeline.practising() == ()


def test_a_player_out_of_sight_is_named_once_unless_they_are_not_playing():
    evening = Evening(5, names=NAMES)
    evening.play(race(1, 2, 3, 4, 5))
    evening.lookout.hidden = {2, 5}
    assert evening.wait(3) == []
    assert notices(evening.wait(30), Topic.OUT_OF_SIGHT) == ["I cannot see Bo."]
    evening.lookout.hidden = set()
    assert notices(evening.wait(1), Topic.BACK_IN_SIGHT) == ["I can see Bo again."]


def test_a_signal_left_up_is_named_once_and_the_game_goes_on():
    evening = Evening(4, names=NAMES[:4])
    evening.lookout.left_up = (3,)
    (notice,) = evening.wait(10)
    assert (notice.topic, notice.seats, notice.message[:3]) == (Topic.STUCK, (3,), "Cy ")
    assert evening.pipeline.phase is Phase.PLAYING
    evening.lookout.left_up = (3, 4)  # so late that it may be a new signal
    assert evening.wait(10) == []


def test_a_newcomer_before_the_first_verdict_joins_the_round_in_progress():
    evening = Evening(3)
    evening.tell(actions.Rename(2, "Bo"))
    evening.lookout.sit_down(x=150)
    assert deals(evening.wait(1)) == [(1, "four")]
    assert evening.table == [(1, "Player 1"), (2, "Player 2"), (3, "Bo"), (4, "Player 4")]
    assert (evening.lookout.armed, evening.lookout.times_armed) == ({1, 2, 3, 4}, 1)


@pytest.mark.parametrize("plan", [{}, RECORDING])
def test_names_wait_for_a_player_who_was_hidden_at_first(plan):
    evening = Evening(3, names=NAMES[:4], **plan)
    evening.lookout.sit_down(x=50)
    evening.wait(3)
    evening.lookout.sit_down(x=900)
    assert notices(evening.wait(1), Topic.ONLOOKER)
    assert evening.table == list(enumerate(NAMES[:4], 1))
    assert evening.lookout.armed == {1, 2, 3, 4}


def test_a_later_newcomer_watches_until_the_host_joins_them():
    evening = Evening(4, names=NAMES[:4])
    evening.play(race(1, 3, 4, 2))
    evening.lookout.sit_down(x=50)
    evening.lookout.sit_down(x=250)
    evening.wait(5)
    with pytest.raises(RefereeError, match="already called"):
        evening.tell(commands.JoinNewcomer(1, "anna"))
    assert evening.lookout.armed == {1, 3, 4}
    evening.tell(commands.JoinNewcomer(1, " Ed "))
    evening.wait(3)
    assert evening.table == [(2, "Anna"), (3, "Bo"), (4, "Ed"), (5, "Cy"), (6, "Di")]
    assert evening.lookout.armed == {2, 4, 5, 6}


def test_a_dismissed_onlooker_stays_dismissed_when_someone_sits_down():
    evening = Evening(4, wait_for_start=True)
    evening.tell(actions.Leave(2))
    evening.lookout.sit_down(x=50)
    evening.wait(1)
    assert [seat for seat, _ in evening.table] == [1, 2, 4, 5]


def test_ignoring_a_seat_keeps_the_other_numbers():
    evening = Evening(4, names=NAMES[:3], ignore=frozenset({2}), **RECORDING)
    assert evening.table == [(1, "Anna"), (3, "Bo"), (4, "Cy")]
    assert evening.lookout.armed == {1, 3, 4}


def test_an_ignored_seat_goes_by_the_numbers_in_the_result():
    evening = Evening(4, ignore=frozenset({1}), **RECORDING)
    evening.lookout.sit_down(x=50)
    evening.wait(1)
    assert (evening.lookout.armed, evening.lookout.armed_at) == ({2, 3, 4, 5}, 0)


WRONG_PEOPLE = [
    (0, {}, "nobody in"),
    (2, {}, "2 players in"),
    (14, {}, "--ignore"),
    (5, {"names": NAMES[:4]}, "5 players in .* 4 names.*--ignore"),
    (4, {"names": NAMES}, "4 players in .* 5 names"),
    (4, {"ignore": frozenset({7})}, "no seat 7"),
]


@pytest.mark.parametrize(("people", "plan", "message"), WRONG_PEOPLE)
def test_the_wrong_people_are_an_error_in_a_recording(people, plan, message):
    with pytest.raises(RefereeError, match=message) as caught:
        Evening(people, **plan, **RECORDING).pipeline.finish()
    assert "party.mp4" in str(caught.value)


def test_a_recording_gives_no_verdict_under_the_wrong_count_of_names():
    with pytest.raises(RefereeError, match="5 names"):
        Evening(4, names=NAMES, **RECORDING).play(race(1, 2, 3, 4))


@pytest.mark.parametrize(("people", "plan", "message"), WRONG_PEOPLE)
def test_live_the_referee_says_so_once_and_keeps_looking(people, plan, message):
    evening = Evening(people, **plan)
    evening.wait(20)
    (said,) = notices(evening.events, Topic.WAITING)
    assert re.search(message, said)
    assert not evening.lookout.armed


def test_the_host_can_put_the_wrong_count_right():
    spare, short = Evening(5, names=NAMES[:4]), Evening(4, names=NAMES)
    spare.tell(actions.Leave(1))
    short.tell(commands.Start())
    for evening in (spare, short):
        evening.wait(3)
    assert spare.table == list(enumerate(NAMES[:4], 2))
    assert (spare.lookout.armed, short.lookout.armed) == ({2, 3, 4, 5}, {1, 2, 3, 4})


def test_losers_overrule_by_round():
    evening = Evening(5, losers=(2, None, 4, 1), **RECORDING)
    evening.play(dead_heat(1, 3, 4, 5, 2))
    evening.play(race(1, 3, 4, 5))
    evening.play(race(1, 4, 3))
    rounds = [(played.loser, played.ruling) for played in evening.pipeline.match.rounds]
    assert rounds == [(2, Ruling.OVERRULED), (5, Ruling.CAMERA), (4, Ruling.OVERRULED)]
    assert not notices(evening.events, Topic.RECORDING)
    assert "found only 3" in notices(evening.pipeline.finish(), Topic.RECORDING)[0]


def test_losers_cannot_name_someone_who_is_out():
    evening = Evening(4, losers=(None, 4), **RECORDING)
    evening.play(race(1, 2, 3, 4))
    with pytest.raises(RefereeError, match=r"round 2 of party\.mp4 to seat 4"):
        evening.play(race(1, 2, 3))


def test_an_undecided_round_is_dealt_again_with_a_warning_in_a_recording():
    events = Evening(4, **RECORDING).play(dead_heat(1, 2, 3, 4))
    assert deals(events) == [(2, "four")]
    assert "later rounds may be off" in notices(events, Topic.RECORDING)[0]
    assert not notices(Evening(4).play(dead_heat(1, 2, 3, 4)), Topic.RECORDING)


@pytest.mark.parametrize(
    ("kind", "phase"),
    [(TroubleKind.UNPLUGGED, Phase.NO_PICTURE), (TroubleKind.SLOW, Phase.DEALING)],
)
def test_camera_trouble_voids_the_round_and_play_goes_on(kind, phase):
    evening = Evening(4, rules=HouseRules(lives=2))
    evening.play(race(1, 2, 3, 4))
    failed_at = evening.pipeline.time
    events = evening.pipeline.trouble(Trouble(kind, "Oh dear.", failed_at))
    assert notices(events, Topic.CAMERA) == ["Oh dear."]
    assert notices(events, Topic.ROUND_VOID)
    assert (evening.pipeline.phase, evening.lookout.armed) == (phase, set())
    assert deals(events + evening.wait(3)) == [(2, "four")]
    assert evening.lookout.armed_at > failed_at
    assert evening.lives == [2, 2, 2, 1]


def test_nothing_is_judged_during_a_pause():
    evening = Evening(4)
    evening.tell(commands.Pause())
    evening.wait(10)
    assert (evening.pipeline.phase, evening.lookout.armed) == (Phase.PAUSED, set())
    evening.tell(commands.Resume())
    evening.wait(3)
    assert evening.lookout.armed_at > 12


@pytest.mark.parametrize(
    ("command", "armed"),
    [
        (actions.Undo(), {1, 2, 3, 4, 5}),
        (actions.Void(), {1, 2, 3, 4, 5}),
        (actions.Overrule(1), {2, 3, 4, 5}),
        (actions.FalseStart(), {1, 3, 4, 5}),
        (actions.ScoreByHand(3), {1, 2, 4}),
        (actions.SitOut(4), {1, 2, 3}),
        (actions.ChangeSeats((5, 2, 3, 4, 1)), {2, 3, 4, 5}),
        (commands.Redeal(), {1, 2, 3, 4}),
    ],
)
def test_a_ruling_that_changes_the_table_starts_a_fresh_round(command, armed):
    evening = Evening(5)
    evening.play(race(2, 1, 3, 4, 5))
    told_at = evening.pipeline.time
    assert len(deals(evening.tell(command))) == 1
    assert not evening.lookout.armed
    evening.wait(3)
    assert (evening.lookout.armed, evening.lookout.armed_at) == (armed, told_at + 2)


def test_a_new_name_or_new_settings_leave_the_round_alone():
    evening, settings = Evening(4), Settings(timing=TimingSettings(hold=1))
    evening.tell(actions.Rename(3, "Cy"))
    evening.tell(commands.UseSettings(settings))
    assert (evening.lookout.names, evening.lookout.settings) == ({3: "Cy"}, settings)
    assert evening.lookout.times_armed == 1


@pytest.mark.parametrize("command", [actions.Undo(), actions.Rematch()])
def test_play_goes_on_after_the_win_if_the_host_says(command):
    evening = Evening(3)
    evening.play(race(1, 2, 3))
    evening.tell(command)
    evening.wait(3)
    assert any(isinstance(event, MatchWon) for event in evening.play(race(1, 2, 3)))


@pytest.mark.parametrize(
    "command",
    [
        actions.Undo(),
        actions.Judge(race(1, 2, 3, 4)),
        actions.Rename(1, "\x1b[2J"),
        commands.Dealt(),
        commands.JoinNewcomer(),
    ],
)
def test_a_refused_command_changes_nothing(command):
    evening = Evening(4)
    before = evening.pipeline.match
    with pytest.raises(RefereeError):
        evening.tell(command)
    assert evening.wait(1) == []
    assert evening.pipeline.match == before


def after_bo_is_out():
    evening = Evening(5, names=NAMES)
    evening.play(race(1, 3, 4, 5, 2))
    return evening


@pytest.mark.parametrize(("people", "armed"), [(5, {1, 3, 4, 5}), (4, {1, 2, 3, 4})])
def test_a_resumed_match_finds_its_players_in_the_same_order(people, armed):
    evening = Evening(people, resume=after_bo_is_out().pipeline.match)
    assert evening.lookout.armed == armed
    assert [line.name for line in evening.pipeline.match.playing] == ["Anna", "Cy", "Di", "Ed"]


def test_with_a_stranger_among_them_the_host_must_say_who_sits_where():
    evening = after_bo_is_out()
    evening.tell(commands.FindSeats())
    evening.lookout.find(6)
    assert "cannot tell who is who" in notices(evening.wait(5), Topic.WAITING)[0]
    assert not evening.lookout.armed
    evening.tell(actions.ChangeSeats((5, None, 1, 2, 3, 4)))
    evening.tell(actions.Undo())
    evening.wait(3)
    assert evening.table == [(1, "Ed"), (3, "Anna"), (4, "Bo"), (5, "Cy"), (6, "Di")]
    assert evening.lookout.armed == {1, 3, 4, 5, 6}
