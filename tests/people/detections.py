"""Plain detections, for tests of matching that run no model."""

from dataclasses import replace

import numpy as np

from referee.people.track import Track
from referee.video.frame import Frame
from referee.vision.face import Face, FoundFace, Mark
from tests.builders import track

WALL = Frame.from_rgb(0, np.full((720, 1280, 3), 120, np.uint8))


def face_at(x, y=200, width=50):
    points = np.tile([x, y, 0.0], (468, 1))
    points[[Mark.LEFT_CHEEK, Mark.RIGHT_CHEEK], 0] += -width / 2, width / 2
    return Face(points, presence=20)


def track_at(x, y=200, time=0.0):
    return Track(track(1000 * x), replace(WALL, time=time), FoundFace(face_at(x, y), time, 0.1))


def show(own, time, x, y=200, match=1.0):
    own.update(time, FoundFace(face_at(x, y), time, 0.1, match))
