"""A quick look at a nose: is it bare, covered, or touched by a finger?"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Frame
from referee.vision.face import CLEAR, Face, Mark
from referee.vision.models import models
from referee.vision.region import Region

MODEL = "nose.onnx"
SECOND_OPINION = 4.0  # log odds; a network that is less sure is asked again
PIXELS = 48
SPAN = 1.25  # face widths, centred on the tip of the nose

# In log odds of being covered: anyone's nose is bare below the first, nobody's above the second.
BARE, NEVER_BARE = -0.85, 0.6
# Only plain evidence will do if the mesh is unsure of the face, or the nose was lately covered.
DIMLY_BARE = -2.5
WARY_LOOKS = 6
USUAL_SPREAD = 1.5  # over a person's usual level, which is their lowest lasting one
USUAL_LOOKS = 10
USUAL_LEAK = 0.002  # a look: too slow for a signal held for a minute to become usual


@dataclass(frozen=True)
class Cover:
    """Two log odds: 0 is an even chance, and 3 is 95%."""

    covered: float  # anything is in front of the nose or against its side
    touched: float  # a fingertip is on it


def look_at_nose(
    frame: Frame, face: Face, before: Sequence[Frame] = (), quick: bool = False
) -> Cover:
    region = Region.at(face[Mark.NOSE_TIP], SPAN * face.width, face.roll)
    crop, network = region.cut(frame, PIXELS), models().classifier(MODEL)
    odds = network.log_odds(crop)
    if not quick and np.abs(odds).min() < SECOND_OPINION:
        odds = network.second_opinion([crop, *(region.cut(each, PIXELS) for each in before)])
    return Cover(float(odds[0]), float(odds[1]))


class OwnNose:
    """What is bare for one person. A moustache or a shadow can look half covered all evening."""

    def __init__(self) -> None:
        self._lately = self._usual = 0.0
        self._looks = 0
        self._latest: deque[float] = deque(maxlen=WARY_LOOKS)

    def is_bare(self, cover: Cover, face: Face) -> bool:
        self._looks += 1
        self._lately += (cover.covered - self._lately) / min(self._looks, USUAL_LOOKS)
        is_known = self._looks > USUAL_LOOKS
        self._usual = min(self._usual + USUAL_LEAK, self._lately) if is_known else self._lately
        self._latest.append(cover.covered)
        if face.presence < CLEAR or max(self._latest) > NEVER_BARE:
            return cover.covered < DIMLY_BARE
        return cover.covered < min(max(BARE, self._usual + USUAL_SPREAD), NEVER_BARE)
