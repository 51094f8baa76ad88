from dataclasses import replace

import numpy as np
import pytest

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Reading
from referee.games.pig.approach import date_touch
from referee.games.pig.fingertip import nearest_fingertip
from referee.games.pig.gesture import Nose
from referee.games.pig.nose_cover import Cover, OwnNose
from referee.settings.thresholds import NoseSettings, Settings
from referee.video.frame import Frame
from referee.vision.models import models
from referee.vision.search import faces_in_photo
from tests.footage import ONSETS, SEATS, at, faces, frames


def states(rgb):
    frame = Frame.from_rgb(0, np.ascontiguousarray(rgb))
    found = faces_in_photo(models().faces, frame)
    return [Nose().state(Nose().glance(frame, face), Settings()) for face in found]


def face_at(seat, time):
    return models().faces.fit(at(time), faces()[seat].region)


def test_bare_noses_are_down():
    assert states(at(0.3).rgb()) == [State.DOWN] * len(SEATS)


@pytest.mark.parametrize("step", [1, -1], ids=["as filmed", "with the other hand"])
def test_touched_noses_are_up(step):
    assert states(at(3).rgb()[:, ::step]) == [State.UP] * len(SEATS)


def test_a_card_over_the_nose_is_neither():
    rgb, face = at(0).rgb(), faces()[1]
    (x, y), half = face.centre.astype(int), int(face.width / 3)
    rgb[y - 4 : y + 3 * half, x - half : x + half] = (40, 70, 160)
    assert Nose().state(Nose().glance(Frame.from_rgb(0, rgb), face), Settings()) is State.UNKNOWN


def test_a_hand_that_comes_in_from_above_is_not_ones_own():
    face = face_at(1, 3)
    assert nearest_fingertip(at(3), face).is_own
    upside_down = replace(face, points=2 * face.points[4] - face.points)
    assert not nearest_fingertip(at(3), upside_down).is_own


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("every", [1, 2], ids=["30 a second", "15 a second"])
def test_a_touch_is_dated_within_its_error(seat, every):
    onset = ONSETS[seat]
    kept = [frame for frame in frames()[::every] if onset - 0.35 < frame.time < onset + 0.25]
    dated = date_touch(kept, face_at(seat, kept[-1].time), onset + 0.05, can_wait=False)
    assert abs(dated.at - onset) <= dated.error < 0.045 * every


@pytest.mark.parametrize(
    ("level", "in_view", "state"),
    [
        (0.1, False, State.UP),
        (0.22, True, State.UNKNOWN),
        (0.4, True, State.DOWN),
        (None, True, State.DOWN),
        (None, False, State.UNKNOWN),  # a hand that was missed is no evidence
    ],
)
def test_only_a_bare_nose_with_no_finger_near_is_down(level, in_view, state):
    assert Nose().state(Reading(0, level, in_view), Settings()) is state


def test_a_touch_held_for_a_minute_never_becomes_that_persons_bare_nose():
    nose, face = OwnNose(), faces()[1]
    assert all(nose.is_bare(Cover(-6, -6), face) for _ in range(20))
    assert not any(nose.is_bare(Cover(0, 0), face) for _ in range(600))


def test_practice_widens_the_reach_only_for_someone_who_needs_it():
    def fitted(gap):
        return Nose().fit_to_practice([Reading(0, None, True), Reading(1, gap)], Settings())

    assert fitted(0.05) is None
    assert fitted(0.18).nose == NoseSettings(reach=0.25)
