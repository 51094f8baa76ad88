"""The people of the sample match, cut out and put in whichever chairs a test says."""

import json
from functools import cache
from itertools import islice

import numpy as np

from referee.base.bundled import sample_match
from referee.video.file import VideoFile
from referee.video.writer import VideoWriter
from referee.vision.models import models
from referee.vision.search import faces_in_photo

RATE = 10
CHAIRS, CHAIR_WIDTH, HEIGHT = 6, 200, 420

_ROUND = json.loads(sample_match("pig").with_suffix(".json").read_text())["rounds"][0]
_ONSETS = {signal["seat"]: signal["at"] for signal in _ROUND["signals"]}
# The sample's five people, in the order in which they signal. So of any of them, the last loses.
A, B, C, D, E = _ONSETS
APART = 0.4  # seconds: each one's pictures are shifted in time to make it so
_CALM_UNTIL, _OVER_BY = round(RATE * (_ONSETS[A] - 1.0)), round(RATE * (_ONSETS[A] + 2.3))


@cache
def _people():
    """Each person's pictures, from the start to the end of the first round."""
    with VideoFile(sample_match("pig")) as video:
        frames = list(islice(video, 0, _OVER_BY * 30 // RATE, 30 // RATE))
    pictures = np.array([frame.rgb() for frame in frames])
    people = {None: np.full((len(frames), HEIGHT, CHAIR_WIDTH, 3), (150, 160, 155), np.uint8)}
    for seat, face in enumerate(faces_in_photo(models().faces, frames[0]), 1):
        left, top = int(face.centre[0]) - CHAIR_WIDTH // 2, max(int(face.centre[1]) - 140, 0)
        delay = _ONSETS[A] + APART * list(_ONSETS).index(seat) - _ONSETS[seat]
        numbers = (np.arange(len(frames)) - round(RATE * delay)).clip(0, len(frames) - 1)
        people[seat] = pictures[numbers, top : top + HEIGHT, left : left + CHAIR_WIDTH]
    return people


def picture(row, number):
    """`row` has who is in each chair from the left, with None for an empty one."""
    row = [*row, *[None] * (CHAIRS - len(row))]
    return np.hstack([_people()[who][number] for who in row])


def calm(number):
    """The number of a picture from just before the race, going to and fro."""
    return _CALM_UNTIL - abs(number % 12 - 6)


RACE = range(_CALM_UNTIL, _OVER_BY)


def wait(row, seconds):
    return [picture(row, calm(number)) for number in range(round(seconds * RATE))]


def race(row):
    return [picture(row, number) for number in RACE]


def filmed(path, *scenes, change=lambda rgb: rgb):
    with VideoWriter(path) as writer:
        for number, rgb in enumerate(rgb for scene in scenes for rgb in scene):
            writer.write(number / RATE, np.ascontiguousarray(change(rgb)))
    return path
