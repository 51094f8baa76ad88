"""Which of the spoons on the table are the pile in the middle."""

from collections.abc import Sequence

import numpy as np

from referee.games.pile import Box
from referee.games.spoons.finder import Spoon
from referee.games.spoons.layout import Layout
from referee.games.spoons.lying import LyingSpoon
from referee.vision.region import Points

TOGETHER = 2.3  # face widths between neighbours in one pile
OFF_CENTRE = 0.3  # of the distance between the end players
FRINGE = 0.7  # face widths round the pile in which a spoon is still in it
WITHIN_REACH = 0.25  # of the way from the middle to a player: no nearer spoon is anyone's


class Middle:
    def __init__(self, spoons: Sequence[Spoon], layout: Layout) -> None:
        self.spoons, self._layout = tuple(spoons), layout
        middles = np.array([spoon.middle for spoon in spoons])
        self.centre: Points = (middles.min(0) + middles.max(0)) / 2
        self._middles = middles

    @property
    def box(self) -> Box:
        ends = np.array([(spoon.bowl, spoon.end) for spoon in self.spoons]).reshape(-1, 2)
        low = np.maximum(ends.min(0) - self._layout.unit / 2, 0)
        return Box(*map(round, (*low, *(ends.max(0) + self._layout.unit / 2 - low))))

    def holds(self, spoon: Spoon) -> bool:
        _, way = self._layout.bearing(spoon.middle, self.centre)
        return way < WITHIN_REACH or self._layout.apart(self._middles, spoon.middle).min() < FRINGE


def choose_pile(
    lying: Sequence[LyingSpoon], wanted: int, layout: Layout, box: Box | None
) -> list[LyingSpoon]:
    """The clear spoons of the likeliest group, and as many faint ones as make up the number."""
    if box:
        groups = [[each for each in lying if box.holds(*each.spoon.bowl)]]
    else:
        groups = [group for group in _groups(lying, layout) if _is_central(group, layout)]
    piles = []
    for group in groups:
        clear = sum(each.is_clear for each in group)
        if clear or box:
            piles.append(sorted(group, key=lambda each: -each.spoon.score)[: max(clear, wanted)])
    return max(piles, key=lambda pile: sum(each.spoon.score for each in pile), default=[])


def _groups(lying: Sequence[LyingSpoon], layout: Layout) -> list[list[LyingSpoon]]:
    groups: list[list[LyingSpoon]] = []
    for each in lying:
        near = [
            group
            for group in groups
            if any(_gap(each.spoon, other.spoon, layout) < TOGETHER for other in group)
        ]
        groups = [group for group in groups if group not in near]
        groups.append([each, *(other for group in near for other in group)])
    return groups


def _gap(one: Spoon, other: Spoon, layout: Layout) -> float:
    """Two spoons laid bowl to bowl have their middles far apart."""
    return float(min(layout.apart(one.bowl, other.bowl), layout.apart(one.middle, other.middle)))


def _is_central(group: Sequence[LyingSpoon], layout: Layout) -> bool:
    x = np.mean([each.spoon.middle[0] for each in group])
    left, right = layout.edges[:, 0].min(), layout.edges[:, 0].max()
    return bool(abs(x - (left + right) / 2) < OFF_CENTRE * (right - left))
