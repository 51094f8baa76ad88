"""A phone as a camera: batches of dated JPEGs in, late or out of turn, and frames out."""

import io
import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.video.clock import Clock
from referee.video.frame import Frame
from referee.video.limits import check_size
from referee.video.trouble import FROZEN_AFTER, Health, Trouble, TroubleKind

LARGEST = 1920, 1080
OLDEST, NEWEST = 2.0, 0.1  # seconds before and after its arrival, for a picture's time
TURN_WAIT = 0.3  # seconds for the batch that should have come first
CLOSEST = 1 / 70  # seconds between two pictures
_POLL = 0.05  # seconds


class Picture(NamedTuple):
    time: float  # by this computer's `perf_counter`, as the phone reckons it
    jpeg: bytes


class Batch(NamedTuple):
    after: float  # the time of the last picture that the phone sent before these
    error: float  # of its reckoning, in seconds either way
    pictures: Sequence[Picture]


class PhoneCamera:
    """It lasts all evening. Each game enters it, iterates it and stops it."""

    warnings: Sequence[str] = ()

    def __init__(self, name: str) -> None:
        self.name = name
        self.heard_at = -math.inf  # when a picture last came
        self._changed = threading.Condition()
        self._waiting: list[tuple[Batch, float]] = []  # and when each arrived
        self._last = Picture(-math.inf, b"")
        self._is_stopped = False
        self._health = Health(name)

    @property
    def rate(self) -> float:
        with self._changed:
            return self._health.rate

    @property
    def has_sent(self) -> bool:
        return self.heard_at > -math.inf

    @property
    def is_sending(self) -> bool:
        return perf_counter() - self.heard_at < FROZEN_AFTER

    def put(self, batch: Batch) -> None:
        """Raises RefereeError, keeping none of it, if it is not what a phone's page sends."""
        now = perf_counter()
        for picture in batch.pictures:
            if not now - OLDEST < picture.time < now + NEWEST + batch.error:
                raise RefereeError("Those pictures are too old, or their clock is wrong.")
            _opened(picture.jpeg)
        with self._changed:
            fresh = [pair for pair in self._waiting if pair[1] > now - OLDEST]
            self._waiting = sorted([*fresh, (batch, now)], key=lambda pair: pair[0].after)
            self.heard_at = now
            self._changed.notify_all()

    def __enter__(self) -> Self:
        with self._changed:
            self._is_stopped, self._waiting, self._health = False, [], Health(self.name)
            self._health.opened(perf_counter() - 2 * FROZEN_AFTER)  # it is running already
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._is_stopped = True

    def __iter__(self) -> Iterator[Frame | Trouble]:
        while not self._is_stopped:
            if batch := self._in_its_turn():
                yield from self._frames(batch)
            elif self._health.waited(perf_counter()):
                words = phrase(
                    "{name} has stopped sending. Wake it, and bring its page to the front.",
                    name=self.name,
                )
                yield Trouble(TroubleKind.FROZEN, words, self._last.time)

    def _in_its_turn(self) -> Batch | None:
        with self._changed:
            if self._waiting:
                batch, arrived = self._waiting[0]
                if batch.after <= self._last.time or perf_counter() > arrived + TURN_WAIT:
                    return self._waiting.pop(0)[0]
            self._changed.wait(_POLL)
        return None

    def _frames(self, batch: Batch) -> Iterator[Frame | Trouble]:
        for picture in batch.pictures:
            if picture.time < self._last.time + CLOSEST:
                continue
            # A hidden tab may send one picture again and again, which would be false evidence.
            is_repeat, self._last = picture.jpeg == self._last.jpeg, picture
            if not is_repeat and (frame := _decoded(picture, batch.error)):
                with self._changed:
                    news = self._health.saw(picture.time, perf_counter())
                yield from news
                yield frame
        self._last = self._last._replace(time=max(self._last.time, batch.pictures[-1].time))


def _opened(jpeg: bytes) -> Image.Image:
    """Only its header has been read."""
    try:
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
    except (OSError, ValueError, Image.DecompressionBombError):
        raise RefereeError("That is not a JPEG picture.") from None
    check_size("That picture", image.width, image.height, LARGEST)
    return image


def _decoded(picture: Picture, error: float) -> Frame | None:
    try:
        frame = Frame.from_rgb(picture.time, np.asarray(_opened(picture.jpeg).convert("RGB")))
    except OSError:  # it is damaged, and so is a gap
        return None
    return replace(frame, clock=Clock(error=error))
