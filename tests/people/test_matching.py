"""Which face is whose, from plain detections and with no model."""

from dataclasses import replace

import pytest

from referee.people.crowd import Crowd
from referee.people.lunges import LungeGuard
from referee.people.scenery import stands_out
from referee.people.sighting import Claim
from tests.people.detections import WALL, face_at, show, track_at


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
        assert own.sighting(time, True).face is None
    show(own, 2.4, 220)
    assert own.sighting(2.4, True).face.centre[0] == 220


def test_someone_at_the_table_outlasts_being_hidden_and_a_passer_by_does_not():
    crowd = Crowd()
    crowd.tracks = [*map(track_at, (200, 400, 600)), walker := track_at(50, 60)]
    for tenth in range(1, 17):
        for own in crowd.tracks:
            show(own, tenth / 10, *((50 + 26 * tenth, 60) if own is walker else own.home))
        crowd.review(replace(WALL, time=tenth / 10))
    assert [own.claim for own in crowd.tracks] == [*[Claim.SEATED] * 3, Claim.PASSING]
    first, second, *_ = crowd.tracks
    first.is_kept = second.is_kept = True
    crowd.drop_stale(60, awaited=[first])
    assert crowd.tracks == [first]


def test_a_player_who_gets_up_and_walks_in_view_is_followed_all_the_way():
    own = track_at(200)
    own.is_kept = True
    for step in range(1, 21):
        x, y = 200 + 30 * step, max(200 - 20 * step, 60)
        assert own.wanted([]).owns(face_at(x, y))
        show(own, step / 10, x, y)
    assert own.unbroken_since == 0


def test_two_heads_that_overlap_must_each_be_known_again():
    crowd = Crowd()
    crowd.tracks = [track_at(x, time=1.0) for x in (200, 230, 600)]
    for own in crowd.tracks:
        own.is_kept, own.unbroken_since = True, 0.0
    crowd.note_meetings(1.0)
    assert [own.unbroken_since for own in crowd.tracks] == [1, 1, 0]


def test_two_faces_on_a_television_stand_out_and_a_tall_player_does_not():
    players = [track_at(x, y) for x, y in ((200, 320), (360, 310), (520, 265), (680, 320))]
    row = [*players, track_at(190, 200), track_at(300, 200)]
    assert [stands_out(own, row, 0.0) for own in row] == [False] * 4 + [True] * 2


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
