"""What is being played with, learnt from the pile: spoons or other things, and their look."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.games.pile import Box
from referee.games.spoons.finder import CLEAR, FAINT, LIKELY, Findings, Spoon, Window
from referee.games.spoons.layout import Layout
from referee.games.spoons.lying import LyingSpoon
from referee.games.spoons.middle import choose_pile
from referee.video.frame import Frame
from referee.vision.arrays import Floats
from referee.vision.region import Points, distance

POINTED_AT = 0.3  # face widths from a click to the thing that was meant
_SPOT = 0.09  # face widths across the middle of a thing, whose colour is taken
_ALIKE = 0.3  # between two colours' logarithms, with brightness counting for a third
_USUAL = CLEAR + 0.08  # the score that tonight's own are brought up to
_MOST_HELP, _UNLIKE = 2.0, 0.6  # by which a score is multiplied
_HOPE = 1.6  # and for a first guess
_CLEARLY_BETTER = 0.2  # for each one wanted, for other things to be taken for the pile


class Tonight:
    def __init__(self) -> None:
        self.are_spoons = True
        self._colours = np.zeros((0, 3))
        self._help = np.zeros(0)  # for a find of each of those colours

    def among(self, found: Findings, frame: Frame, unit: float) -> list[Spoon]:
        """Best first, scored by the finder and by how like the pile's they look."""
        own = found.spoons if self.are_spoons else found.things
        scored = (
            replace(one, score=min(one.score * self._weight(one, frame, unit), 1)) for one in own
        )
        return sorted((one for one in scored if one.score >= FAINT), key=lambda one: -one.score)

    def guess(self, found: Findings, wanted: int, layout: Layout, box: Box | None) -> list[Points]:
        """Where a pile may be that is too faint to count yet. It may change the kind.

        Spoons are things too, so they come first.
        """

        def likeliest(own: list[Spoon]) -> tuple[float, list[Points]]:
            hoped = [LyingSpoon(replace(one, score=one.score * _HOPE), 0, 0) for one in own]
            lying = [each for each in hoped if each.spoon.score >= LIKELY]
            pile = [each.spoon for each in choose_pile(lying, wanted, layout, box)][:wanted]
            return sum(one.score for one in pile) / _HOPE / wanted, [one.bowl for one in pile]

        spoons, things = likeliest(found.spoons), likeliest(found.things)
        are_spoons = things[0] < spoons[0] + _CLEARLY_BETTER
        fit, bowls = spoons if are_spoons else things
        if fit < FAINT:
            return []
        self.are_spoons = are_spoons
        return bowls

    def learn(self, pile: Sequence[Points], found: Findings, frame: Frame, unit: float) -> None:
        """From the bowls of a pile."""
        own = found.spoons if self.are_spoons else found.things
        near = (
            [one.score for one in own if distance(one.bowl, at) < POINTED_AT * unit] for at in pile
        )
        scores = np.array([max(each, default=FAINT) for each in near])
        self._colours = np.array([_colour(at, frame, unit) for at in pile])
        self._help = np.clip(_USUAL / scores, 1, _MOST_HELP)

    def _weight(self, one: Spoon, frame: Frame, unit: float) -> float:
        if not len(self._colours):
            return 1.0
        gaps = self._colours - _colour(one.bowl, frame, unit)
        is_alike = np.linalg.norm(gaps - gaps.mean(1, keepdims=True) * 2 / 3, axis=1) < _ALIKE
        # Steel is the colour of whatever it mirrors, so a spoon's shape is enough.
        unlike = 1.0 if self.are_spoons else _UNLIKE
        return float(np.median(self._help[is_alike])) if is_alike.any() else unlike


def _colour(point: Points, frame: Frame, unit: float) -> Floats:
    left, top = point - _SPOT * unit / 2
    spot = Window(left, top, _SPOT * unit / 3, (4, 4)).cut(frame)
    return np.asarray(np.log(spot.mean((0, 1)) + 16))
