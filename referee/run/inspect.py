"""What the referee sees in a photo or a clip, with no game being played."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from referee.games.gesture.holds import Hold, State
from referee.games.gesture.judge import Judge
from referee.games.gesture.observer import Scout
from referee.games.gesture.protocol import Gesture
from referee.games.kits import sign_for
from referee.rules.games import Game
from referee.run.spoons_inspection import Bowls, spoons_in_photo, takes_in_clip
from referee.run.watcher import Lookout
from referee.settings.thresholds import Settings
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.photo import is_photo, read_photo
from referee.vision.models import models
from referee.vision.search import faces_in_photo


@dataclass(frozen=True)
class Span:
    """When a signal was held, in seconds from the first frame."""

    start: float
    end: float


@dataclass(frozen=True)
class InspectedFace:
    """A photo's faces have `score` (0 to 1) and `signalling`. A clip's have `signals`."""

    seat: int
    width: int  # pixels
    score: float | None = None
    signalling: bool | None = None
    signals: tuple[Span, ...] | None = None

    def to_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {"seat": self.seat, "width": self.width}
        if self.signals is None:
            return report | {"score": self.score, "signalling": self.signalling}
        return report | {"signals": [{"from": s.start, "to": s.end} for s in self.signals]}


@dataclass(frozen=True)
class Inspection:
    """The faces in one file, left to right. In Spoons, the X and Y of each spoon's bowl too."""

    file: str
    faces: tuple[InspectedFace, ...]
    warnings: tuple[str, ...] = ()
    spoons: Bowls | None = None

    def to_json(self) -> dict[str, Any]:
        report = {"file": self.file, "faces": [face.to_json() for face in self.faces]}
        if self.spoons is None:
            return report
        return report | {"spoons": [{"x": x, "y": y} for x, y in self.spoons]}


def inspect_file(path: Path, game: Game, settings: Settings) -> Inspection:
    if game is Game.SPOONS:
        return _inspect_spoons(path, settings)
    sign = sign_for(game)
    if is_photo(path):
        return Inspection(str(path), _in_photo(read_photo(path), sign, settings))
    with VideoFile(path) as video:
        return Inspection(str(path), _in_clip(video, sign, settings), tuple(video.warnings))


def _inspect_spoons(path: Path, settings: Settings) -> Inspection:
    if is_photo(path):
        frame = read_photo(path)
        found = faces_in_photo(models().faces, frame)
        # A take is a movement, so no photo shows one.
        faces = [InspectedFace(n, round(face.width), 0.0, False) for n, face in enumerate(found, 1)]
        return Inspection(str(path), tuple(faces), spoons=spoons_in_photo(frame, found))
    with VideoFile(path) as video, Lookout(Game.SPOONS, settings) as lookout:
        spoons, takes = takes_in_clip(video, lookout)
        faces = []
        for seat in lookout.seats:
            own = (
                Span(round(take.at, 3), round(end, 3))
                for take, end in takes
                if take.seat == seat.number
            )
            faces.append(InspectedFace(seat.number, round(seat.width), signals=tuple(own)))
        return Inspection(str(path), tuple(faces), tuple(video.warnings), spoons)


def _in_photo(frame: Frame, sign: Gesture, settings: Settings) -> tuple[InspectedFace, ...]:
    faces = []
    for seat, face in enumerate(faces_in_photo(models().faces, frame), 1):
        reading, own = sign.glance(frame, face), settings.for_player(seat)
        score, signalling = round(sign.score(reading, own), 3), sign.state(reading, own) is State.UP
        faces.append(InspectedFace(seat, round(face.width), score, signalling))
    return tuple(faces)


def _in_clip(video: VideoFile, sign: Gesture, settings: Settings) -> tuple[InspectedFace, ...]:
    scout, judge = Scout(sign), Judge(sign, settings)
    held: dict[object, dict[float, Hold]] = {}

    def note_signals() -> None:
        for seat, reading in scout.take_readings():
            judge.see([(seat, reading)])
            hold = judge.holds(seat).current
            if hold and hold.lasted(sign.hold(settings)):
                held.setdefault(scout.crowd.seated[seat - 1], {})[hold.first_up] = hold

    for frame in video:
        if scout.feed(frame):
            if scout.crowd.newcomers:
                judge.renumber(scout.crowd.admit_newcomers(), ())
            note_signals()
    scout.finish()
    note_signals()
    return tuple(
        InspectedFace(
            seat, round(track.width), signals=tuple(map(_span, held.get(track, {}).values()))
        )
        for seat, track in enumerate(scout.crowd.seated, 1)
    )


def _span(hold: Hold) -> Span:
    return Span(round(hold.start, 3), round(hold.last_up, 3))
