"""Everyone signals once, and earns a tick."""

from referee.match.engine import Engine
from referee.rules.verdict import PersonId

CHEER_FOR = 2.5  # seconds between the last tick and the deal


class Practice:
    def __init__(self) -> None:
        self.is_on = False
        self.ticked: set[PersonId] = set()
        self._all_ticked_at: float | None = None

    def newly_ticked(self, engine: Engine) -> set[PersonId]:
        fresh = set(engine.practising() if self.is_on else ()) - self.ticked
        self.ticked |= fresh
        if not self.is_on or engine.match.playing - self.ticked:
            self._all_ticked_at = None
        elif self._all_ticked_at is None:
            self._all_ticked_at = engine.time
        return fresh

    def is_done(self, engine: Engine) -> bool:
        return self._all_ticked_at is not None and engine.time >= self._all_ticked_at + CHEER_FOR
