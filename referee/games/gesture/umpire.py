"""Which holds count in the round being played, and what the judge makes of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from referee.games.gesture.finish_order import UNSEEN_WAIT, Evidence, judge
from referee.games.gesture.holds import Hold, Holds
from referee.rules.games import MIN_PLAYERS
from referee.rules.verdict import Verdict

EXTRA_HOLD_FOR_THREE = 0.4  # seconds: with three players, one scratch could settle a round
FORGET_AFTER = 3.0  # a dropped signal was a scratch, unless the round settles this soon
BRIEF_TOUCH_DOUBT = 0.5  # a touch too brief to count, this near the end, still spares a player
STUCK_AFTER = 2.0  # how long into a round a signal may stay up before it is named
OVERLAP_SLACK = 0.15  # a signal is last seen up to one look before it is dropped


@dataclass(frozen=True)
class Umpire:
    """One round, among `seats`, from the moment `armed_at`."""

    seats: Collection[int]
    armed_at: float
    margin: float = 0.0

    def verdict(
        self, holds: Mapping[int, Holds], now: float, last_call: bool = False
    ) -> Verdict | None:
        # A signal left up from the last round is not a new one, and cannot be last either.
        racing = [seat for seat in self.seats if not self._left_up(holds[seat], now)]
        counted = self._counted({seat: holds[seat] for seat in racing}, now)
        if len(counted) < 2:
            return None
        last_start = max(hold.start for hold in counted.values())
        field = [
            self._evidence(seat, holds[seat], counted.get(seat), last_start) for seat in racing
        ]
        return judge(field, now, self.margin, last_call)

    def stuck(self, holds: Mapping[int, Holds], now: float) -> tuple[int, ...]:
        if now < self.armed_at + STUCK_AFTER:
            return ()
        return tuple(seat for seat in sorted(self.seats) if self._left_up(holds[seat], now))

    def _left_up(self, holds: Holds, now: float) -> bool:
        hold = holds.current
        if hold is None or hold.first_up >= self.armed_at:
            return False
        return now - hold.last_up < UNSEEN_WAIT / 2  # any longer, and we cannot say it is up

    def _counted(self, holds: Mapping[int, Holds], now: float) -> dict[int, Hold]:
        """Each seat's first hold that is a signal and not a forgotten scratch."""
        extra = EXTRA_HOLD_FOR_THREE if len(self.seats) <= MIN_PLAYERS else 0
        held = [
            (seat, hold)
            for seat, own in holds.items()
            for hold in own.recent
            if hold.first_up >= self.armed_at
            and hold.lasted(own.hold + extra)
            and hold.last_up >= now - FORGET_AFTER - UNSEEN_WAIT
        ]
        held.sort(key=lambda pair: (pair[1].start, pair[0]))
        held = [pair for pair in held if pair[1].last_up >= held[-1][1].start - FORGET_AFTER]
        while len(held) > 1 and _ended_before(held[0][1], held[1][1]):
            del held[0]
        return dict(reversed(held))

    def _evidence(
        self, seat: int, holds: Holds, counted: Hold | None, last_start: float
    ) -> Evidence:
        bare_at = tuple(holds.bare_at)
        if counted:
            signal = counted.signal(seat, self.armed_at)
            return Evidence(seat, signal, None, counted.was_hidden, bare_at, not counted.dropped)
        for hold in holds.recent:
            if hold.first_up >= self.armed_at and hold.last_up >= last_start - BRIEF_TOUCH_DOUBT:
                starting = hold.signal(seat, self.armed_at)
                return Evidence(seat, None, starting, hold.was_hidden, bare_at, not hold.dropped)
        return Evidence(seat, bare_at=bare_at)


def _ended_before(first: Hold, second: Hold) -> bool:
    return first.dropped and first.last_up + OVERLAP_SLACK < second.start
