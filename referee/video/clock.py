"""How one camera's times stand to those of the other cameras at the table."""

from collections.abc import Callable
from typing import NamedTuple

MOST_CAMERAS = 6


class Clock(NamedTuple):
    """Errors are in seconds either way, and are shared by all that the camera sees."""

    camera: int = 1  # or 0, for someone who has lately been judged by more than one clock
    shift: float = 0.0  # that has been added to the camera's own times
    error: float = 0.0  # against the cameras that it is tied to
    anchor: int = 1  # the first of those
    lag: float = 0.0  # the error that they all share, against any others

    def slack(self, other: "Clock") -> float:
        """By how much something that the two cameras both saw may be dated differently."""
        if self.camera == other.camera != 0:
            return 0.0
        return self.error + other.error + (self.lag + other.lag) * (self.anchor != other.anchor)

    def or_else(self, other: "Clock") -> "Clock":
        """One that is no better than either."""
        if self == other:
            return self
        if self.anchor != other.anchor:
            return Clock(0, self.shift, max(each.error + each.lag for each in (self, other)), 0)
        camera = self.camera if self.camera == other.camera else 0
        return self._replace(camera=camera, error=max(self.error, other.error))


ONE_CLOCK = Clock()  # of a camera that is alone
Timing = Callable[[float], Clock]  # a camera's clock, at a time of its own
