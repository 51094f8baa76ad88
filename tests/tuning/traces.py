"""One trace from the real models for every test to share, and scripted ones."""

from functools import cache
from pathlib import Path

import pytest

from referee.games.gesture.evidence import Evidence, to_chance
from referee.games.pig.reach import log_odds_at
from referee.output.results import result_of
from referee.people.sighting import Claim
from referee.rules.games import Game
from referee.tuning.measuring import measure
from referee.tuning.trace import FaceTrace, Reel, Row, Sitter, Trace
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

    def evidence(time, own):
        for start, end, level in own:
            if start <= time < end and level is None:
                return Evidence(time)
            if start <= time < end:
                chance = to_chance(log_odds_at(level)) if game is Game.PIG else level
                return Evidence(time, chance, 0 if game is Game.PIG else 1 - chance)
        return Evidence(time, 0.001, 0.999)

    people = [FaceTrace([evidence(time, own) for time in looks], looks) for own in spells]
    rows = rows or [seated(1.5, tuple(range(len(people))))]
    return Trace(game, (64, 64), [Reel([*looks, seconds], [])], looks, rows, people)


def race(*levels, at=3.0):
    """They signal from left to right, half a second apart."""
    return [[(at + place / 2, at + 4, level)] for place, level in enumerate(levels)]


def result(judged):
    return result_of(judged.roster)


def losers(judged):
    return list(map(judged.loser_seat, judged.verdicts))


def seated(time, people):
    return Row(time, tuple(Sitter(person, Claim.SEATED) for person in people))
