"""Each face in the live picture: where it is, what to fix, and a portrait for the scoreboard."""

from collections import Counter, deque
from dataclasses import dataclass, field

import numpy as np

from referee.match.engine import Pipeline
from referee.match.events import Phase
from referee.run.watcher import Lookout, Seat
from referee.video.frame import Frame
from referee.video.snapshots import square
from referee.web.play.view import View, data_url

SMALLEST = 28  # pixels; faces of 30 are refereed well, and their measured width wavers
DARKEST = 60  # of 255, for the brightest part of a face: its highlights, whatever the skin
MOST_TURNED = 0.75  # the sine of about 50 degrees, past which a hand hides behind the nose
GONE_AFTER = 1.0  # seconds
LOOK_EVERY = 0.2  # seconds
PORTRAIT_EVERY = 2.0  # seconds, during set-up
PORTRAIT_SPAN, PORTRAIT_PIXELS = 2.25, 240  # face widths; pixels
_LOOKS_KEPT = 9  # advice goes by most of these, so a glance at a neighbour is not nagged about


def advice_for(seat: Seat, frame: Frame) -> str | None:
    if frame.time - seat.last_seen > GONE_AFTER:
        return "hidden"
    if seat.width < SMALLEST:
        return "small"
    reach = seat.width * 0.4
    rows = slice(max(int(seat.y - reach), 0), max(int(seat.y + reach), 0))
    columns = slice(max(int(seat.x - reach), 0), max(int(seat.x + reach), 0))
    face = frame.y[rows, columns]
    if face.size and np.percentile(face, 95) < DARKEST:
        return "dark"
    return "turned" if abs(seat.turn) > MOST_TURNED else None


@dataclass
class _Spot:
    seat: Seat
    photo: str = ""
    advice: deque[str | None] = field(default_factory=lambda: deque(maxlen=_LOOKS_KEPT))


class Faces:
    def __init__(self) -> None:
        self.portraits: dict[int, str] = {}  # data URLs, by player
        self._taken: dict[int, tuple[int, float]] = {}  # in which seat, and when
        self._spots: list[_Spot] = []
        self._next_look = self._next_photos = 0.0

    def look(self, frame: Frame, lookout: Lookout) -> None:
        """Call while the live picture is showing."""
        seats = lookout.seats
        if len(seats) != len(self._spots):
            self._spots = [_Spot(seat) for seat in seats]
            self._next_look = self._next_photos = 0.0
        if frame.time < self._next_look:
            return
        self._next_look = frame.time + LOOK_EVERY
        for spot, seat in zip(self._spots, seats, strict=True):
            spot.seat = seat
            spot.advice.append(advice_for(seat, frame))
        if frame.time >= self._next_photos:
            self._next_photos = frame.time + PORTRAIT_EVERY
            for spot in self._spots:
                spot.photo = _portrait(frame, spot.seat)

    def take_portraits(self, frame: Frame, lookout: Lookout, pipeline: Pipeline) -> None:
        """After set-up, only for someone in a new seat: a later portrait could show a signal."""
        for seat, player in zip(lookout.seats, pipeline.match.seating, strict=False):
            if player is None:
                continue
            where, when = self._taken.get(player, (None, 0.0))
            is_due = pipeline.phase is Phase.SET_UP and frame.time >= when + PORTRAIT_EVERY
            if where != seat.number or (is_due and _is_posing(seat, frame, lookout)):
                self.portraits[player] = _portrait(frame, seat)
                self._taken[player] = seat.number, frame.time

    def view(self, frame: Frame, rate: float, pipeline: Pipeline) -> View:
        """Places are shares of the unmirrored picture."""
        faces = []
        for spot in self._spots:
            seat = spot.seat
            line = None if pipeline.phase is Phase.SEATING else pipeline.match.at_seat(seat.number)
            faces.append(
                {
                    "seat": seat.number,
                    "player": line.id if line else None,
                    "x": round(seat.x / frame.width, 3),
                    "y": round(seat.y / frame.height, 3),
                    "width": round(seat.width / frame.width, 3),
                    "advice": Counter(spot.advice).most_common(1)[0][0],
                    "photo": None if line else spot.photo,
                }
            )
        return {"width": frame.width, "height": frame.height, "rate": round(rate), "faces": faces}


def _is_posing(seat: Seat, frame: Frame, lookout: Lookout) -> bool:
    return advice_for(seat, frame) not in ("hidden", "turned") and not lookout.is_signalling(
        seat.number
    )


def _portrait(frame: Frame, seat: Seat) -> str:
    above = 0.12 * seat.width  # room for the hair
    side = PORTRAIT_SPAN * seat.width
    return data_url(square(frame, seat.x, seat.y - above, side, PORTRAIT_PIXELS))
