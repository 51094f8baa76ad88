"""What a replay must remember in order to draw on the video afterwards."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from referee.output.photo_finish import PhotoFinish
from referee.rules.match import Match
from referee.video.frame import Frame

if TYPE_CHECKING:
    from referee.run.watcher import Lookout

NOTE_EVERY = 0.2  # seconds; name tags glide from one note to the next


class Place(NamedTuple):
    time: float
    x: float
    y: float
    width: float


class Call(NamedTuple):
    match: Match  # just after the round
    finish: PhotoFinish


class MatchNotes:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.match: Match | None = None
        self._places: dict[int, list[Place]] = {}  # by player

    def see(self, frame: Frame, lookout: Lookout, match: Match) -> None:
        self.see_verdict(lookout, match)
        if self.calls:
            self.calls[-1].finish.follow(frame, lookout)
        for seat, player in zip(lookout.seats, match.seating, strict=False):
            places = [] if player is None else self._places.setdefault(player, [])
            if not places or frame.time >= places[-1].time + NOTE_EVERY:
                places.append(Place(frame.time, seat.x, seat.y, seat.width))

    def see_verdict(self, lookout: Lookout, match: Match) -> None:
        self.match = match
        if len(match.rounds) > len(self.calls) and (verdict := match.rounds[-1].verdict):
            self.calls.append(Call(match, PhotoFinish(verdict, lookout)))

    def see_out(self, frames: Iterable[Frame], lookout: Lookout, match: Match) -> None:
        """The match is won, but its last photo finish needs a little more."""
        for frame in frames:
            if self.calls[-1].finish.is_complete:
                return
            lookout.feed(frame)
            self.see(frame, lookout, match)

    def place(self, player: int, time: float) -> Place | None:
        places = self._places.get(player)
        if not places:
            return None
        index = bisect_right(places, time, key=lambda place: place.time)
        if index in (0, len(places)):
            return places[max(index - 1, 0)]
        before, after = places[index - 1], places[index]
        share = (time - before.time) / (after.time - before.time)
        return Place(*(a + (b - a) * share for a, b in zip(before, after, strict=True)))
