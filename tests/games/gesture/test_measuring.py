"""Both signals with their real models, on the first round of each sample, as filmed and spoilt."""

import json
from dataclasses import replace
from functools import cache
from itertools import takewhile
from types import SimpleNamespace

import pytest

from referee.base.bundled import sample_match
from referee.games.gesture.evidence import State
from referee.games.gesture.judge import GestureJudge
from referee.games.gesture.observer import GestureObserver
from referee.games.kits import gesture_for
from referee.games.protocols import Focus
from referee.people.track import Track
from referee.rules.games import Game
from referee.settings.thresholds import Settings
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.following import FaceFollower
from referee.vision.models import models
from referee.vision.search import faces_in_photo
from tests.builders import track

pytestmark = pytest.mark.parametrize("game", [Game.PIG, Game.TONGUE])


@cache
def sample(game):
    video = sample_match(game)
    truth = json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))
    onsets = {signal["seat"]: signal["at"] for signal in truth["rounds"][0]["signals"]}
    with VideoFile(video) as file:
        frames = list(takewhile(lambda frame: frame.time < max(onsets.values()) + 0.8, file))
    found = sorted(faces_in_photo(models().faces, frames[0]), key=lambda face: -face.width)
    row = sorted(found[: truth["players"]], key=lambda face: face.centre[0])
    seat = list(onsets)[1]
    return SimpleNamespace(frames=frames, faces=row, onsets=onsets, seat=seat, at=onsets[seat])


def measured(game, frames, seats):
    """Each seat's evidence."""
    recent, told = RecentFrames(1.0), {track(seat): [] for seat in seats}
    observer = GestureObserver(gesture_for(game), recent)
    followers = [FaceFollower(frames[0], sample(game).faces[seat - 1]) for seat in seats]
    tracks = [Track(who, frames[0], one.first) for who, one in zip(told, followers, strict=True)]
    for number, frame in enumerate(frames):
        recent.add(frame)
        if number % 3 == 0:
            for one, follower in zip(tracks, followers, strict=True):
                one.update(frame.time, follower.follow(frame, one.wanted([])))
            sightings = [one.sighting(frame.time, True) for one in tracks]
            for who, new in observer.observe(frame, sightings, Focus(tuple(told)), 1).items():
                told[who] += new
    return dict(zip(seats, told.values(), strict=True))


@cache
def as_filmed(game):
    return measured(game, sample(game).frames, list(sample(game).onsets))


def spoilt(game, change):
    """One player's evidence, from frames that `change` has replaced, or dropped with None."""
    clip = sample(game)
    frames = [change(frame) if abs(frame.time - clip.at) < 0.3 else frame for frame in clip.frames]
    return measured(game, list(filter(None, frames)), [clip.seat])[clip.seat]


def states(evidence, start=0, end=99):
    return {seen.state for seen in evidence if start < seen.time < end}


def dated(game, evidence):
    judge = GestureJudge(gesture_for(game), Settings())
    judge.see({1: evidence}, {1: Settings()})
    return judge.arrival(1, 0)


def test_each_signal_is_down_and_then_up_and_is_dated_within_its_error(game):
    for seat, at in sample(game).onsets.items():
        evidence = as_filmed(game)[seat]
        assert State.DOWN in states(evidence, at - 0.3, at)
        assert State.UP not in states(evidence, end=at - 0.1)
        assert states(evidence, start=at + 0.2) == {State.UP}
        signal = dated(game, evidence)
        assert abs(signal.at - at) <= signal.error < 0.2


def test_a_face_gets_the_same_evidence_in_any_company(game):
    seat = sample(game).seat
    alone = measured(game, sample(game).frames, [seat])[seat]
    assert alone == [pytest.approx(each, abs=1e-4) for each in as_filmed(game)[seat]]


def stuck(game):
    clip = sample(game)
    last = max((f for f in clip.frames if f.time <= clip.at - 0.3), key=lambda frame: frame.time)
    return lambda frame: replace(last, time=frame.time)


def behind_a_card(game):
    face = sample(game).faces[sample(game).seat - 1]
    (x, y), half = face.centre.astype(int), round(0.5 * face.width)

    def change(frame):
        rgb = frame.rgb()
        rgb[y - half // 4 : y + 2 * half, x - half : x + half] = (44, 70, 150)
        return Frame.from_rgb(frame.time, rgb)

    return change


@pytest.mark.parametrize("fault", [lambda _: lambda _: None, stuck, behind_a_card])
def test_frames_that_are_lost_or_stuck_or_hide_the_face_prove_nothing(game, fault):
    evidence, at = spoilt(game, fault(game)), sample(game).at
    assert State.DOWN not in states(evidence, start=at - 0.25)
    signal = dated(game, evidence)
    assert signal.earliest < at - 0.25
    assert signal.latest > at + 0.2
