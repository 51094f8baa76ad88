"""The photo-finish sample as frames, and ways to doctor it."""

import json
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import cv2

from referee.games.protocols import Focus, Race
from referee.rules.games import Game
from referee.run.wiring import assemble
from referee.settings.thresholds import Settings
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.vision.models import models
from referee.vision.search import faces_in_photo

VIDEO = Path(__file__).parent.parent / "sample_videos" / "pig_photo_finish.mp4"
ROUND = json.loads(VIDEO.with_suffix(".json").read_text())["rounds"][0]
ONSETS = {signal["seat"]: signal["at"] for signal in ROUND["signals"]}
*_, RUNNER_UP, LOSER = ONSETS
SEATS = sorted(ONSETS)
RATE = 30


@cache
def frames():
    with VideoFile(VIDEO) as video:
        return list(video)


@cache
def faces():
    return dict(enumerate(faces_in_photo(models().faces, frames()[0]), 1))


def at(time):
    return frames()[min(max(round(time * RATE), 0), len(frames()) - 1)]


def column(seat):
    """The columns of the picture that show this player and no other."""
    x, width = faces()[seat].centre[0], faces()[seat].width
    return slice(int(x - 1.7 * width), int(x + 1.7 * width))


def doctored(change, seconds=None):
    """Frames of `change(rgb, time)`. Past the sample's end its last picture stays."""
    for number in range(round(seconds * RATE) if seconds else len(frames())):
        time = number / RATE
        rgb = at(time).rgb()
        changed = change(rgb, time)
        yield Frame.from_rgb(time, rgb if changed is None else changed)


def frozen(rgb, seconds=1.7):
    frame = Frame.from_rgb(0, rgb)
    return (replace(frame, time=number / 10) for number in range(round(seconds * 10)))


def head_of(seat, scale=1.0):
    """A picture of that player's head, with a little of the room round it."""
    (x, y), width = faces()[seat].centre.astype(int), int(faces()[seat].width)
    head = at(0).rgb()[y - int(1.2 * width) : y + int(1.1 * width), x - width : x + width]
    return cv2.resize(head, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def paste(rgb, picture, left, top):
    rgb[top : top + picture.shape[0], left : left + picture.shape[1]] = picture


def watch(video, backlog=0.0):
    """What was seen by the end, and the first verdict. Only the first faces found are seated."""
    (watcher, judge), row, verdict = assemble(Game.PIG, Settings()), (), None
    for frame in chain(video, [None]):
        race = Race(frozenset(range(1, len(row) + 1)), 0.0)
        focus = Focus(row, frozenset(row), race.start, playing=frozenset(row))
        seen = watcher.see(frame, focus, backlog) if frame else watcher.finish(focus)
        row = row or tuple(face.track for face in seen.faces)
        evidence = {person: seen.evidence.get(one, ()) for person, one in enumerate(row, 1)}
        judge.see(evidence, dict.fromkeys(evidence, Settings()))
        if seen.is_look:
            verdict = verdict or judge.decide(race, seen.time, last_call=frame is None)
    seats = [face for face in seen.faces if face.track in row]
    newcomers = [face for face in seen.faces if face.track not in row]
    return SimpleNamespace(faces=seen.faces, seats=seats, newcomers=newcomers), verdict
