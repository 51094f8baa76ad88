"""Replays through the real models, in which people move and pictures come as they come."""

import cv2
import numpy as np
import pytest

import referee
from tests.chairs import CHAIR_WIDTH, A, B, C, D, E, filmed, picture, race, wait

pytestmark = pytest.mark.slow

NAMES = ["Anna", "Bo", "Cy", "Di"]
ROW = [A, D, B, C]  # so Bo loses


def losers(result):
    names = {player.seat: player.name for player in result.players}
    return [names.get(played.loser, played.verdict) for played in result.rounds]


def chair_of(result, number, seat):
    (place,) = (place for place in result.rounds[number].places if place.seat == seat)
    return place.x // CHAIR_WIDTH


def test_names_and_seats_follow_people_into_a_second_file_and_a_dimmer_room(tmp_path):
    first = filmed(tmp_path / "1.mp4", wait(ROW, 1.5), race(ROW))
    moved = [None, None, C, B, A]  # Bo has left, and Di has the chair that was Cy's
    lamp = np.diag([0.8, 0.7, 0.55])
    second = filmed(
        tmp_path / "2.mp4", wait(moved, 2), race(moved), change=lambda rgb: cv2.transform(rgb, lamp)
    )
    result = referee.replay(first, then=[second], players=NAMES)
    assert (losers(result), result.winners, result.warnings) == (["Bo", "Di"], (1, 3), ())
    assert [chair_of(result, number, seat=4) for number in (0, 1)] == [3, 2]
    assert result.rounds[1].signals[0].at > result.rounds[0].decided_at + 2


def test_a_stranger_in_a_missing_players_chair_is_not_blamed_in_their_name(tmp_path):
    later = [A, E, B, C]
    video = filmed(tmp_path / "a.mp4", race(ROW), wait(later, 2.5), race(later), wait(later, 2))
    result = referee.replay(video, players=NAMES, lives=3)
    assert losers(result) == ["Bo", "unseen"]
    assert any("cannot tell whether one face is Bo" in warning for warning in result.warnings)


def test_someone_who_is_out_and_plays_on_is_reported(tmp_path):
    video = filmed(tmp_path / "a.mp4", race(ROW), wait(ROW, 2), race(ROW))
    (warning,) = referee.replay(video, players=NAMES).warnings
    assert "Bo is out, but signalled in round 2" in warning


def test_the_host_who_starts_the_camera_and_sits_down_last_is_named_last(tmp_path):
    def close_up(rgb):
        rgb[:, :400] = cv2.resize(picture([E], 0)[60:200, 33:167], (400, len(rgb)))
        return rgb

    others, row = [None, None, A, B, C], [None, None, A, B, C, E]
    opening = map(close_up, wait(others, 2))
    video = filmed(tmp_path / "a.mp4", opening, wait(others, 0.5), wait(row, 3), race(row))
    assert losers(referee.replay(video, players=NAMES)) == ["Di"]


def hooded(rgb):
    """The second person's head becomes a ball of hair."""
    return cv2.ellipse(rgb.copy(), ((CHAIR_WIDTH * 1.5, 135), (85, 115), 0), (50, 35, 30), -1)


@pytest.mark.parametrize(
    ("row", "change", "why"),
    [
        (ROW, hooded, "no face that I can find"),
        ([A, B, C, D], lambda rgb: rgb[:, : int(3.4 * CHAIR_WIDTH)], "edge"),
    ],
)
def test_nobody_is_blamed_past_a_player_whose_face_is_not_found(tmp_path, row, change, why):
    result = referee.replay(filmed(tmp_path / "a.mp4", race(row), change=change))
    assert (len(result.players), losers(result)) == (3, ["unseen"])
    assert why in result.warnings[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda rgb: np.rot90(rgb, 1),
        lambda rgb: np.rot90(rgb, 2),
        lambda rgb: cv2.resize(np.pad(rgb[:, :900], ((0, 86), (0, 0), (0, 0)), "edge"), (720, 540)),
        lambda rgb: cv2.transform(rgb, np.diag([0.55, 1.0, 0.45])),
    ],
    ids=["sideways", "upside down", "squeezed", "green"],
)
def test_a_picture_is_taken_as_it_comes(tmp_path, change):
    result = referee.replay(filmed(tmp_path / "a.mp4", race(ROW), change=change))
    assert (len(result.players), losers(result)) == (4, ["Player 2"])
    places = result.rounds[0].places
    assert places[3].x - places[0].x == pytest.approx(3 * CHAIR_WIDTH, rel=0.12)


def test_inspect_gives_one_path_for_each_person_across_a_cut(tmp_path):
    clip = filmed(tmp_path / "a.mp4", wait([A, B, C], 2), wait([None, C, A, None, B], 1.5))
    paths = [face["path"] for face in referee.inspect(clip).to_json()["faces"]]
    chairs = [[path[end]["x"] // CHAIR_WIDTH for end in (0, -1)] for path in paths]
    assert chairs == [[0, 2], [1, 4], [2, 1]]
    assert max(np.diff([point["at"] for point in paths[0]])) <= 0.5
