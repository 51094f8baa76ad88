from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.people.scenery import choose_players, is_squeezed_in
from referee.video.frame import Frame
from referee.vision.face import CLEAR
from referee.vision.face_models import Hit
from referee.vision.models import models
from referee.vision.search import gaps, new_faces, sweep
from tests.footage import SEATS, at, column, doctored, faces, frozen, head_of, paste, watch
from tests.people.detections import track_at

BLANK = Frame.from_rgb(2.0, np.full((720, 1280, 3), 120, np.uint8))


def places(seen):
    return [seat.x for seat in seen.seats]


def true_places():
    return pytest.approx([faces()[seat].centre[0] for seat in SEATS], abs=40)


def test_people_who_sit_perfectly_still_are_players():
    assert places(watch(frozen(at(0).rgb()))[0]) == true_places()


def test_thirteen_faces_of_thirty_pixels_are_found():
    room = np.full((1080, 1920, 3), at(0).rgb()[5, 640], np.uint8)
    for number in range(13):
        seat = SEATS[number % len(SEATS)]
        body = at(0).rgb()[:, column(seat)]
        scale = 30 / faces()[seat].width
        body = cv2.resize(body, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        paste(room, body, 20 + 144 * number, 500 - int(faces()[seat].centre[1] * scale))
    assert len(watch(frozen(room))[0].seats) == 13


@pytest.mark.parametrize("top", [10, 220], ids=["above the players", "level with them"])
def test_a_picture_on_the_wall_is_no_player(top):
    rgb = np.pad(at(0).rgb(), ((0, 0), (0, 240), (0, 0)), mode="edge")
    picture = np.pad(head_of(1, 0.9), ((8, 8), (8, 8), (0, 0)), constant_values=25)
    paste(rgb, picture, 1320, top)
    seen, _ = watch(frozen(rgb))
    assert places(seen) == true_places()


def test_someone_above_the_row_who_drifts_along_is_no_player():
    head, width = head_of(2), faces()[2].width

    def drift(rgb, time):
        rgb[:] = at(0).rgb()
        paste(rgb, head, 60 + int(0.8 * width * time), 0)

    assert places(watch(doctored(drift, seconds=2))[0]) == true_places()


def test_a_passer_by_is_no_player():
    head = head_of(2)
    video = doctored(lambda rgb, time: paste(rgb, head, 50 + int(260 * time), 30), seconds=3.2)
    seen, _ = watch(video)
    assert places(seen) == true_places()
    assert not seen.newcomers


def test_an_oversized_hit_does_not_hide_the_true_one():
    face = faces()[2]
    oversized = replace(face.region, size=3 * face.region.size)
    hits = [Hit(oversized, 0.9), Hit(face.region, 0.6)]
    [found] = new_faces(models().faces, at(0), hits, [])
    assert found.width == pytest.approx(face.width, rel=0.1)


def test_a_player_keeps_their_seat_through_seconds_out_of_sight():
    def hide(rgb, time):
        if 1.6 < time < 4.5:
            rgb[:, column(2)] = 90

    seen, _ = watch(doctored(hide, seconds=5.3))
    assert places(seen) == true_places()
    assert not seen.newcomers
    assert seen.seats[1].last_seen > 5


def test_someone_hidden_at_first_is_a_newcomer_and_takes_their_place_in_the_row():
    def hide(rgb, time):
        rgb[:] = at(0).rgb()
        if time < 1.7:
            rgb[:, column(2)] = 90

    seen, _ = watch(doctored(hide, seconds=7))
    assert len(seen.newcomers) == 1
    assert [seen.faces.index(face) + 1 for face in seen.seats] == [1, 3, 4]
    assert [face.x for face in seen.faces] == true_places()


def test_a_gap_in_the_row_and_each_end_get_a_look_of_their_own():
    known = [faces()[seat] for seat in (1, 2, 4)]
    between, left, right = gaps(known)
    assert between.centre == pytest.approx(faces()[3].centre, abs=known[0].width)
    assert left.x < known[0].centre[0] < known[-1].centre[0] < right.x


def test_a_picture_above_a_gap_does_not_fill_it():
    picture = replace(faces()[3], points=faces()[3].points - [0, 2 * faces()[3].width, 0])
    between, *_ = gaps([faces()[1], faces()[2], picture, faces()[4]])
    assert between.centre == pytest.approx(faces()[3].centre, abs=picture.width)


def test_a_player_who_lifts_a_magazine_as_seats_are_given_is_not_taken_for_a_picture():
    x, y, half = *map(int, faces()[2].centre), int(1.3 * faces()[2].width)

    def lift(rgb, time):
        rgb[:] = at(0).rgb()
        if time > 1.15:
            rgb[y - half : y + half, x - half : x + half] = 250

    assert places(watch(doctored(lift, seconds=2))[0]) == true_places()


def sitting(x, y, presence):
    glimpses = [
        SimpleNamespace(time=time, centre=np.array([x, y]), presence=presence, change=0.1)
        for time in (1.0, 1.5, 2.0)
    ]
    times = {"first_seen": 1.0, "last_seen": 2.0, "sure_at": 2.0}
    track = track_at(x, y)
    vars(track).update(width=40, glimpses=glimpses, **times)
    return track


@pytest.mark.parametrize(("row", "is_seated"), [(400, True), (520, False)])
def test_a_faint_face_may_sit_where_the_horseshoe_falls_away_but_not_on_the_table(row, is_seated):
    clear = [sitting(x, y, CLEAR + 0.1) for x, y in ((300, 330), (400, 260), (520, 240))]
    faint = sitting(200, row, CLEAR - 0.1)
    assert len(choose_players([*clear, faint], [], BLANK)) == 3 + is_seated


def test_two_hands_of_cards_do_not_vouch_for_each_other():
    clear = [sitting(x, 260, CLEAR + 0.1) for x in (200, 320, 440, 560)]
    cards = [sitting(x, 385, CLEAR - 0.1) for x in (225, 335)]
    assert len(choose_players(clear + cards, [], BLANK)) == 4


def test_a_faint_face_twice_the_size_of_the_rest_is_no_player():
    clear = [sitting(x, 260, CLEAR + 0.1) for x in (300, 400, 500)]
    cards = sitting(450, 330, CLEAR - 0.1)
    cards.width = 90
    assert len(choose_players([*clear, cards], [], BLANK)) == 3


@pytest.mark.parametrize(("drop", "is_seated"), [(60, True), (0, False)])
def test_someone_who_sat_and_then_lunged_is_a_player_but_not_if_they_walked_off(drop, is_seated):
    mover = sitting(400, 260, CLEAR + 0.1)
    mover.glimpses[1].time, mover.glimpses[2].centre = 1.4, np.array([490, 260 + drop])
    assert bool(choose_players([mover], [], BLANK)) == is_seated


@pytest.mark.parametrize(("sure_at", "is_seated"), [(2.0, True), (1.2, False)])
def test_a_tall_player_is_seated_but_not_the_wall_where_someone_went_by(sure_at, is_seated):
    row = [sitting(x, 260, CLEAR + 1) for x in (200, 350, 650)]
    tall = sitting(500, 215, CLEAR + 1)
    tall.sure_at = sure_at
    assert len(choose_players([*row, tall], [], BLANK)) == 3 + is_seated


def test_a_late_face_may_fill_a_gap_but_not_squeeze_in():
    row = [sitting(x, 260, CLEAR) for x in (200, 350, 500, 800)]
    lunge, missed = sitting(430, 300, CLEAR), sitting(650, 260, CLEAR)
    lunge.first_seen = missed.first_seen = 1.5
    assert [is_squeezed_in(t, [*row, t]) for t in (lunge, missed, row[1])] == [True, False, False]


@pytest.mark.parametrize("size", [(320, 240), (1280, 720), (1080, 1920), (2560, 1440)])
@pytest.mark.parametrize("number", [0, 1])
def test_every_spot_is_well_inside_a_tile_small_enough_for_a_small_face(size, number):
    tiles = [tile for tile in sweep(*size, number) if tile.size < 800]
    for spot in np.random.default_rng(0).uniform(20, np.subtract(size, 20), (200, 2)):
        assert any(np.abs(spot - tile.centre).max() <= tile.size / 2 - 20 for tile in tiles)
