"""One trace from the real models for every test to share, and scripted ones."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest

from referee.games.gesture.holds import Onset
from referee.games.gesture.protocol import Reading
from referee.output.results import result_of
from referee.rules.games import Game
from referee.tuning.measuring import measure
from referee.tuning.trace import FaceTrace, Row, Trace
from referee.video.file import VideoFile

SAMPLE = Path(__file__).parents[2] / "sample_videos" / "pig_photo_finish.mp4"
SAMPLE_LOSER = 3


@cache
def sample_trace():
    with VideoFile(SAMPLE) as video:
        return measure(video, Game.PIG, lambda *_: None)


@pytest.fixture
def measurings(monkeypatch):
    """Has the cache take the shared trace for any video, and lists the videos measured."""
    videos = []

    def measure(video, *_):
        videos.append(video.path)
        return sample_trace()

    monkeypatch.setattr("referee.tuning.cache.measure", measure)
    return videos


def scripted(spells, seconds, rows=None, game=Game.PIG):
    """A list of (from, to, level) for each person. A level of None is out of sight."""
    looks = [tenth / 10 for tenth in range(int(seconds * 10))]
    resting = None if game is Game.PIG else 0.01

    def reading(time, own):
        for start, end, level in own:
            if start <= time < end:
                in_view = level is not None and game is not Game.PIG
                return Reading(time, level, in_view, None if level is None else Onset(start, 0.02))
        return Reading(time, resting, True)

    faces = np.full((len(looks), 19, 3), np.nan)
    people = [FaceTrace([reading(time, own) for time in looks], faces) for own in spells]
    rows = rows or [Row(1.5, tuple(range(len(people))))]
    return Trace(game, (64, 64), [*looks, seconds], [], looks, rows, people)


def race(*levels, at=3.0):
    """They signal from left to right, half a second apart."""
    return [[(at + place / 2, at + 4, level)] for place, level in enumerate(levels)]


def result(judged):
    return result_of(judged.roster)


def losers(judged):
    return list(map(judged.loser_seat, judged.verdicts))
