"""Finding hands, and fitting MediaPipe's 21 landmarks to one."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from referee.video.frame import Frame
from referee.vision.mediapipe_networks import Detector, Network
from referee.vision.region import Points, Region, direction, distance

MIN_PRESENCE = 0.5
MIN_PALM_SCORE = 0.3  # low, because the landmark network has the last word


class Joint(IntEnum):
    WRIST = 0
    THUMB_KNUCKLE = 2
    THUMB_TIP = 4
    INDEX_KNUCKLE = 5
    INDEX_MIDDLE = 6
    INDEX_LAST = 7
    INDEX_TIP = 8
    MIDDLE_KNUCKLE = 9
    MIDDLE_TIP = 12
    RING_KNUCKLE = 13
    RING_TIP = 16
    LITTLE_KNUCKLE = 17
    LITTLE_TIP = 20


@dataclass(frozen=True, eq=False)
class Hand:
    """One hand in one frame. Hidden fingers get coordinates too."""

    points: Points  # (21, 2) in frame pixels
    presence: float  # 0 to 1

    def __getitem__(self, joint: Joint) -> Points:
        return np.asarray(self.points[joint])

    @cached_property
    def palm(self) -> float:
        """Wrist to middle knuckle, in pixels."""
        return distance(self[Joint.WRIST], self[Joint.MIDDLE_KNUCKLE])


class HandModels:
    def __init__(self) -> None:
        self._detector = Detector(
            Network("palm_detection/palm_detection_full", 192), [(8, 2), (16, 6)]
        )
        self._landmarks = Network("hand_landmark/hand_landmark_full", 224)

    def detect(self, frame: Frame, area: Region) -> list[Region]:
        """Where there may be hands in that area, best first, ready for `fit`."""
        pixels = self._detector.size
        regions = []
        for hit in self._detector.detect(area.cut(frame, pixels), MIN_PALM_SCORE):
            x, y = area.to_frame(hit.centre, pixels)
            wrist, _, middle_knuckle = area.to_frame(hit.points[:3], pixels)
            angle = direction(wrist, middle_knuckle) + math.pi / 2
            palm = Region(x, y, 2.6 * hit.size * area.size / pixels, angle)
            regions.append(_towards_fingers(palm, 0.2))
        return regions

    def fit(self, frame: Frame, region: Region) -> Hand | None:
        pixels = self._landmarks.size
        values, presence = self._landmarks.run(region.cut(frame, pixels))
        if presence[0] < MIN_PRESENCE:
            return None
        return Hand(region.to_frame(values.reshape(-1, 3)[:, :2], pixels), float(presence[0]))


def _towards_fingers(region: Region, share: float) -> Region:
    step = share * region.size
    return replace(
        region,
        x=region.x + step * math.sin(region.angle),
        y=region.y - step * math.cos(region.angle),
    )
