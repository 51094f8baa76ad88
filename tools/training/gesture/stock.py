"""The real faces that a signal's examples are made from, sorted by what they show."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from numpy.random import Generator

from referee.vision.face import CLEAR as CLEAR_FACE
from tools.training.gesture.labels import CLEAR, HIDDEN, MAYBE_HIDDEN, SIGNAL, Label
from tools.training.heads import Head, Photo

_WELL_FITTED = 14  # the mesh's presence; under it, the landmarks are often far out


class RealFace(NamedTuple):
    head: Head
    label: Label

    @property
    def is_paintable(self) -> bool:
        return self.head.face.presence > _WELL_FITTED


class Stock(NamedTuple):
    plain: list[RealFace]
    signals: list[RealFace]
    hidden: list[RealFace]


def sort_photos(photos: Sequence[Photo], signal: str, corrections: Path) -> Stock:
    """`signal` is the manifest's label for this one."""
    stock, said = Stock([], [], []), tomllib.loads(corrections.read_text(encoding="utf-8"))
    for photo in photos:
        number, head = int(Path(photo.file).stem), photo.head
        if photo.label == signal or number in said["signal"]:
            stock.signals.append(RealFace(head, SIGNAL))
        elif number in said["hidden"]:
            stock.hidden.append(RealFace(head, HIDDEN))
        elif number not in said["unsure"]:
            may_be_missed = head.face.presence < CLEAR_FACE
            stock.plain.append(RealFace(head, Label(-1, MAYBE_HIDDEN) if may_be_missed else CLEAR))
    return stock


def pick(faces: Sequence[RealFace], rng: Generator) -> RealFace:
    return faces[rng.integers(len(faces))]
