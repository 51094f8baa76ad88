"""A lookout that can also date a signal which came after the verdict."""

from referee.lookout import Lookout
from referee.rules.verdict import Signal


class TimingLookout(Lookout):
    def arrival(self, seat: int, not_before: float) -> Signal | None:
        """The signal that this seat is holding, if it began after that time.

        The verdict seldom waits for the loser, whose own moment belongs in the photo finish.
        """
        holds = self._judge.holds(seat)
        hold = holds.current
        if hold is None or hold.first_up < not_before or not hold.lasted(holds.hold):
            return None
        return hold.signal(seat, not_before)
