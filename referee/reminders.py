"""Warnings about the table during play. None of them may give a signal away."""

from collections.abc import Iterator

from referee.events import Notice, Topic
from referee.plan import Watcher
from referee.rules.match import Match
from referee.rules.umpire import STUCK_AFTER

OUT_OF_SIGHT_AFTER = 5.0  # seconds; a look under the table or a long drink takes less
# An old signal that comes to light any later may really be a new one, which is a secret.
STUCK_NAMED_WITHIN = STUCK_AFTER + 1.0


class Reminders:
    """Says each thing once, when it starts to be true."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._newcomers = 0
        self.out_of_sight: frozenset[int] = frozenset()  # seats
        self.stuck: frozenset[int] = frozenset()

    def forget_round(self) -> None:
        self.out_of_sight = self.stuck = frozenset()

    def about_onlookers(self, time: float) -> Iterator[Notice]:
        before, self._newcomers = self._newcomers, len(self._watcher.newcomers)
        if self._newcomers > before:
            yield Notice(time, Topic.ONLOOKER, "Someone new has sat down, and is only watching.")

    def about_round(self, match: Match, time: float, began: float) -> Iterator[Notice]:
        names = {line.seat: line.name for line in match.playing}
        hidden = frozenset(
            seat.number
            for seat in self._watcher.seats
            if seat.number in names
            and time - max(seat.last_seen, began) >= OUT_OF_SIGHT_AFTER
            and (seat.number in self.out_of_sight or not self._hidden_by_signal(seat.number))
        )
        stuck = frozenset(self._watcher.stuck())
        if time - began > STUCK_NAMED_WITHIN:
            stuck &= self.stuck
        for seats, topic, message in (
            (hidden - self.out_of_sight, Topic.OUT_OF_SIGHT, "I cannot see {}."),
            (self.out_of_sight - hidden, Topic.BACK_IN_SIGHT, "I can see {} again."),
            (
                stuck - self.stuck,
                Topic.STUCK,
                "{} is still signalling from before, which does not count.",
            ),
        ):
            for seat in sorted(seats):
                yield Notice(time, topic, message.format(names[seat]), (seat,))
        self.out_of_sight, self.stuck = hidden, stuck

    def _hidden_by_signal(self, seat: int) -> bool:
        # The signalling hand may be what hides the face, and a warning would point at it.
        return self._watcher.is_signalling(seat)
