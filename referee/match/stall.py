"""Notices when the pictures stop for a moment, which may be why a race could not be settled."""

from collections import deque

from referee.base.wording import phrase
from referee.rules.verdict import Verdict

STALL = 0.35  # seconds between two pictures; a whole reach for the nose fits in that


class Stall:
    def __init__(self) -> None:
        self._last: float | None = None
        self._gaps: deque[tuple[float, float]] = deque(maxlen=10)

    def see(self, time: float) -> None:
        if self._last is not None and time - self._last > STALL:
            self._gaps.append((self._last, time))
        self._last = time

    def excuse_for(self, verdict: Verdict) -> str | None:
        began = min(signal.at for signal in verdict.signals)
        seconds = sum(end - start for start, end in self._gaps if end >= began)
        if verdict.loser is not None or not seconds:
            return None
        return phrase("The picture stalled for {seconds:.1f} s during that race.", seconds=seconds)
