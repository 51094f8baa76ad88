"""What can go wrong with a live picture, and noticing that it has."""

from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from statistics import median

from referee.base.errors import RefereeError
from referee.base.wording import phrase

FROZEN_AFTER = 2.0  # seconds without a new picture; Wi-Fi and autofocus stall for less
SLOW_RATE = 8.0  # frames a second; below this a whole reach for the nose fits between a few
RECOVERED_RATE = 11.0  # well above it, so that a camera on the line is not announced twice
_RATE_WINDOW = 3.0  # seconds
_FEWEST_STEPS = 5


class TroubleKind(StrEnum):
    BUSY = "busy"
    DENIED = "denied"
    FROZEN = "frozen"
    UNPLUGGED = "unplugged"
    SLOW = "slow"
    BACK = "back"


@dataclass(frozen=True)
class Trouble:
    """A change in the camera's state, told once. While it is SLOW, frames still come."""

    kind: TroubleKind
    message: str
    time: float  # of the last frame before it; for BACK, of the first frame after
    is_partial: bool = False  # other cameras go on, and this one's players are unseen

    @property
    def voids_round(self) -> bool:
        return self.kind is not TroubleKind.BACK and not self.is_partial


class CameraError(RefereeError):
    """A camera or stream that cannot be opened, or has stopped."""

    def __init__(self, kind: TroubleKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Health:
    """Follows a camera's state. `now` is the wall clock and `time` is a frame's, in seconds."""

    def __init__(
        self, name: str, frozen_after: float = FROZEN_AFTER, is_silent: bool = False
    ) -> None:
        self._is_silent = is_silent  # it only measures the rate
        self._name = name
        self._frozen_after = frozen_after
        self._state = TroubleKind.BACK
        self._times: deque[float] = deque()
        self._last_time = 0.0
        self._deadline: float | None = None

    @property
    def rate(self) -> float:
        """Frames a second of late; 0 until there are two."""
        if len(self._times) < 2:
            return 0.0
        return (len(self._times) - 1) / (self._times[-1] - self._times[0])

    def opened(self, now: float) -> None:
        self._deadline = now + 3 * self._frozen_after  # a first picture takes a while

    def waited(self, now: float) -> list[Trouble]:
        if self._deadline is None or now < self._deadline or self._is_down() or self._is_silent:
            return []
        return self.failed(
            TroubleKind.FROZEN,
            phrase(
                "The picture from {name} is frozen. Check its connection and lens cover.",
                name=self._name,
            ),
        )

    def failed(self, kind: TroubleKind, message: str) -> list[Trouble]:
        self._times.clear()
        return self._change(kind, message)

    def saw(self, time: float, now: float) -> list[Trouble]:
        """What to say ahead of a new picture."""
        news = self.waited(now)
        self._deadline, self._last_time = now + self._frozen_after, time
        self._times.append(time)
        while len(self._times) > _FEWEST_STEPS + 1 and self._times[1] <= time - _RATE_WINDOW:
            self._times.popleft()
        is_measured = len(self._times) > _FEWEST_STEPS and time - self._times[0] >= _RATE_WINDOW
        if self._is_down() or (is_measured and self.rate >= RECOVERED_RATE):
            news += self._change(
                TroubleKind.BACK, phrase("The picture from {name} is back.", name=self._name)
            )
        elif is_measured and self._usual_step() > 1 / SLOW_RATE:
            news += self._change(
                TroubleKind.SLOW,
                phrase(
                    "The picture from {name} is slow: {rate:.1f} frames a second, so more rounds"
                    " will be too close to call. Turn on more light and close other programs.",
                    name=self._name,
                    rate=self.rate,
                ),
            )
        return news

    def _usual_step(self) -> float:
        """The median, as one stall is not a slow camera."""
        return median(after - before for before, after in pairwise(self._times))

    def _is_down(self) -> bool:
        return self._state not in (TroubleKind.BACK, TroubleKind.SLOW)

    def _change(self, kind: TroubleKind, message: str) -> list[Trouble]:
        if kind is self._state or self._is_silent:
            return []
        self._state = kind
        return [Trouble(kind, message, self._last_time)]
