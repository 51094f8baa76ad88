"""Whose each face is, from plain detections and made-up looks. No model is run."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.people.assignment import assign
from referee.people.likeness import KEPT, Gallery
from referee.people.recognition import Recognition
from referee.people.sighting import Claim
from referee.vision.appearance import Appearance
from tests.people.detections import show, track_at


def looks(head, shirt=None):
    """Two different numbers have nothing in common."""
    unit = np.eye(64, dtype=np.float32)
    return Appearance(unit[head], unit[head], unit[head if shirt is None else shirt])


class Room:
    """Seats everyone in the first picture. A picture is the looks of the face at each column."""

    def __init__(self, picture, longest_lunge=0.0):
        self.recognition, self.tracks, self.time = Recognition({}, longest_lunge), {}, 0.0
        self._before = picture
        self.see(picture)
        self.ids = [track.id for track in self.tracks.values()]
        self.recognition.keep_only(self.ids, list(self.tracks.values()))

    def see(self, picture, seconds=1.0, is_smooth=False):
        for _ in range(round(10 * seconds)):
            self.time += 0.1
            for x in picture.keys() - self.tracks.keys():
                self.tracks[x] = track_at(x, time=self.time)
            self.tracks = dict(sorted(self.tracks.items()))
            for x, track in self.tracks.items():
                match = float(is_smooth or picture.get(x) is self._before.get(x))
                if x in picture:
                    show(track, self.time, x, match=match)
                else:
                    track.update(self.time, None)
                track.claim, track.is_roaming = Claim.SEATED, False
                if track.needs_describing(self.time):
                    track.describe(self.time, picture[x])
            self._before = picture
            self.recognition.update(self.time, list(self.tracks.values()))
        return self

    @property
    def columns(self):
        """Where each person surely is."""
        seen = (self.recognition.sighting(who, self.time, True) for who in self.ids)
        return [round(each.x) if each.face else None for each in seen]


def row(*people):
    return {200 * chair: who for chair, who in enumerate(people, 1) if who is not None}


A, B, C, STRANGER = (looks(head, shirt=9) for head in range(4))  # all in the same shirt


@given(st.permutations(range(5)), st.sampled_from([0, 0.3, 5, 60]))
def test_people_are_known_in_any_chairs_after_any_gap(order, gap):
    everyone = [A, B, C, None, None]
    room = Room(row(A, B, C)).see({}, min(gap, 1))
    room.time += gap
    room.see(row(*(everyone[index] for index in order)), 1.5)
    assert room.columns == [200 * (order.index(person) + 1) for person in range(3)]


@pytest.mark.parametrize("gap", [0, 1, 10])
def test_an_equal_head_count_is_no_proof(gap):
    room = Room(row(A, B, C)).see(row(A, None, C), gap).see(row(A, STRANGER, C), 1.5)
    assert room.columns == [200, None, 600]
    face = room.recognition.as_newcomer(room.tracks[400], room.time, True)
    assert (face.may_be, face.is_stranger) == ({room.ids[1]}, True)


@pytest.mark.parametrize(("longest_lunge", "is_searched"), [(4.0, True), (0.0, False)])
def test_a_place_is_searched_afresh_while_its_player_is_expected_back_from_a_lunge(
    longest_lunge, is_searched
):
    room = Room(row(A, B, C), longest_lunge).see(row(A, B, C)).see(row(A, STRANGER, C), 1.5)
    assert room.columns == [200, None, 600]
    assert room.recognition.astray == [room.tracks[400]] * is_searched


def test_identical_twins_are_told_apart_while_one_stays_in_view():
    room = Room(row(A, A, C)).see(row(A, None, C), 20).see(row(A, None, C, A))
    assert room.columns == [200, 800, 600]


@pytest.mark.parametrize(("gap", "columns"), [(1, [200, 400, 600]), (30, [None, None, 600])])
def test_twins_who_both_vanish_are_known_by_their_chairs_only_for_a_moment(gap, columns):
    assert Room(row(A, A, C)).see(row(None, None, C), gap).see(row(A, A, C)).columns == columns


@pytest.mark.parametrize(("is_explained", "columns"), [(True, [400, 600]), (False, [None, None])])
def test_twins_are_followed_through_a_known_movement_of_the_camera_only(is_explained, columns):
    room = Room(row(A, A)).see({}, 0.6)
    if is_explained:
        room.recognition.move(np.array([[1.0, 0, 200], [0, 1, 0]]))
    else:
        room.recognition.forget_chairs()
    assert room.see(row(None, A, A)).columns == columns


def test_a_player_who_turns_and_looks_a_little_like_their_neighbour_is_still_themself():
    turned = replace(B, head=0.78 * A.head + 0.5 * B.head)
    assert Room(row(A, B, C)).see(row(A, turned, C), 3, is_smooth=True).columns == [200, 400, 600]


def test_two_faces_that_change_places_unnoticed_are_put_right_by_their_looks():
    assert Room(row(A, B, C)).see(row(B, A, C), 0.8, is_smooth=True).columns == [400, 200, 600]


def test_a_lookalike_is_not_named_for_good_while_a_track_clings_to_the_others_chair():
    twin = replace(A, head=0.93 * A.head + 0.37 * B.head)
    room = Room(row(A, twin, C)).see(row(None, twin, C), 1).see(row(None, twin, C, twin), 0.5)
    assert room.columns == [800, 400, 600]
    assert room.see(row(None, None, C, twin, A), 3).columns == [None, None, 600]


def test_a_mirror_image_does_not_stand_in_for_a_hidden_player():
    room = Room(row(A, B, C)).see(row(A, B, C, B), 2).see(row(A, None, C, B), 3)
    assert room.columns == [200, None, 600]


def test_taking_off_a_jumper_changes_nothing():
    room = Room(row(A, B, C)).see(row(A, None, C), 30).see(row(A, None, C, looks(1, shirt=8)))
    assert room.columns == [200, 800, 600]


@pytest.mark.parametrize(("gap", "claim"), [(3, Claim.SEATED), (9, Claim.GONE)])
def test_someone_hidden_keeps_their_place_for_a_while(gap, claim):
    room = Room(row(A, B, C)).see(row(A, None, C), gap)
    assert room.recognition.sighting(room.ids[1], room.time, True).claim is claim


def test_a_pair_leads_by_what_the_best_other_story_would_lose():
    assert assign(np.array([[9.0, 8], [-5, 2]])) == {(0, 0): 3, (1, 1): 2}
    assert assign(np.array([[-1.0]])) == assign(np.zeros((0, 3))) == {}


def test_a_gallery_stays_small_and_keeps_a_rare_pose():
    gallery = Gallery([looks(1)] * 3)
    for _ in range(3 * KEPT):
        gallery.add(looks(2))
    assert gallery.likenesses(looks(1)).min() > 0
    assert len(gallery) == KEPT
