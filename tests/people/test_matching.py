"""Which face is whose, from plain detections and with no model."""

from dataclasses import replace

import numpy as np
import pytest

from referee.people.crowd import Crowd
from referee.people.lunges import LungeGuard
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
    return Track(track(x), replace(WALL, time=time), FoundFace(face_at(x, y), time, 0.1))


def show(own, time, x, y=200):
    own.update(time, FoundFace(face_at(x, y), time, 0.1))


@pytest.mark.parametrize(
    ("face", "is_own"),
    [
        (face_at(215), True),
        (face_at(200, width=90), False),  # someone in front
        (face_at(270), False),  # nearer to the neighbour's chair
        (face_at(90), False),  # too far to have got there unseen
    ],
)
def test_a_track_takes_only_a_face_that_could_be_its_own(face, is_own):
    assert track_at(200).wanted([track_at(330).place]).owns(face) == is_own


def test_a_face_that_turns_up_is_trusted_only_once_it_has_stayed_put():
    own = track_at(200)
    own.update(0.1, None)
    for time, x in ((2.0, 160), (2.1, 190), (2.2, 220), (2.3, 220)):
        show(own, time, x)
        assert own.sighting(time, True, True).face is None
    show(own, 2.4, 220)
    assert own.sighting(2.4, True, True).face.centre[0] == 220


def test_someone_at_the_table_outlasts_being_hidden_and_a_passer_by_does_not():
    crowd = Crowd()
    crowd.tracks = [*map(track_at, (200, 400, 600)), walker := track_at(50, 60)]
    for tenth in range(1, 17):
        for own in crowd.tracks:
            show(own, tenth / 10, *((50 + 26 * tenth, 60) if own is walker else own.home))
        crowd.review(replace(WALL, time=tenth / 10))
    crowd.drop_stale(60)
    assert [own.id.number for own in crowd.tracks] == [200, 400, 600]


def test_a_lunge_neither_moves_a_place_nor_makes_one():
    row, guard = [track_at(x) for x in (200, 400, 600)], LungeGuard()
    over_the_table, twin, guest = track_at(500, 290), track_at(410, 205), track_at(760, 260)
    guard.hold_places(row, 0.0)
    assert guard.true_newcomers([twin, over_the_table, guest], row) == [guest]
    show(row[0], 0.5, 320, 280)
    guard.hold_places(row, 0.5)
    assert (row[0].home.tolist(), guard.true_newcomers([guest], row)) == ([200, 200], [])
    show(row[0], 7.0, 320, 280)
    guard.hold_places(row, 7.0)
    assert row[0].home == pytest.approx([204, 202.67], abs=0.01)
