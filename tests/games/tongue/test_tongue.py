"""The tongue signal with its real network, on the first round of the sample match."""

import json
from dataclasses import replace
from itertools import combinations, takewhile
from pathlib import Path

import numpy as np
import pytest

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Reading
from referee.games.tongue.gesture import Tongue
from referee.games.tongue.mouth import mouth_region
from referee.people.track import Track
from referee.settings.thresholds import Settings, TongueSettings
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.following import FaceFollower
from referee.vision.models import models
from referee.vision.search import faces_in_photo
from tests.builders import track

VIDEO = Path(__file__).parents[3] / "sample_videos" / "tongue_match.mp4"
TRUTH = json.loads(VIDEO.with_suffix(".json").read_text(encoding="utf-8"))
ONSETS = {signal["seat"]: signal["at"] for signal in TRUTH["rounds"][0]["signals"]}
FIRST = min(ONSETS, key=ONSETS.get)
SIGN, SETTINGS = Tongue(), Settings()


@pytest.fixture(scope="module")
def frames():
    start, end = min(ONSETS.values()) - 2, max(ONSETS.values()) + 0.7
    with VideoFile(VIDEO) as video:
        return [frame for frame in takewhile(lambda f: f.time < end, video) if frame.time > start]


def followed(face, frames):
    follower, faces = FaceFollower(frames[0], face), {}
    own = Track(track(1), frames[0], follower.first)
    for frame in frames:
        own.update(frame.time, follower.follow(frame, own.wanted([])))
        faces[frame.time] = own.sighting(frame.time, True, True).face
    return faces


@pytest.fixture(scope="module")
def looks(frames):
    """For each seat, its face in every third frame."""
    found = sorted(faces_in_photo(models().faces, frames[0]), key=lambda face: -face.width)
    players = sorted(found[: TRUTH["players"]], key=lambda face: face.centre[0])
    return {seat: followed(face, frames[::3]) for seat, face in enumerate(players, 1)}


def read(frames, faces):
    recent = RecentFrames()
    meter, readings = SIGN.meter(recent), []
    for frame in frames:
        recent.add(frame)
        if frame.time in faces:
            readings.append(meter.read(frame, faces[frame.time], False))
    return readings


def states(readings, start=0, end=99, settings=SETTINGS):
    return {SIGN.state(r, settings) for r in readings if start < r.time < end}


def onset(readings):
    return next(r.onset for r in readings if r.onset and SIGN.state(r, SETTINGS) is State.UP)


def behind_a_card(frame, face):
    rgb, region = frame.rgb().copy(), mouth_region(face)
    x, y, half = round(region.x), round(region.y), round(0.3 * face.width)
    rgb[y - half : y + 2 * half, x - half : x + half] = (44, 70, 150)
    return Frame.from_rgb(frame.time, rgb)


@pytest.fixture(scope="module")
def readings(frames, looks):
    return {seat: read(frames, looks[seat]) for seat in ONSETS}


@pytest.mark.parametrize("seat", ONSETS)
def test_a_tongue_is_down_and_then_up(readings, seat):
    before = states(readings[seat], end=ONSETS[seat] - 0.1)
    assert State.DOWN in before
    assert State.UP not in before
    assert State.UP in states(readings[seat], start=ONSETS[seat] + 0.3)
    assert State.DOWN not in states(readings[seat], start=ONSETS[seat] + SIGN.lag)


def test_onsets_are_near_the_truth_and_their_errors_never_prove_a_wrong_order(readings):
    onsets = {seat: onset(readings[seat]) for seat in ONSETS}
    for seat, at in ONSETS.items():
        assert abs(onsets[seat].at - at) < 0.08  # a slow tongue is dated late
        assert 0 < onsets[seat].error < 0.1
    for early, late in combinations(map(onsets.get, sorted(ONSETS, key=ONSETS.get)), 2):
        assert early.at - early.error < late.at + late.error


def test_lost_frames_widen_the_error(frames, looks, readings):
    kept = [frame for frame in frames if abs(frame.time - ONSETS[FIRST]) > 0.15]
    dated = onset(read(kept, looks[FIRST]))
    assert abs(dated.at - ONSETS[FIRST]) <= dated.error
    assert dated.error > 2 * onset(readings[FIRST]).error


def test_a_tongue_that_is_out_from_the_start_is_up_but_not_dated(frames, looks):
    late = read([frame for frame in frames if frame.time > ONSETS[FIRST] + 0.3], looks[FIRST])
    assert states(late) == {State.UP}
    assert not any(reading.onset for reading in late)


def test_a_tongue_that_came_out_behind_a_card_is_unseen_and_not_dated(frames, looks):
    at, faces = ONSETS[FIRST], looks[FIRST]
    face = next(face for time, face in faces.items() if time > at)
    hidden = [behind_a_card(f, face) if abs(f.time - at) < 0.4 else f for f in frames]
    seen = read(hidden, faces)
    assert states(seen, at - 0.4, at + 0.4) == {State.UNKNOWN}
    assert State.UP in states(seen, at + 0.4)
    assert not any(reading.onset for reading in seen)


def test_a_photo_needs_no_resting_mouth(frames, looks):
    photos = frames[::3][0], frames[::3][-1]
    glances = [SIGN.glance(frame, looks[FIRST][frame.time]) for frame in photos]
    assert [SIGN.state(glance, SETTINGS) for glance in glances] == [State.DOWN, State.UP]


def test_a_head_turned_far_away_proves_nothing(frames, looks):
    face = looks[FIRST][frames[0].time]
    depth = 2 * (face.points[:, 0] - face.centre[0])
    turned = replace(face, points=np.column_stack([face.points[:, :2], depth]))
    assert not SIGN.glance(frames[0], turned).in_view


def test_the_highest_threshold_misses_tongues_but_blames_nobody(readings):
    strict = Settings(tongue=TongueSettings(threshold=0.999))
    for seat, at in ONSETS.items():
        assert states(readings[seat], start=at + SIGN.lag, settings=strict) == {State.UNKNOWN}


def test_practice_finds_a_threshold_for_a_tongue_that_was_missed(readings):
    strict = Settings(tongue=TongueSettings(threshold=0.999))
    fitted = Settings(tongue=SIGN.fit_to_practice(readings[FIRST], strict).tongue)
    assert State.UP in states(readings[FIRST], start=ONSETS[FIRST], settings=fitted)
    assert State.UP not in states(readings[FIRST], end=ONSETS[FIRST], settings=fitted)


@pytest.mark.parametrize(
    ("level", "in_view", "state"),
    [
        (0.9, True, State.UP),
        (0.9, False, State.UP),
        (0.25, True, State.UNKNOWN),
        (0.03, True, State.DOWN),
        (0.03, False, State.UNKNOWN),
        (None, False, State.UNKNOWN),
    ],
)
def test_down_needs_a_mouth_in_view_and_a_low_score(level, in_view, state):
    assert SIGN.state(Reading(0, level, in_view), SETTINGS) is state
