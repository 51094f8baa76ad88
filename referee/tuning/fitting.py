"""Searches for settings that agree with the user, with room to spare and near the defaults."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from referee.base.errors import RefereeError
from referee.match.plan import Plan
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections
from referee.tuning.rejudging import Judgement, rejudge
from referee.tuning.resting_faces import RestingFaces
from referee.tuning.sliders import HOLD, MARGIN, PAUSE, SCALES, TIMING, Slider, player_key
from referee.tuning.trace import Trace

# Steps from the nearest value that disagrees. Beyond this, one video says little about the
# next, and the defaults, which suit many, say more.
AMPLE_ROOM = 5
MOST_STEPS = 60  # along one knob; only the pause is cut short, at 30 s
STRIDE = 3  # steps between trials of the lesser knobs, where nothing changes in between
OTHER_HOLDS = (0.15, 0.5, 0.8)  # seconds, tried with every threshold


@dataclass(frozen=True)
class Change:
    knob: Slider
    before: float
    after: float


@dataclass(frozen=True)
class Fit:
    settings: Settings  # the nearest miss, unless it `agrees`
    before: Judgement
    after: Judgement
    changes: list[Change]
    knob: Slider  # the one that was settled last
    span: tuple[float, float]  # its values that do as well

    @property
    def agrees(self) -> bool:
        return not self.after.unmet


@dataclass(frozen=True)
class _Choice:
    settings: Settings
    misses: int
    room: int
    knob: Slider
    span: tuple[float, float]

    @property
    def merit(self) -> tuple[int, int]:
        return -self.misses, self.room


def fit(trace: Trace, plan: Plan, corrections: Corrections) -> Fit:
    before = rejudge(trace, plan, corrections)
    if not corrections:
        raise RefereeError("There is nothing to fit to. Say who lost a round, or mark a signal.")
    before.check_seats(one.seat for one in corrections)
    threshold = SCALES[trace.game].threshold
    own = [
        replace(threshold, player=player_key(plan.settings, seat, before.given_name(seat)))
        for seat in before.players
    ]
    best = _Search(trace, plan, corrections, own, RestingFaces(trace, before)).best()
    after = rejudge(trace, replace(plan, settings=best.settings), corrections)
    keys = {*plan.settings.players, *best.settings.players}
    changes = [
        Change(knob, knob.value(plan.settings), knob.value(best.settings))
        for knob in (threshold, *TIMING, *(knob for knob in own if knob.player in keys))
    ]
    changes = [change for change in changes if change.before != change.after]
    return Fit(best.settings, before, after, changes, best.knob, best.span)


class _Search:
    """Turns one knob at a time, and another only while that leaves fewer corrections unmet."""

    def __init__(
        self,
        trace: Trace,
        plan: Plan,
        corrections: Corrections,
        own: list[Slider],
        resting: RestingFaces,
    ) -> None:
        self._trace, self._plan, self._corrections = trace, plan, corrections
        self._threshold, self._own = SCALES[trace.game].threshold, own
        self._resting = resting
        self._tried: dict[str, int] = {}

    def best(self) -> _Choice:
        best = self._best_of(self._first_tries())
        while best.misses:
            knobs = (self._threshold, *TIMING, *self._own)
            better = self._best_of((best.settings, knob) for knob in knobs)
            if better.misses >= best.misses:
                break
            best = better
        return best

    def _first_tries(self) -> Iterator[tuple[Settings, Slider]]:
        """The smallest departures first."""
        # The margin, the pause and players' own values are the family's choice, so they stay
        # unless they are in the way.
        kept = _at_defaults(self._plan.settings, self._threshold, HOLD)
        yield kept, self._threshold
        plain = self._without_own_values(_at_defaults(kept, MARGIN, PAUSE))
        if plain != kept:
            yield plain, self._threshold
        for knob in (*TIMING, *self._own):
            yield kept, knob
        for hold in OTHER_HOLDS:
            yield HOLD.turned(plain, hold), self._threshold
        yield self._plan.settings, self._threshold

    def _without_own_values(self, settings: Settings) -> Settings:
        players = dict(settings.players)
        for knob in self._own:
            if knob.player is not None and knob.player in players:
                own = players.pop(knob.player).model_copy(update={knob.section: None})
                if own.model_dump(exclude_none=True):  # their value for another game
                    players[knob.player] = own
        return settings.model_copy(update={"players": players})

    def _best_of(self, tries: Iterator[tuple[Settings, Slider]]) -> _Choice:
        choices = []
        for settings, knob in tries:
            choices.append(self._along(settings, knob))
            if choices[-1].merit == (0, AMPLE_ROOM):
                break
        return max(choices, key=lambda choice: choice.merit)

    def _along(self, settings: Settings, knob: Slider) -> _Choice:
        """The best value of one knob: fewest misses, then most room, then least change."""
        start = knob.value(settings)
        values = _values(knob, start)
        misses = self._scan(settings, knob, values)
        options = []
        for missed, run in groupby(range(len(values)), key=misses.__getitem__):
            indexes = list(run)
            first, last = indexes[0], indexes[-1]
            for index in indexes:
                # The end of the allowed range is no cliff.
                below = index - first if first > 0 else AMPLE_ROOM
                above = last - index if last < len(values) - 1 else AMPLE_ROOM
                room = min(below, above, AMPLE_ROOM)
                options.append((missed, -room, abs(values[index] - start), index, first, last))
        missed, lack, _, index, first, last = min(options)
        turned = settings if values[index] == start else knob.turned(settings, values[index])
        return _Choice(turned, missed, -lack, knob, (values[first], values[last]))

    def _scan(self, settings: Settings, knob: Slider, values: list[float]) -> list[int]:
        def at(index: int) -> int:
            return self._misses(knob.turned(settings, values[index]))

        stride, misses = 1 if knob == self._threshold else STRIDE, []
        for index in range(len(values)):
            below = index - index % stride
            above = min(below + stride, len(values) - 1)
            misses.append(at(below) if at(below) == at(above) else at(index))
        return misses

    def _misses(self, settings: Settings) -> int:
        key = settings.model_dump_json()
        if key not in self._tried:
            self._tried[key] = self._count_misses(settings)
        return self._tried[key]

    def _count_misses(self, settings: Settings) -> int:
        if not self._resting.is_kept_by(settings):
            return len(self._corrections) + 1  # worse than agreeing with nothing
        plan = replace(self._plan, settings=settings)
        return len(rejudge(self._trace, plan, self._corrections).unmet)


def _values(knob: Slider, start: float) -> list[float]:
    low, high = knob.limits
    steps = range(min(round((high - low) / knob.step), MOST_STEPS) + 1)
    return sorted({start, *(round(low + step * knob.step, 3) for step in steps)})


def _at_defaults(settings: Settings, *knobs: Slider) -> Settings:
    for knob in knobs:
        settings = knob.turned(settings, knob.default)
    return settings
