"""The engine's states, and every move between them.

    Stopped --nothing in the way--> Dealing --time is up, or `dealt`--> Playing
       ^                               |                                   |
       +-------- `stopped`: a verdict, a ruling, a pause, a fault ---------+

Each move is a pure function, which returns the next state.
"""

import math
from dataclasses import dataclass, replace

from referee.match.events import Phase
from referee.match.plan import Plan

# What can stop play. When several things do, the first is the one that is shown.
STOPS = (
    *(Phase.OVER, Phase.NO_PICTURE, Phase.SEATING, Phase.SET_UP),
    *(Phase.PAUSED, Phase.WAITING, Phase.CONFERRING),
)
# These follow from the roster. The others last until they are `lifted`.
OBSTACLES = frozenset({Phase.OVER, Phase.SEATING, Phase.WAITING})


@dataclass(frozen=True)
class Stopped:
    """No round is on. With no reasons left, the next move is to a deal."""

    reasons: frozenset[Phase] = frozenset()
    is_opening: bool = False  # the first round may be under way before the faces are found

    @property
    def phase(self) -> Phase:
        return next((stop for stop in STOPS if stop in self.reasons), Phase.DEALING)


@dataclass(frozen=True)
class Dealing:
    start: float  # from when signals are watched
    until: float  # when the deal is taken to be done
    phase = Phase.DEALING


@dataclass(frozen=True)
class Playing:
    start: float
    phase = Phase.PLAYING


EngineState = Stopped | Dealing | Playing


def first(plan: Plan) -> Stopped:
    reasons = {Phase.SEATING, Phase.SET_UP} if plan.wait_for_start else {Phase.SEATING}
    return Stopped(frozenset(reasons), is_opening=True)


def stopped(state: EngineState, *reasons: Phase) -> Stopped:
    """Any round in progress is over."""
    state = state if isinstance(state, Stopped) else Stopped()
    return replace(state, reasons=state.reasons.union(reasons))


def lifted(state: EngineState, reason: Phase) -> EngineState:
    return replace(state, reasons=state.reasons - {reason}) if isinstance(state, Stopped) else state


def advanced(
    state: EngineState, obstacles: frozenset[Phase], now: float, plan: Plan, is_first: bool = False
) -> EngineState:
    """The moves that nobody has to ask for."""
    if isinstance(state, Stopped):
        if reasons := (state.reasons - OBSTACLES) | obstacles:
            # Live players wait when they are told to. Those in a recording cannot.
            return Stopped(
                reasons, state.is_opening and (plan.recording or Phase.SEATING in reasons)
            )
        start = 0.0 if state.is_opening else now + plan.settings.timing.pause
        state = Dealing(start, math.inf if is_first and plan.deal_time else now + plan.deal_time)
    if obstacles:
        return Stopped(obstacles)
    if isinstance(state, Dealing) and now >= max(state.start, state.until):
        return Playing(state.start)
    return state


def dealt(state: Dealing, now: float) -> Playing:
    return Playing(min(state.start, now))


def after_an_early_race(state: Dealing, now: float, plan: Plan) -> Dealing:
    return Dealing(now + plan.settings.timing.pause, state.until)
