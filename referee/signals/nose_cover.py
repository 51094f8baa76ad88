"""A quick look at a nose: is it bare, covered, or touched by a finger?"""

import math
from dataclasses import dataclass

from referee.video.frame import Frame
from referee.vision.faces import Face, Mark
from referee.vision.models import models
from referee.vision.region import Region

PIXELS = 48
SPAN = 1.25  # face widths, centred on the tip of the nose


@dataclass(frozen=True)
class Cover:
    """Two probabilities."""

    covered: float  # anything is in front of the nose or against its side
    touched: float  # a fingertip is on it

    @property
    def touch_odds(self) -> float:
        """`touched` as log odds, which go on rising as the network grows surer."""
        return math.log((self.touched + 1e-6) / (1 - self.touched + 1e-6))


def look_at_nose(frame: Frame, face: Face) -> Cover:
    region = Region.at(face[Mark.NOSE_TIP], SPAN * face.width, face.roll)
    covered, touched = models().classifier("nose.onnx").scores(region.cut(frame, PIXELS))
    return Cover(float(covered), float(touched))
