import numpy as np
import pytest

from referee.video.frame import Frame
from tests.video.clips import GREEN, SIZE, SKIN, looks_right, picture

FRAME = Frame.from_rgb(1.5, picture(5))


def test_rgb_survives_the_trip_with_odd_sides_trimmed():
    frame = Frame.from_rgb(0, picture(5, (129, 65)))
    assert (frame.width, frame.height, frame.nbytes) == (*SIZE, 128 * 64 * 3 // 2)
    assert looks_right(frame, tolerance=2)


def test_a_cut_is_that_part_of_the_picture():
    shift = np.array([[1.0, 0, 51], [0, 1, 21]])
    assert np.array_equal(FRAME.cut(shift, (30, 20)), FRAME.rgb()[21:41, 51:81])
    assert np.array_equal(FRAME.cut(shift, (30, 20), grey=True), FRAME.y[21:41, 51:81])


def test_a_cut_can_turn():
    quarter_turn = np.array([[0.0, -1, 127], [1, 0, 0]])
    assert np.array_equal(FRAME.cut(quarter_turn, (64, 128)), np.rot90(FRAME.rgb()))


@pytest.mark.parametrize(("left", "colour"), [(-500, SKIN), (500, GREEN)])
def test_beyond_the_frame_its_edge_is_repeated(left, colour):
    cut = FRAME.cut(np.array([[1.0, 0, left], [0, 1, -500]]), (8, 8))
    assert np.abs(cut.astype(int) - colour).max() <= 2


def test_shrinking_does_not_alias():
    stripes = np.zeros((64, 128, 3), np.uint8)
    stripes[:, ::2] = 255
    cut = Frame.from_rgb(0, stripes).cut(np.array([[4.0, 0, 16], [0, 4, 16]]), (8, 8))
    assert np.abs(cut.astype(int) - 128).max() < 8
