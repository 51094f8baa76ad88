"""What the referee sees of Spoons in a photo or a clip."""

from collections.abc import Iterable

from referee.games.spoons.finder import CLEAR, Finder
from referee.games.spoons.layout import Layout
from referee.people.track import Place
from referee.rules.verdict import Signal
from referee.run.watcher import Lookout
from referee.video.frame import Frame
from referee.vision.faces import Face

Bowls = tuple[tuple[int, int], ...]


def spoons_in_photo(frame: Frame, faces: Iterable[Face]) -> Bowls:
    places = [Place(float(face.centre[0]), float(face.centre[1]), face.width) for face in faces]
    spoons = (
        Finder().find(frame, Layout(places, frame).window)
        if places
        else Finder().find_at_any_size(frame)
    )
    return _rounded(spoon.bowl for spoon in spoons if spoon.score >= CLEAR)


def takes_in_clip(
    frames: Iterable[Frame], lookout: Lookout
) -> tuple[Bowls, list[tuple[Signal, float]]]:
    """The first full pile, and each take with the time when the middle was found empty."""
    first: Bowls = ()
    takes: list[tuple[Signal, float]] = []
    armed: set[int] = set()

    def note_takes() -> None:
        if verdict := lookout.verdict():
            takes.extend((signal, verdict.decided_at) for signal in verdict.signals)
            armed.clear()

    for frame in frames:
        lookout.feed(frame)
        if lookout.seats and not armed:
            armed.update(seat.number for seat in lookout.seats)
            lookout.arm(set(armed), frame.time)
        note_takes()
        if lookout.pile and not takes and len(lookout.pile.bowls) > len(first):
            first = _rounded(lookout.pile.bowls)
    lookout.finish()
    note_takes()
    return first, takes


def _rounded(bowls: Iterable[Iterable[float]]) -> Bowls:
    return tuple(sorted((round(x), round(y)) for x, y in bowls))
