"""Which faces in different cameras are one person, from plain sightings."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from referee.people.ring import Ring
from referee.people.sighting import Claim, Place, Sighting, TrackId
from referee.people.stretches import is_closed, stretches_of
from referee.run.ties.people import by_people
from referee.video.clock import Clock
from referee.vision.appearance import Appearance
from referee.vision.face import Face, Mark

AT_REST = np.zeros((468, 3))
AT_REST[[Mark.LEFT_CHEEK, Mark.RIGHT_CHEEK], 0] = -30, 30
AT_REST[[Mark.BROW, Mark.CHIN], 1] = -35, 35


def looks_of(who, same_shirts):
    """A and a are twins."""
    own = np.eye(26)[ord(who.lower()) - ord("a")]
    return Appearance(own, own, np.eye(26)[0] if same_shirts else own)


def head(who, time, camera):
    waves = np.random.default_rng(ord(who)).uniform((0.1, 0), (0.9, 7), (3, 4, 2))
    turn, nod, tilt = np.sin(2 * np.pi * waves[..., 0] * time + waves[..., 1]).sum(1) * 0.1
    return Face(Rotation.from_euler("zxy", (tilt / 3, nod, turn + 0.2 * camera)).apply(AT_REST), 20)


def watched(rows, same_shirts=False, late=0.0, lag=0.02, seconds=(0, 8), ring=None):
    """Each camera's row is a word, with a letter for each person. `late` is the second's clock."""
    ring = ring or Ring()
    for time in np.arange(*seconds, 0.1):
        for camera, row in enumerate(rows, 1):
            faces, looks = [], {}
            for x, who in enumerate(row):
                face, track = (
                    head(who, time - late * (camera == 2), camera),
                    TrackId(camera, ord(who)),
                )
                faces.append(Sighting(track, Place(200 * x + 100, 0, 60), face=face))
                looks[track] = looks_of(who, same_shirts)
            ring.see(time, Clock(camera, anchor=camera, lag=lag), faces, looks)
    ring.compare()
    return ring


def people(ring):
    each = ring.people(lambda *_: True)
    return " ".join("".join(chr(track.number) for track in own) for own in each)


@pytest.mark.parametrize("same_shirts", [False, True])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["ab", "cd", "ef"], "a b c d e f"),
        (["abc", "efa", "cde"], "aa b cc ee f d"),
        (["abcd", "cdef"], "a b cc dd e f"),
        (["abc", "b", "bcd"], "a bbb cc d"),
        (["abc", "Cde"], "a b c C d e"),
        (["", "ab"], "a b"),
    ],
)
def test_everyone_is_counted_once_camera_by_camera(rows, expected, same_shirts):
    assert people(watched(rows, same_shirts)) == expected


def one_face_each(heads, clothes, shared_movement, x=100):
    """How many people two faces that are so alike are taken for. The first is at x, of 1000."""

    def alike(likeness):
        return np.array([likeness, np.sqrt(1 - likeness**2)])

    ring, same = Ring(), alike(1)
    for time in np.arange(0, 8, 0.1):
        ours, other = (head(who, time, 1).points for who in "ab")
        theirs = AT_REST + np.tensordot(
            alike(shared_movement), [ours - AT_REST, other - AT_REST], 1
        )
        views = (ours, x, (same, same, same)), (theirs, 100, (alike(heads), same, alike(clothes)))
        for camera, (points, at, looks) in enumerate(views, 1):
            seen = Sighting(TrackId(camera, 1), Place(at, 0, 60), face=Face(points, 20))
            ring.see(time, Clock(camera), [seen], {seen.track: Appearance(*looks)}, 1000)
    ring.compare()
    return len(ring.people(lambda *_: True))


def test_a_face_at_the_edge_is_not_taken_for_anyone_who_has_its_shirt():
    assert one_face_each(heads=0.05, clothes=0.8, shared_movement=0.85, x=990) == 2
    assert one_face_each(heads=0.55, clothes=0.8, shared_movement=0.85, x=990) == 1


def test_two_who_look_round_together_are_not_one_person():
    assert one_face_each(heads=0.7, clothes=0.45, shared_movement=0.8) == 2
    assert one_face_each(heads=0.7, clothes=0.8, shared_movement=0.95) == 1


def test_two_people_with_seats_are_never_made_one():
    assert len(watched(["abc", "cde"]).people(lambda *_: False)) == 6


def test_someone_who_moves_to_another_camera_is_known_there():
    ring = watched(["abc", "de"])
    left = [replace(s, face=None, claim=Claim.GONE) for s in ring.rows[1]]
    watched(["abc", "dbe"], seconds=(20, 24), ring=ring)
    ring.see(24, ring.clocks[1], left, {})
    ring.compare()
    assert people(ring) == "a bb c d e"


@pytest.mark.parametrize("late", [-1.7, 0.33])
def test_a_person_whom_two_cameras_see_ties_their_clocks(late):
    [(cameras, tie)] = by_people(watched(["abc", "cde"], late=late, lag=1.5), 4.0).items()
    assert cameras == (1, 2)
    assert abs(tie.theirs[0] - tie.ours[0] - late) <= tie.error < 0.06


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["abc", "efa", "cde"], ["abcdef"]),
        (["cde", "abc"], ["abcde"]),
        (["ab", "cd"], ["ab", "cd"]),
    ],
)
def test_rows_that_share_someone_are_drawn_end_to_end(rows, expected):
    assert list(map("".join, stretches_of(rows))) == expected
    assert is_closed(rows) == (len(rows) == 3)
