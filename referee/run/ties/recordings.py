"""Ties recordings of one game together, by the cheapest and surest means that will do."""

from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile
from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.names import printable
from referee.base.wording import listed
from referee.games.protocols import LOOK_EVERY
from referee.people.ring import Ring
from referee.people.sighting import TrackId
from referee.people.tracker import FaceTracker
from referee.run.ties.light import LightWatch, by_light
from referee.run.ties.people import by_people
from referee.run.ties.sound import by_sound
from referee.run.ties.tie import Tie, Ties, chained
from referee.video.clock import Clock, Timing
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.sound import RATE, read_sound
from referee.video.stamp import read_stamp
from referee.vision.straightening import Straightener

FURTHEST_APART, SEARCHED = 70.0, 120.0  # seconds: between two starts, and from each
DRIFT = 50e-6  # seconds a second; a phone's crystal is good to about half of this
CLOSE_ENOUGH = 0.045  # seconds of error, at which no other means is tried
AUDIBLE = 0.002  # of full scale


def timings_of(paths: Sequence[Path]) -> list[Timing]:
    """Raises RefereeError unless every one of them can be put on the first one's clock."""
    for path in paths:
        VideoFile(path).close()  # so that a bad file is refused at once
    files, ties = dict(enumerate(paths, 1)), dict[tuple[int, int], Tie]()
    for means in (_by_sounds, _by_stamps, _by_lights, _by_movements):
        for pair, tie in means(files).items():
            ties[pair] = min(ties.get(pair, tie), tie, key=lambda each: each.error)
        timings = chained(list(files), ties, DRIFT)
        clocks = [timings[number](0.0) for number in files]
        if all(clock.anchor == 1 and clock.error <= CLOSE_ENOUGH for clock in clocks):
            break
    if loose := [files[clock.camera] for clock in clocks if clock.anchor != 1]:
        raise RefereeError(_why_not(paths[0], loose))
    return [timings[number] for number in files]


def _by_sounds(files: dict[int, Path]) -> Ties:
    sounds = {number: read_sound(path) for number, path in files.items()}
    found = {(a, b): by_sound(sounds[a], sounds[b]) for a, b in combinations(files, 2)}
    return {pair: tie for pair, tie in found.items() if tie}


def _by_stamps(files: dict[int, Path]) -> Ties:
    stamps = {number: stamp for number, path in files.items() if (stamp := read_stamp(path))}
    return {
        (a, b): Tie([theirs.start - ours.start], [0.0], ours.error, theirs.error)
        for (a, ours), (b, theirs) in combinations(stamps.items(), 2)
        if ours.evening == theirs.evening
    }


def _by_lights(files: dict[int, Path]) -> Ties:
    watches = {number: LightWatch() for number in files}
    for number, path in files.items():
        for frame in _opening(path, number):
            watches[number].see(frame, frame.time)
    pairs = combinations(files, 2)
    found = {(a, b): by_light(watches[a], watches[b], FURTHEST_APART) for a, b in pairs}
    return {pair: tie for pair, tie in found.items() if tie}


def _by_movements(files: dict[int, Path]) -> Ties:
    ring = Ring(SEARCHED)
    for number, path in files.items():
        tracker, straightened = FaceTracker(False, {}, in_ring=True), Straightener()
        clock, due = Clock(number, anchor=number, lag=FURTHEST_APART / 2), 0.0
        row: list[TrackId] = []
        for frame in _opening(path, number):
            if frame.time >= due:
                faces = tracker.update(straightened(frame), (), row)
                row, due = [s.track for s in faces if s.at_table], frame.time + 0.9 * LOOK_EVERY
                ring.see(frame.time, clock, faces, tracker.new_looks, frame.width)
    ring.compare()
    return by_people(ring, SEARCHED / 2)


def _opening(path: Path, camera: int) -> Iterator[Frame]:
    with VideoFile(path, camera) as video:
        yield from takewhile(lambda frame: frame.time < SEARCHED, video)


def _why_not(first: Path, loose: Sequence[Path]) -> str:
    names, name = listed(map(printable, loose)), printable(first)
    advice = "Next time, clap once when every camera is running."
    sounds = (read_sound(path)[: round(SEARCHED * RATE)] for path in (first, *loose))
    if all(len(sound) and sound.std() > AUDIBLE for sound in sounds):
        return (
            f"The sound of {names} does not match that of {name}, so they seem to be of different"
            f" games. If they are parts of one recording, use --then. {advice}"
        )
    return (
        f"Nothing ties the clock of {names} to that of {name}: they share no sound, change of"
        f" light or person. So I blame nobody. Check that they are of one game. {advice}"
    )
