"""A quick look at a mouth: is a tongue out, and is anything in the way?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Frame
from referee.vision.arrays import sigmoid
from referee.vision.face import Face, Mark
from referee.vision.models import models
from referee.vision.region import Region

MODEL = "tongue.onnx"
PIXELS = 48
SPAN = 0.72  # face widths
BELOW_UPPER_LIP = 0.11  # face widths to the middle of the crop
SECOND_OPINION = 4.5  # log-odds; a network that is less sure is asked again
# Log-odds. Far more mouths show a tongue in training than at a table.
CAUTION, QUIET_CAUTION = 0.5, 3.0
HIDDEN = 0.6  # probability of a covered mouth past which there is no score
BARE = 0.3  # and under which it is in view
MAX_TURN = 0.8  # the sine of 53 degrees; further round, the lips may hide a small tongue


@dataclass(frozen=True)
class Mouth:
    tongue: float  # log-odds that a tongue is out
    covered: float  # probability that something hides the lips
    hanging: float  # probability that a tongue reaches past the lips

    @property
    def is_hidden(self) -> bool:
        """A tongue that plainly shows is not hidden, whatever else is near it."""
        return self.covered > HIDDEN and self.evidence < 0

    @property
    def evidence(self) -> float:
        """Log-odds of a signal. Full or parted lips pass for a quiet tongue, seldom a long one."""
        return self.tongue - CAUTION - QUIET_CAUTION * (1 - self.hanging)


def mouth_region(face: Face) -> Region:
    """It hangs from the upper lip, since a tongue drags the lower lip's landmarks about."""
    down = np.array([-math.sin(face.roll), math.cos(face.roll)])
    centre = face[Mark.UPPER_LIP] + BELOW_UPPER_LIP * face.width * down
    return Region.at(centre, SPAN * face.width, face.roll)


def is_in_view(face: Face, mouth: Mouth) -> bool:
    return mouth.covered < BARE and abs(face.turn) < MAX_TURN


def look_at_mouth(
    frame: Frame, region: Region, before: Sequence[Frame] = (), quick: bool = False
) -> Mouth:
    crop, network = region.cut(frame, PIXELS), models().classifier(MODEL)
    odds = network.log_odds(crop)
    if not quick and abs(odds[0]) < SECOND_OPINION:
        odds = network.second_opinion([crop, *(region.cut(each, PIXELS) for each in before)])
    return Mouth(float(odds[0]), *sigmoid(odds[1:]).tolist())
