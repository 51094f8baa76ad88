"""Who leant over the table, and when. Arms cross and hide each other, but heads are easy to see."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from referee.people.sighting import Place
from referee.vision.arrays import Floats

# Face widths from a player's place.
UPRIGHT, LEANING, FAR_OUT = 0.25, 0.7, 1.3
REMEMBERED = 8.0  # seconds
# Seconds from a lift, and from a spoon's first being seen laid.
AT_A_LIFT = (-0.2, 0.15)
FETCHING, LAYING = (-0.77, -0.37), (-0.02, 0.23)


class Leans:
    """Each answer is a share from 0 to 1 for every bearing, or is empty if nobody was watched."""

    def __init__(self) -> None:
        self._seen: deque[tuple[float, Floats]] = deque()

    def see(self, time: float, places: Sequence[Place]) -> None:
        self._seen.append((time, np.array([min(place.lean, FAR_OUT) for place in places])))
        while self._seen[0][0] < time - REMEMBERED:
            self._seen.popleft()

    def upright(self, time: float, span: tuple[float, float]) -> dict[int, float]:
        return self._shares(time, span, LEANING, UPRIGHT)

    def far_out(self, time: float, span: tuple[float, float]) -> dict[int, float]:
        return self._shares(time, span, LEANING, FAR_OUT)

    def _shares(
        self, time: float, span: tuple[float, float], none_at: float, all_at: float
    ) -> dict[int, float]:
        leans = [lean for at, lean in self._seen if span[0] <= at - time <= span[1]]
        if not leans:
            return {}
        shares = ((np.array(leans) - none_at) / (all_at - none_at)).clip(0, 1).mean(axis=0)
        return dict(enumerate(shares.tolist(), 1))
