"""Who leant over the table, and when. Arms cross and hide each other, but heads are easy to see."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from referee.games.protocols import LOOK_EVERY
from referee.people.sighting import Place
from referee.vision.arrays import Floats

UPRIGHT, SET_OFF, LEANING = 0.25, 0.4, 0.7  # face widths from a player's place
REMEMBERED = 8.0  # seconds
AT_A_LIFT = (-0.2, 0.15)  # seconds from it
FETCHING = (-0.77, -0.37)  # seconds from a spoon's first being seen laid


class Leans:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, Floats]] = deque()

    def see(self, time: float, places: Sequence[Place]) -> None:
        self._seen.append((time, np.array([min(place.lean, LEANING) for place in places])))
        while self._seen[0][0] < time - REMEMBERED:
            self._seen.popleft()

    def set_offs(self, bearing: int) -> list[float]:
        """When each of that player's lunges began, which was between two looks at them."""
        return [
            time - LOOK_EVERY / 2
            for (_, before), (time, after) in pairwise(self._seen)
            if before[bearing - 1] < SET_OFF <= after[bearing - 1]
        ]

    def out_until(self, bearing: int) -> float:
        out = (time for time, leans in reversed(self._seen) if leans[bearing - 1] >= SET_OFF)
        return next(out, -np.inf)

    def upright(self, time: float, span: tuple[float, float]) -> dict[int, float]:
        """A share from 0 to 1 for every bearing, or nothing if nobody was watched."""
        leans = [lean for at, lean in self._seen if span[0] <= at - time <= span[1]]
        if not leans:
            return {}
        shares = ((LEANING - np.array(leans)) / (LEANING - UPRIGHT)).clip(0, 1).mean(axis=0)
        return dict(enumerate(shares.tolist(), 1))
