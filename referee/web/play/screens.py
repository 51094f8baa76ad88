"""Which screen is up. It is kept here so that every tab shows the same one."""

import math
from dataclasses import dataclass

from referee.base.wording import joined
from referee.match.events import DealCalled, Event, MatchChanged, Notice, Phase, PhaseChanged, Topic
from referee.match.roster import Roster


@dataclass(frozen=True)
class Pace:
    """Seconds after which things move on without the host."""

    deal_time: float  # see `Plan.deal_time`
    first_deal: float  # its screen also says how to play
    verdict: float  # and any later deal's screen
    last_verdict: float  # before the winners


TABLE_PACE = Pace(deal_time=20, first_deal=math.inf, verdict=20, last_verdict=10)
FILE_PACE = Pace(deal_time=0, first_deal=5, verdict=6, last_verdict=4)

_BY_PHASE = {
    Phase.SEATING: "set_up",
    Phase.SET_UP: "set_up",
    Phase.WAITING: "paused",
    Phase.PAUSED: "paused",
    Phase.NO_PICTURE: "camera",
}


class Screens:
    def __init__(self, pace: Pace) -> None:
        self.trouble: str | None = None  # with the camera or the log
        self.was_void = False  # whether this deal replaces an abandoned one
        self.stall: str | None = None  # in the last round
        self._pace = pace
        self._showing: str | None = None
        self._until = 0.0
        self._troubles: dict[Topic, str] = {}

    def hear(self, event: Event, now: float) -> None:
        match event:
            case MatchChanged(before=Roster(before), roster=Roster(match)) if (
                match.rounds != before.rounds
            ):
                self.was_void, self.stall, self._showing = False, None, None
                if len(match.rounds) >= len(before.rounds):
                    stay = self._pace.last_verdict if match.is_over else self._pace.verdict
                    self._showing, self._until = "verdict", now + stay
            case DealCalled() if self._showing != "verdict" or now >= self._until:
                stay = self._pace.first_deal if event.number == 1 else self._pace.verdict
                self._showing, self._until = "deal", now + stay
            case PhaseChanged(phase=Phase.PAUSED | Phase.NO_PICTURE | Phase.SET_UP):
                self._showing = None
            case PhaseChanged(phase=Phase.CONFERRING) if now >= self._until:
                self._showing = None
            case Notice(topic=Topic.STALL):
                self.stall = event.message
            case Notice(topic=Topic.LOG_BACK):
                self._troubles.pop(Topic.LOG, None)
            case Notice(topic=Topic.ROUND_VOID):
                self.was_void = True
            case Notice(topic=Topic.CAMERA | Topic.LOG):
                self._troubles[event.topic] = event.message
            case Notice(topic=Topic.CAMERA_BACK):
                self._troubles.pop(Topic.CAMERA, None)
        self.trouble = joined(self._troubles.values()) or None

    def move_on(self) -> None:
        self._showing = None

    def current(self, phase: Phase, time: float, is_waiting: bool) -> str:
        """A ruling's result is shown whatever stops play, and stays while the host thinks."""
        showing = self._showing if time < self._until or phase is Phase.CONFERRING else None
        if showing == "verdict" and phase is not Phase.SET_UP:
            return showing
        if phase is Phase.OVER:
            return "end"
        return _BY_PHASE.get(phase) or showing or ("deal" if is_waiting else "play")
