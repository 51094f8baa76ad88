"""What is seen of a race for the spoons.

It is geometry, so it goes by bearings from the middle: 1 is towards the leftmost face, 2 towards
the next, and 2.5 half way on to the third.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from referee.rules.verdict import PersonId

_SLOWEST_REACH = 1.0  # seconds
_WAVERING = 0.45  # of a bearing, by which a hand on its way home strays


@dataclass(frozen=True)
class Reacher:
    """A player in the race."""

    person: PersonId
    set_offs: Sequence[float] = ()  # when each of their lunges began
    sits_back: bool = True  # now
    out_until: float = -math.inf  # when they were last seen reaching

    def went_for_one(self, first_lift: float) -> bool:
        return any(at >= first_lift - _SLOWEST_REACH for at in self.set_offs)


@dataclass(frozen=True)
class Lift:
    """A spoon left its place in the middle, whether taken or knocked."""

    at: float
    error: float
    headings: tuple[float, ...] = ()  # whose way each speck of the hand on it went, or NaN
    stayed: Mapping[int, float] = field(default_factory=dict)  # how plainly each player sat back

    def went_towards(self, bearing: float) -> float:
        """The share of the hand that did."""
        strays = (np.array(self.headings) - bearing) / _WAVERING
        return float(np.nansum(np.exp(-(strays**2) / 2))) / max(len(strays), 1)


@dataclass(frozen=True)
class Laid:
    """A spoon that has come to lie in front of the players."""

    since: float
    bearing: float
    stayed: Mapping[int, float] = field(default_factory=dict)  # who sat back while it was fetched
    is_faint: bool = False  # it may be a finger or the edge of a card
