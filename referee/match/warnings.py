"""Warnings about the table during play. None of them may give a signal away."""

from collections.abc import Iterator

from referee.games.gesture.umpire import STUCK_AFTER
from referee.match.events import Notice, Topic
from referee.match.plan import PileWatcher, Watcher
from referee.rules.cards import spoons_for
from referee.rules.games import MIN_PLAYERS
from referee.rules.match import Match

PILE_NAMED_AFTER = 2.5  # seconds; while the spoons are being put back, the count keeps changing
OUT_OF_SIGHT_AFTER = 5.0  # seconds; a look under the table or a long drink takes less
# An old signal that comes to light any later may really be a new one, which is a secret.
STUCK_NAMED_WITHIN = STUCK_AFTER + 1.0


class Reminders:
    """Says each thing once, when it starts to be true."""

    def __init__(self, watcher: Watcher, spoons: PileWatcher | None = None) -> None:
        self._spoons = spoons
        self._watcher = watcher
        self._newcomers = 0
        self.out_of_sight: frozenset[int] = frozenset()  # seats
        self.stuck: frozenset[int] = frozenset()
        self.pile_fault: str | None = None
        self._fault_since: tuple[str | None, float] = None, 0.0
        self._is_vouched_for = False

    def forget_round(self) -> None:
        self.out_of_sight = self.stuck = frozenset()

    def forget_pile(self, is_vouched_for: bool = False) -> None:
        self.pile_fault, self._fault_since = None, (None, 0.0)
        self._is_vouched_for = is_vouched_for

    def about_pile(self, match: Match, time: float) -> Iterator[Notice]:
        pile, players = self._spoons.pile if self._spoons else None, len(match.playing)
        if pile is None or players < MIN_PLAYERS:
            return
        fault = None if self._is_vouched_for and pile.bowls else pile.fault(spoons_for(players))
        if fault != self._fault_since[0]:
            self._fault_since = fault, time
        if fault is None:
            self.pile_fault = None
        elif fault != self.pile_fault and time - self._fault_since[1] >= PILE_NAMED_AFTER:
            self.pile_fault = fault
            yield Notice(time, Topic.SPOONS, fault)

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
