import cv2
import numpy as np
import pytest

from referee.people.camera_motion import CameraMotion
from referee.video.frame import Frame
from tests.footage import at


def jolt_to(rgb):
    motion = CameraMotion()
    assert motion.since_last_look(at(0)) is None
    return motion.since_last_look(Frame.from_rgb(0.1, rgb))


def test_people_moving_and_a_lamp_dimming_are_no_jolt():
    assert jolt_to(cv2.convertScaleAbs(at(2.5).rgb(), alpha=0.7)) is None


@pytest.mark.parametrize(("zoom", "across"), [(1, 220), (1.4, -250), (0.8, 100)])
def test_a_nudge_or_a_zoom_is_measured(zoom, across):
    matrix = np.array([[zoom, 0, across], [0, zoom, -40.0]])
    found = jolt_to(cv2.warpAffine(at(0.1).rgb(), matrix, (1280, 720))).matrix
    middle = np.array([640, 360, 1])
    assert found @ middle == pytest.approx(matrix @ middle, abs=6)


def test_a_cut_to_another_picture_is_no_movement():
    blotches = np.random.default_rng(0).integers(0, 255, (9, 16, 3), np.uint8)
    assert jolt_to(cv2.resize(blotches, (1280, 720))).matrix is None


@pytest.mark.parametrize(("across", "is_in_place"), [(0, True), (12, False)])
def test_a_scramble_over_the_table_leaves_the_room_in_place(across, is_in_place):
    rgb = np.roll(at(0.1).rgb(), across, axis=1)
    rgb[450:] = 255 - rgb[450:]
    assert jolt_to(rgb).is_in_place is is_in_place
