from dataclasses import replace

import pytest

from referee.output.photo_finish import last_two
from referee.rules.verdict import Outcome
from tests.builders import dead_heat, race


def unseen(verdict, *seats):
    return replace(verdict, outcome=Outcome.UNSEEN, loser=None, unseen=seats)


@pytest.mark.parametrize(
    ("verdict", "seats"),
    [
        (race(4, 1, 3, 2), (3, 2)),
        (replace(race(4, 1, 3, 2, 5), loser=2), (3, 2)),
        (dead_heat(4, 1, 3, 2), (3, 2)),
        (unseen(race(4, 1, 3, 2), 2), (3, 2)),
        (unseen(race(4, 1, 3, 2), 1), (3, 1)),
        (unseen(race(4, 1, 3), 2, 3), (2, 3)),
    ],
)
def test_it_shows_the_two_that_the_verdict_turned_on(verdict, seats):
    assert last_two(verdict) == seats
