"""The spoons in the middle, as the host points them out and is told about them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from referee.base.errors import RefereeError
from referee.base.wording import counted

NONE_IN_VIEW = (
    "I cannot see any spoons in the middle. If they are there, the camera may be too low: raise"
    " it, and tilt it down."
)
_SMALLEST = 8  # pixels


@dataclass(frozen=True)
class Box:
    """Pixels of the unmirrored picture, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def check(self) -> None:
        sizes = self.width, self.height
        if not all(map(math.isfinite, (self.x, self.y, *sizes))) or min(self.x, self.y) < 0:
            raise RefereeError("The box round the spoons must start inside the picture.")
        if min(sizes) < _SMALLEST:
            raise RefereeError(
                f"The box round the spoons must be {_SMALLEST} pixels or more each way."
            )

    def check_within(self, width: int, height: int) -> None:
        self.check()
        if self.x + self.width / 2 > width or self.y + self.height / 2 > height:
            raise RefereeError(
                f"The box round the spoons is outside the picture, which is {width}x{height}."
            )


@dataclass(frozen=True)
class Pile:
    """The middle as last seen at rest. In a round it never shows that a spoon has gone."""

    box: Box | None = None  # None until spoons are found or pointed out
    bowls: tuple[tuple[float, float], ...] = ()
    is_hosts: bool = False  # whether the host drew the box
    is_too_low: bool = False  # the camera

    def fault(self, wanted: int) -> str | None:
        """What is wrong and what to do, when there should be that many spoons."""
        found = len(self.bowls)
        if self.is_too_low:
            return "The camera is too low to see the spoons well. Raise it, and tilt it down."
        if not found:
            return NONE_IN_VIEW
        if found == wanted:
            return None
        remedy = "Lay them apart." if found < wanted else "Put the rest away."
        spoons = counted(found, "spoon")
        return f"I can see {spoons} in the middle, and there should be {wanted}. {remedy}"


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
