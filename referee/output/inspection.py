"""What `inspect` returns. docs/formats.md describes the JSON."""

from dataclasses import asdict, dataclass
from typing import Any

Bowls = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Span:
    """When a signal was held, in seconds from the first frame."""

    start: float
    end: float


@dataclass(frozen=True)
class PathPoint:
    """Where someone's nose was, in pixels."""

    at: float
    x: int
    y: int


@dataclass(frozen=True)
class InspectedFace:
    """A photo's faces have `score` (0 to 1), `signalling` and `clear`. A clip's have the rest."""

    seat: int
    width: int  # pixels
    score: float | None = None
    signalling: bool | None = None
    signals: tuple[Span, ...] | None = None
    path: tuple[PathPoint, ...] | None = None  # while it is known who they are
    clear: bool | None = None  # positive evidence of no signal, which blame needs

    def to_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {"seat": self.seat, "width": self.width}
        if self.signals is None:
            return report | {
                "score": self.score,
                "signalling": self.signalling,
                "clear": self.clear,
            }
        signals = [{"from": span.start, "to": span.end} for span in self.signals]
        return report | {"signals": signals, "path": [asdict(point) for point in self.path or ()]}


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
