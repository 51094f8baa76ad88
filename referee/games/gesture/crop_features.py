"""What a crop network makes of the latest cuts of a face, for a motion network to weigh."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from referee.games.gesture.steady_crops import Cut, planes
from referee.vision.arrays import Floats
from referee.vision.models import models


class CropFeatures:
    def __init__(self, model: str, span: float, longest_gap: float = np.inf) -> None:
        """Keeps `span` seconds. No change is measured across a gap of `longest_gap` or more."""
        self._model, self._span, self._longest_gap = model, span, longest_gap
        self._kept: deque[tuple[float, Floats]] = deque()
        self._latest: Cut | None = None

    def extend(self, cuts: Sequence[Cut]) -> tuple[Floats, Floats]:
        """The times and features of the whole span, oldest first. There must be a cut."""
        before = self._latest
        if before is None or cuts[0].time - before.time >= self._longest_gap:
            before = cuts[0]
        crops = np.stack([cut.rgb for cut in (before, *cuts)])
        features = models().classifier(self._model).run(planes(crops[1:], crops[:-1]))
        self._kept.extend(zip((cut.time for cut in cuts), features, strict=True))
        self._latest = cuts[-1]
        while self._kept[0][0] < cuts[-1].time - self._span:
            self._kept.popleft()
        times, seen = map(np.array, zip(*self._kept, strict=True))
        return times, seen
