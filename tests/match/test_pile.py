"""What the host is told about the spoons, and can say about them."""

import pytest

from referee.base.errors import RefereeError
from referee.games.pile import Box, Pile
from referee.match import commands
from referee.match.events import Notice, Topic
from referee.rules.games import Game
from tests.builders import ScriptedGame, race

BOX = Box(200, 250, 200, 60)


def pile_of(count, **more):
    return Pile(BOX, tuple((230.0 + 30 * n, 280.0) for n in range(count)), **more)


def game_with(seen, **plan):
    game = ScriptedGame(5, game=Game.SPOONS, **plan)
    game.room.pile = seen
    return game


def told(events):
    return [e.message for e in events if isinstance(e, Notice) and e.topic is Topic.SPOONS]


@pytest.mark.parametrize(
    ("pile", "words"),
    [
        (pile_of(3), "3 spoons in the middle, and there should be 4. Lay them apart,"),
        (pile_of(5), "5 spoons in the middle, and there should be 4. Put the rest away."),
        (Pile(), "cannot see any spoons"),
        (pile_of(4, is_too_low=True), "too low"),
        (Pile(Box(0, 0, 50, 50), is_too_low=True), "Put them back"),
    ],
)
def test_a_fault_is_named_once_it_has_lasted(pile, words):
    game = game_with(pile)
    assert told(game.wait(2)) == []
    (message,) = told(game.wait(10))
    assert words in message


def test_the_right_count_is_one_fewer_after_each_loser():
    game = game_with(pile_of(4))
    assert told(game.wait(5)) == []
    game.play(race(1, 2, 3, 4, 5, at=6))
    assert "should be 3" in told(game.wait(3))[0]
    game.room.pile = pile_of(3)
    game.wait(0.1)
    assert game.engine.warnings.pile_fault is None


def test_the_host_may_vouch_for_the_count():
    game = game_with(pile_of(3))
    game.wait(3)
    game.tell(commands.VouchForPile())
    assert told(game.wait(5)) == []
    assert game.engine.warnings.pile_fault is None


def test_the_hosts_box_reaches_the_watcher():
    game = game_with(Pile(), pile=BOX)
    assert game.room.focus.box == BOX
    game.tell(commands.PointOutPile())
    game.wait(0.1)
    assert game.room.focus.box is None


def test_the_hosts_box_shows_at_once_as_a_paused_video_sends_no_frame():
    game = game_with(pile_of(4))
    game.tell(commands.PointOutPile(Box(10, 10, 50, 50)))
    assert game.engine.seen.pile == Pile(Box(10, 10, 50, 50), is_hosts=True)


def test_a_box_outside_the_picture_is_refused_and_the_old_one_stays():
    game = game_with(Pile(), pile=BOX)
    with pytest.raises(RefereeError, match="outside the picture"):
        game.tell(commands.PointOutPile(Box(900, 10, 50, 50)))
    assert game.engine.focus.box == BOX


def test_there_is_no_pile_in_pig():
    with pytest.raises(RefereeError, match="no spoons in this game"):
        ScriptedGame(4).tell(commands.PointOutPile(BOX))
