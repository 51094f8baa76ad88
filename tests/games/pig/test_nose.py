from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.games.gesture.observer import read_faces
from referee.games.pig.fingertip import nearest_fingertip
from referee.games.pig.gesture import Nose
from referee.games.pig.hand_check import HandCheck
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.vision.face import Mark
from referee.vision.models import models
from referee.vision.search import faces_in_photo
from tests.footage import SEATS, at, faces

UP, DOWN, NEITHER = (True, False), (False, True), (False, False)


def readings(rgb, found=None):
    frame = Frame.from_rgb(0, np.ascontiguousarray(rgb))
    found = found or faces_in_photo(models().faces, frame)
    return [seen[1:] for seen in read_faces(Nose(), frame, found, [Settings()] * len(found)).faces]


def face_at(seat, time):
    return models().faces.fit(at(time), faces()[seat].region)


def test_bare_noses_are_down():
    assert readings(at(0.3).rgb()) == [DOWN] * len(SEATS)


@pytest.mark.parametrize("step", [1, -1], ids=["as filmed", "with the other hand"])
def test_touched_noses_are_up(step):
    assert readings(at(3).rgb()[:, ::step]) == [UP] * len(SEATS)


def test_a_card_over_the_nose_is_neither():
    rgb, face = at(0).rgb(), faces()[1]
    (x, y), half = face.centre.astype(int), int(face.width / 3)
    rgb[y - 4 : y + 3 * half, x - half : x + half] = (40, 70, 160)
    assert readings(rgb, [face]) == [NEITHER]


def test_a_painted_nose_is_still_bare():
    rgb = at(0).rgb()
    for face in faces().values():
        cv2.circle(rgb, face[Mark.NOSE_TIP].astype(int), int(face.width / 9), (210, 30, 40), -1)
    assert readings(rgb) == [DOWN] * len(SEATS)


def test_a_hand_that_comes_in_from_above_is_not_ones_own():
    face = face_at(1, 3)
    assert nearest_fingertip(at(3), face).is_own
    upside_down = replace(face, points=2 * face.points[4] - face.points)
    assert not nearest_fingertip(at(3), upside_down).is_own


def test_a_fingertip_settles_a_doubtful_touch():
    doubtful = -0.2, 0.01
    assert (
        HandCheck()(*doubtful, at(3), face_at(1, 3)) > 0 > HandCheck()(*doubtful, at(0), faces()[1])
    )


@pytest.mark.parametrize("reach", [0.01, 0.2, 0.5])
def test_a_fingertip_at_the_reach_is_on_the_line(reach):
    line = Nose().line(Settings(nose={"reach": reach}))
    assert Nose().level(line) == pytest.approx(reach, abs=0.011)
