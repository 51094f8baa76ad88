"""Searches for settings that agree with the user, with room to spare and near the defaults."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.match.plan import Plan
from referee.rules.verdict import Verdict
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, same_race
from referee.tuning.rejudging import Judgement, rejudge
from referee.tuning.resting_faces import RestingFaces
from referee.tuning.sliders import HOLD, MARGIN, PAUSE, SCALES, TIMING, Slider
from referee.tuning.trace import Trace

# Steps from the nearest value that disagrees. Beyond this, one video says little about the
# next, and the defaults, which suit many, say more.
AMPLE_ROOM = 5
MOST_STEPS = 60  # along one slider; only the pause is cut short, at 30 s
STRIDE = 3  # steps between trials of the lesser sliders, where nothing changes in between
OTHER_HOLDS = (0.15, 0.5, 0.8)  # seconds, tried with every threshold


@dataclass(frozen=True)
class Change:
    slider: Slider
    before: float
    after: float


class Upset(NamedTuple):
    """A round that the user did not dispute, and that other settings lose or give to another."""

    number: int
    before: Verdict
    after: Verdict | None


class _Misses(NamedTuple):
    corrections: int  # that are unmet
    rounds: int  # that are upset


@dataclass(frozen=True)
class Fit:
    settings: Settings  # the nearest miss, unless it `agrees`
    before: Judgement
    after: Judgement
    changes: list[Change]
    slider: Slider  # the one that was settled last
    span: tuple[float, float]  # its values that do as well

    @property
    def agrees(self) -> bool:
        return not self.after.unmet

    @property
    def upsets(self) -> list[Upset]:
        return _upsets(self.before, self.after)


@dataclass(frozen=True)
class _Choice:
    settings: Settings
    misses: _Misses
    room: int
    slider: Slider
    span: tuple[float, float]

    @property
    def fault(self) -> tuple[_Misses, int]:
        return self.misses, AMPLE_ROOM - self.room


def fit(trace: Trace, plan: Plan, corrections: Corrections) -> Fit:
    before = rejudge(trace, plan, corrections)
    if not corrections:
        raise RefereeError("There is nothing to fit to. Say who lost a round, or mark a signal.")
    before.check_seats(one.seat for one in corrections)
    threshold = SCALES[trace.game].threshold
    own = [replace(threshold, seat=seat, owner=before.given_name(seat)) for seat in before.players]
    best = _Search(trace, plan, corrections, own, before).best()
    after = rejudge(trace, replace(plan, settings=best.settings), corrections)
    has_own = [s for s in own if any(s.released(x) != x for x in (plan.settings, best.settings))]
    changes = [
        Change(slider, slider.value(plan.settings), slider.value(best.settings))
        for slider in (threshold, *TIMING, *has_own)
    ]
    changes = [change for change in changes if change.before != change.after]
    return Fit(best.settings, before, after, changes, best.slider, best.span)


def _upsets(before: Judgement, after: Judgement) -> list[Upset]:
    upsets = []
    for index, old in enumerate(before.verdicts):
        new = same_race(old, after.verdicts)
        is_kept = new is not None and before.loser_seat(old) in (None, after.loser_seat(new))
        if not is_kept and index not in before.rounds_of.values():
            upsets.append(Upset(index + 1, old, new))
    return upsets


class _Search:
    """Turns one slider at a time, and another only while that misses less."""

    def __init__(
        self,
        trace: Trace,
        plan: Plan,
        corrections: Corrections,
        own: list[Slider],
        before: Judgement,
    ) -> None:
        self._trace, self._plan, self._corrections = trace, plan, corrections
        self._threshold, self._own = SCALES[trace.game].threshold, own
        self._before, self._resting = before, RestingFaces(trace, before)
        self._tried: dict[str, _Misses] = {}

    def best(self) -> _Choice:
        current = self._along(self._plan.settings, self._threshold, stay=True)
        if not any(current.misses):
            return current
        best = self._best_of(self._first_tries())
        while any(best.misses):
            sliders = (self._threshold, *TIMING, *self._own)
            better = self._best_of((best.settings, slider) for slider in sliders)
            if better.misses >= best.misses:
                break
            best = better
        return best if best.misses < current.misses else current

    def _first_tries(self) -> Iterator[tuple[Settings, Slider]]:
        """The smallest departures first."""
        # The margin, the pause and players' own values are the family's choice, so they stay
        # unless they are in the way.
        kept = _at_defaults(self._plan.settings, self._threshold, HOLD)
        yield kept, self._threshold
        plain = _at_defaults(kept, MARGIN, PAUSE)
        for slider in self._own:
            plain = slider.released(plain)
        if plain != kept:
            yield plain, self._threshold
        for slider in (*TIMING, *self._own):
            yield kept, slider
        for hold in OTHER_HOLDS:
            yield HOLD.turned(plain, hold), self._threshold
        yield self._plan.settings, self._threshold

    def _best_of(self, tries: Iterator[tuple[Settings, Slider]]) -> _Choice:
        choices = []
        for settings, slider in tries:
            choices.append(self._along(settings, slider))
            if choices[-1].fault == ((0, 0), 0):
                break
        return min(choices, key=lambda choice: choice.fault)

    def _along(self, settings: Settings, slider: Slider, stay: bool = False) -> _Choice:
        """The best value of one slider: fewest misses, then most room, then least change.

        With `stay`, it is left where it is.
        """
        start = slider.value(settings)
        values = _values(slider, start)
        misses = self._scan(settings, slider, values)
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
        missed, lack, _, index, first, last = min(o for o in options if not (stay and o[2]))
        turned = settings if values[index] == start else slider.turned(settings, values[index])
        return _Choice(turned, missed, -lack, slider, (values[first], values[last]))

    def _scan(self, settings: Settings, slider: Slider, values: list[float]) -> list[_Misses]:
        def at(index: int) -> _Misses:
            return self._misses(slider.turned(settings, values[index]))

        stride, misses = 1 if slider == self._threshold else STRIDE, []
        for index in range(len(values)):
            below = index - index % stride
            above = min(below + stride, len(values) - 1)
            misses.append(at(below) if at(below) == at(above) else at(index))
        return misses

    def _misses(self, settings: Settings) -> _Misses:
        key = settings.model_dump_json()
        if key not in self._tried:
            self._tried[key] = self._count_misses(settings)
        return self._tried[key]

    def _count_misses(self, settings: Settings) -> _Misses:
        if not self._resting.is_kept_by(settings):
            return _Misses(len(self._corrections) + 1, 0)  # worse than agreeing with nothing
        judged = rejudge(self._trace, replace(self._plan, settings=settings), self._corrections)
        return _Misses(len(judged.unmet), len(_upsets(self._before, judged)))


def _values(slider: Slider, start: float) -> list[float]:
    low, high = slider.limits
    steps = range(min(round((high - low) / slider.step), MOST_STEPS) + 1)
    return sorted({start, *(round(low + step * slider.step, 3) for step in steps)})


def _at_defaults(settings: Settings, *sliders: Slider) -> Settings:
    for slider in sliders:
        settings = slider.turned(settings, slider.default)
    return settings
