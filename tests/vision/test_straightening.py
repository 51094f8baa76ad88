import cv2
import numpy as np
import pytest

from referee.video.correction import Correction
from referee.video.frame import Frame
from referee.vision.straightening import Straightener
from tests.footage import at


def corrections(*pictures):
    """What is done to each of these, three seconds apart."""
    straighten, found = Straightener(), []
    for number, rgb in enumerate(pictures):
        straighten(Frame.from_rgb(3.0 * number, np.ascontiguousarray(rgb)))
        found.append(straighten.correction)
    return found


@pytest.mark.parametrize(
    "change",
    [
        lambda rgb: rgb,
        lambda rgb: rgb[:, 160:1120],
        lambda rgb: cv2.transform(rgb, np.diag([0.9, 0.78, 0.6])),
        lambda rgb: np.dstack([rgb[..., 1]] * 3),
        np.zeros_like,
    ],
    ids=["ordinary", "truly 4:3", "lamplight", "black and white", "nobody"],
)
def test_a_picture_with_nothing_wrong_is_left_alone(change):
    assert corrections(change(at(0).rgb())) == [Correction()]


def test_a_phone_that_is_turned_over_in_play_is_followed():
    rgb = at(0).rgb()
    assert [each.quarters for each in corrections(rgb, np.rot90(rgb, 2), rgb)] == [0, 2, 0]


def test_a_cast_is_taken_out_only_for_as_long_as_it_lasts():
    green = cv2.transform(at(0).rgb(), np.diag([0.55, 1.0, 0.45]))
    first, second, third = corrections(green, green, at(0).rgb())
    assert (first.red, first.blue) == pytest.approx((1 / 0.55, 1 / 0.45), rel=0.2)
    assert (second, third) == (first, Correction())
