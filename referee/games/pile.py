"""The spoons in the middle, as the host points them out and is told about them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from referee.base.errors import RefereeError
from referee.base.wording import counted, phrase

NONE_IN_VIEW = phrase(
    "I cannot see any spoons. Put them in the middle. If they are there, the"
    " camera may be too low: raise it, and tilt it down."
)
NOT_PUT_BACK = phrase("I cannot see any spoons. Put them back in the middle.")
NONE_IN_THE_BOX = phrase("I cannot see any spoons in your box. Put them there, or draw it again.")
MOST_CLICKS = 26
_SMALLEST = 8  # pixels

Spot = tuple[float, float]
Move = Callable[[Any], Any]  # takes a spot to another picture


@dataclass(frozen=True)
class Box:
    """Pixels of the unmirrored picture, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def scaled(self, by: float) -> "Box":
        return Box(*(by * each for each in astuple(self)))

    def moved(self, move: Move) -> "Box":
        x, y = map(float, move((self.x, self.y)))
        right, bottom = map(float, move((self.x + self.width, self.y + self.height)))
        return Box(x, y, right - x, bottom - y)

    def check(self) -> None:
        sizes = self.width, self.height
        if not all(map(math.isfinite, (self.x, self.y, *sizes))) or min(self.x, self.y) < 0:
            raise RefereeError(phrase("The box round the spoons must start inside the picture."))
        if min(sizes) < _SMALLEST:
            raise RefereeError(
                phrase(
                    "The box round the spoons must be {smallest} pixels or more each way.",
                    smallest=_SMALLEST,
                )
            )

    def is_within(self, width: int, height: int) -> bool:
        return self.x + self.width / 2 <= width and self.y + self.height / 2 <= height

    def check_within(self, width: int, height: int) -> None:
        self.check()
        if not self.is_within(width, height):
            raise RefereeError(
                phrase(
                    "The box round the spoons is outside the picture, which is {width}x{height}.",
                    width=width,
                    height=height,
                )
            )


@dataclass(frozen=True)
class Pile:
    """The middle as last seen at rest. In a round it never shows that a spoon has gone."""

    box: Box | None = None  # None until spoons are found or pointed out
    bowls: tuple[Spot, ...] = ()
    is_hosts: bool = False  # whether the host drew the box
    is_too_low: bool = False  # the camera
    lying: tuple[Spot, ...] = field(default=(), repr=False)  # anywhere on the table, so a secret

    def moved(self, move: Move) -> "Pile":
        def spots(own: Iterable[Spot]) -> tuple[Spot, ...]:
            return tuple((float(x), float(y)) for x, y in map(move, own))

        box = self.box and self.box.moved(move)
        return replace(self, box=box, bowls=spots(self.bowls), lying=spots(self.lying))

    def pointed_out(self, box: Box | None) -> "Pile":
        """As far as can be said before the next picture."""
        bowls = tuple(spot for spot in self.lying if box and box.holds(*spot))
        return Pile(box, bowls, box is not None, lying=self.lying)

    def fault(self, wanted: int) -> str | None:
        """What is wrong and what to do, when there should be that many spoons."""
        found = len(self.bowls)
        if self.box and not found:  # they have been seen there, or pointed out
            return NONE_IN_THE_BOX if self.is_hosts else NOT_PUT_BACK
        if self.is_too_low:
            return phrase(
                "The camera is too low to see the spoons well. Raise it, and tilt it down."
            )
        if not found:
            return NONE_IN_VIEW
        if found == wanted:
            return None
        remedy = (
            phrase("Lay them apart, or point them out.")
            if found < wanted
            else phrase("Put the rest away.")
        )
        spoons = counted(found, "spoon")
        return (
            phrase(
                "I can see {spoons} in the middle, and there should be {wanted}.",
                spoons=spoons,
                wanted=wanted,
            )
            + " "
            + remedy
        )


def box_from(given: str | Iterable[float]) -> Box:
    """From "X,Y,W,H" or those four numbers."""
    try:
        x, y, width, height = map(float, given.split(",") if isinstance(given, str) else given)
    except (TypeError, ValueError):
        raise RefereeError(
            f"The pile is four numbers, X,Y,W,H, in pixels, as in 500,480,280,120, not {given!r}."
        ) from None
    box = Box(x, y, width, height)
    box.check()
    return box
