"""A disorderly evening, on the real engine, log and server: nothing is lost or miscounted."""

import errno
from dataclasses import replace

import pytest

from referee.base.errors import RefereeError
from referee.games.pile import Box
from referee.match.groups import logs_folder
from referee.match.log import GameLog, read_log, read_roster
from referee.match.past_logs import last_names, unfinished_log
from referee.rules.house_rules import HouseRules
from referee.rules.verdict import Outcome
from referee.video.trouble import Trouble, TroubleKind
from tests.builders import NAMES, dead_heat, race

THREE_LIVES = HouseRules.choose(3)
BOX = {"x": 200, "y": 200, "width": 100, "height": 60}


def lives(game):
    return [each for _, each in game.table]


def the_log():
    (log,) = logs_folder().iterdir()
    return log


def unplug(game):
    game.camera.show(Trouble(TroubleKind.UNPLUGGED, "Camera 0 is unplugged.", game.now))


def test_a_log_has_one_writer(night):
    with night().seat(4).start() as game:
        game.play(1, 2, 3, 4)
        before = the_log().read_bytes()
        with pytest.raises(RefereeError, match="in use by another Referee"):
            GameLog.reopen(the_log())
        assert (the_log().read_bytes(), unfinished_log()) == (before, None)
    assert unfinished_log() == the_log()


class FullDisk:
    """It takes a few bytes, and then no more until there is room."""

    def __init__(self, file):
        self._file, self.room = file, 25

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = self._file.write(data[: self.room])
        self.room -= written
        return written

    def __getattr__(self, name):
        return getattr(self._file, name)


def test_rounds_that_a_full_disk_held_up_are_written_once_there_is_room(night):
    game = night(rules=THREE_LIVES).seat(4).start()
    log = game.scribe._log
    log._file = disk = FullDisk(log._file)
    for order in ((1, 2, 3, 4), (1, 2, 4, 3)):
        game.play(*order)
        game.order("move_on")
    game.change_camera(1)
    assert "No space left" in game.state["trouble"]
    assert not read_roster(log.path).match.rounds
    disk.room = 10**6
    game.wait(0.1)
    game.order("undo")
    assert (game.state["trouble"], lives(game)) == (None, [3, 3, 3, 2])
    assert [line.lives for line in read_roster(log.path).standings] == lives(game)


def test_naming_one_of_last_times_players_does_not_lose_the_rest(night):
    night(names=NAMES[:4]).seat(4).start().close()
    with night().seat(4) as game:
        game.order("rename", player=2, name="Flo")
        game.start().play(1, 2, 3, 4)
    assert last_names() == [*NAMES[:4], "Flo"]


def test_the_game_rules_box_and_a_waiting_race_survive_a_kill_before_anyone_has_lost(night):
    with night().seat(4) as first:
        first.order("rules", lives=3)
        first.change("change_game", game="spoons")
        first.order("pile", box=BOX)
        first.order("start")
        first.play(1, 2, 3, 4)
        assert read_log(the_log()).notes.early_race  # while it is still open
    game = night().seat(4).carry_on()
    assert (game.state["game"], game.state["rules"]["word"]) == ("spoons", "PIG")
    assert game.room.focus.box == Box(**BOX)
    game.order("early_race", counts=True)
    assert (lives(game), game.state["call"]["finish"]) == ([3, 3, 3, 2], None)
    game.order("camera", index=0)
    game.wait(0.1)
    assert game.room.focus.box == Box(**BOX)
    game.change_camera(1)
    assert game.room.focus.box is None


def test_a_waiting_race_outlasts_a_pause_a_freeze_and_a_try_at_sitting_out(night):
    game = night().seat(4)
    game.order("start")
    game.play(1, 2, 3, 4)
    game.order("pause")
    assert "First say whether" in game.refusal("sit_out", player=4)
    unplug(game)
    game.wait(3)
    game.order("early_race", counts=True)
    assert (lives(game), game.state["screen"]) == ([1, 1, 1, 0], "verdict")


def test_a_new_match_can_be_undone_even_after_a_change_of_game(night):
    game = night(rules=THREE_LIVES).seat(4)
    game.order("rename", player=1, name="Anna")
    assert game.state["undo"] is None
    game.start().play(1, 2, 3, 4)
    game.order("new_match")
    assert (game.state["screen"], lives(game)) == ("set_up", [3] * 4)
    game.change("change_game", game="tongue")
    assert game.state["undo"] == "changing to Tongue"
    game.change("undo")
    assert game.state["undo"] == "the new match"
    assert game.order("undo") == "Undone: the new match."
    assert (game.state["game"], game.state["phase"], lives(game)) == (
        "pig",
        "dealing",
        [3, 3, 3, 2],
    )
    assert read_roster(the_log()).match.rounds[0].loser == 4


def test_nothing_counts_during_a_dispute_and_the_deal_then_starts_afresh(night):
    game = night(rules=THREE_LIVES).seat(4).start()
    game.play(1, 2, 3, 4)
    for tab in "ab":
        game.order("hold", tab=tab, on=True)
    game.order("hold", tab="b", on=False)
    game.wait(60)
    game.play(1, 2, 4, 3)
    assert (game.state["screen"], game.state["early_race"]) == ("verdict", False)
    game.room.next_verdict = None
    game.order("move_on")  # in another tab, as the first has been shut
    assert (game.state["screen"], game.state["counts_in"]) == ("deal", 20)
    assert lives(game) == [3, 3, 3, 2]


@pytest.mark.parametrize("start", ["start", "rematch"])
def test_a_first_round_waits_for_the_host(night, start):
    game = night().seat(3)
    if start == "rematch":
        game.start().play(1, 2, 3)
    game.order(start)
    game.wait(120)
    assert (game.state["screen"], game.state["counts_in"]) == ("deal", None)
    game.play(1, 2, 3)
    assert (lives(game), game.state["early_race"]) == ([1, 1, 1], True)


def test_an_order_from_an_earlier_screen_does_nothing(night):
    game = night(rules=THREE_LIVES).seat(4).start()
    turn = game.state["turn"]
    game.order("score_by_hand", loser=1, turn=turn)
    for stale in ("score_by_hand", "undo", "new_match", "move_on"):
        assert "just changed" in game.refusal(stale, loser=1, turn=turn)
    assert (lives(game), game.state["screen"]) == ([2, 3, 3, 3], "verdict")


def test_someone_unseen_may_have_been_first(night):
    def unseen(*order, at):
        return replace(race(*order, at=at), outcome=Outcome.UNSEEN, loser=None, unseen=order[-1:])

    game = night().seat(4).start()
    game.play(3, 2, 4, 1, verdict=unseen)
    assert game.state["call"]["first"] == [3, 1]
    assert "could not tell who signalled first" in game.refusal("false_start")


def test_a_stall_is_named_and_gives_no_finishing_order(night):
    def smeared(*order, at):
        heat = dead_heat(*order, at=at)
        signals = tuple(replace(signal, at=at, error=0.7) for signal in heat.signals)
        return replace(heat, signals=signals, between=order)

    game = night().seat(4).start()
    game.wait(3)
    game.camera.steps += 13
    game.room.next_verdict = smeared(1, 2, 3, 4, at=game.now - 0.7)
    game.wait(0.1)
    assert game.state["stall"] == "The picture stalled for 1.4 s during that race."
    assert [entry.get("missing") for entry in game.state["call"]["order"]] == ["unseen"] * 4


def test_a_loss_is_shown_though_too_few_are_left_to_deal(night):
    game = night().seat(5).start()
    game.order("sit_out", player=5)
    game.order("sit_out", player=4)
    game.order("move_on")
    game.play(1, 2, 3)
    assert (game.state["screen"], game.state["call"]["loser"]) == ("verdict", 3)
    assert "at least 3" in game.state["problem"]
    game.order("move_on")
    assert game.state["screen"] == "paused"


def test_the_deal_advice_starts_from_the_deck_as_last_advised(night):
    game = night().seat(5).start()

    def advice_after(do, **fields):
        game.order(do, **fields)
        return game.state["deal"]["take_out"], game.state["deal"]["put_in"]

    assert advice_after("score_by_hand", loser=5) == (["five"], [])
    assert advice_after("overrule", loser=4) == (["five"], [])  # which may not have been done yet
    assert advice_after("void") == ([], ["five"])
    assert advice_after("sit_out", player=1) == (["five"], [])
    game.order("move_on")
    game.wait(3)
    assert advice_after("come_back", player=1) == ([], ["five"])
    game.order("score_by_hand", loser=1)
    assert advice_after("score_by_hand", loser=2) == (["four"], [])
    game.order("score_by_hand", loser=3)
    assert advice_after("rematch") == ([], ["four", "five"])


def test_a_lost_camera_is_still_retried_and_the_host_can_still_rule(night):
    game = night(rules=THREE_LIVES).seat(5).start()
    game.order("sit_out", player=5)
    camera = game.camera
    unplug(game)
    assert "by myself" in game.order("camera", index=0)
    game.order("score_by_hand", loser=2)
    assert (game.state["screen"], game.camera) == ("verdict", camera)
    game.order("undo")
    game.change_camera(1)
    assert game.camera.is_patient
    assert game.state["players"][4]["status"] == "sitting_out"


def test_a_declined_match_is_not_offered_again_and_an_offer_blocks_nothing(night):
    night().seat(4).start().close()
    with night().seat(4) as game:
        assert game.state["offer"]
        game.order("answer_offer", resume=False)
    assert unfinished_log() is None
    night().seat(4).start().close()
    assert night().seat(4).start().state["offer"] is None


def test_a_late_joiner_is_let_off_with_the_round_and_a_ruling_shows_while_paused(night):
    game = night(rules=THREE_LIVES).seat(4).start()
    game.play(1, 2, 3, 4)
    newcomer = game.room.sit_down(620)
    game.wait(0.3)
    game.order("join", track=newcomer, name="Ed")
    game.order("pause")
    assert (lives(game), game.state["screen"]) == ([3, 3, 3, 2, 2], "paused")
    game.order("void")
    assert (lives(game), game.state["screen"]) == ([3] * 5, "verdict")
    assert [line.lives for line in read_roster(the_log()).standings] == [3] * 5


def test_a_join_in_a_released_log_keeps_its_handicap(night):
    with night(rules=THREE_LIVES).seat(4).start() as game:
        game.play(1, 2, 3, 4)
        newcomer = game.room.sit_down(620)
        game.wait(0.3)
        game.order("join", track=newcomer)
        game.order("void")
    the_log().write_text(the_log().read_text().replace(', "stays_level": true', ""))
    assert read_roster(the_log()).standings[-1].lives == 2


def test_every_letter_that_a_loss_earns_is_shown(night):
    game = night().seat(4)
    game.order("rules", lives=3, word="DONKEY")
    game.start().play(1, 2, 3, 4)
    assert game.state["call"]["new_letters"] == ["D", "O"]


def test_a_name_moves_until_there_is_a_score_to_go_with_it(night):
    game = night(names=NAMES[:4]).seat(4)
    game.order("rename", player=3, name="anna")
    assert [name for name, _ in game.table] == ["Player 1", "Bo", "anna", "Di"]
    assert game.refusal("rename", player=2, name="x" * 41).startswith("That name")
    game.start().play(1, 2, 3, 4)
    assert "already called Bo" in game.refusal("rename", player=1, name="Bo")
