"""What the host is told about the spoons, and can say about them."""

import pytest

from referee.base.errors import RefereeError
from referee.games.pile import Box, Pile
from referee.match import commands
from referee.match.events import Notice, Topic
from referee.rules.games import Game
from tests.builders import Evening, race

BOX = Box(200, 250, 200, 60)


def pile_of(count, **more):
    return Pile(BOX, tuple((230.0 + 30 * n, 280.0) for n in range(count)), **more)


def evening_with(seen, **plan):
    evening = Evening(5, game=Game.SPOONS, **plan)
    evening.lookout.pile = seen
    return evening


def told(events):
    return [e.message for e in events if isinstance(e, Notice) and e.topic is Topic.SPOONS]


@pytest.mark.parametrize(
    ("pile", "words"),
    [
        (pile_of(3), "3 spoons in the middle, and there should be 4. Lay them apart."),
        (pile_of(5), "5 spoons in the middle, and there should be 4. Put the rest away."),
        (Pile(), "cannot see any spoons"),
        (pile_of(4, is_too_low=True), "too low"),
    ],
)
def test_a_fault_is_named_once_it_has_lasted(pile, words):
    evening = evening_with(pile)
    assert told(evening.wait(2)) == []
    (message,) = told(evening.wait(10))
    assert words in message


def test_the_right_count_is_one_fewer_after_each_loser():
    evening = evening_with(pile_of(4))
    assert told(evening.wait(5)) == []
    evening.play(race(1, 2, 3, 4, 5, at=6))
    assert "should be 3" in told(evening.wait(3))[0]
    evening.lookout.pile = pile_of(3)
    evening.wait(0.1)
    assert evening.pipeline.reminders.pile_fault is None


def test_the_host_may_vouch_for_the_count():
    evening = evening_with(pile_of(3))
    evening.wait(3)
    evening.tell(commands.VouchForPile())
    assert told(evening.wait(5)) == []
    assert evening.pipeline.reminders.pile_fault is None


def test_the_hosts_box_reaches_the_lookout():
    evening = evening_with(Pile(), pile=BOX)
    assert evening.lookout.box == BOX
    evening.tell(commands.PointOutPile())
    assert evening.lookout.box is None


def test_there_is_no_pile_in_pig():
    with pytest.raises(RefereeError, match="no spoons in this game"):
        Evening(4).tell(commands.PointOutPile(BOX))
