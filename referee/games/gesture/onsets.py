"""When a signal began, as a distribution, and the chance that one person was last.

A frame's chances already weigh the frames near it, so they are read as points on one curve and
never multiplied. Where evidence is missing the onset could be anywhere, so there are two curves:
the chance that a signal had surely begun, and the chance that it surely had not.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.games.gesture.evidence import LONGEST_STEP, PLAINLY, Doubt, Evidence
from referee.vision.arrays import Floats
from referee.vision.face import BLINK

LASTING = 0.08  # seconds for which a face must be clear; a glimpse may be the model's slip
# A clear face proves nothing of any earlier than this: a hand could have come and gone.
PROOF_WINDOW = 0.6
REACH = 0.8  # seconds either side of a signal's first showing, within which it is dated
OUTSIDE = 0.01  # the chance that is left beyond each end of a stated interval
HIDDEN_AFTER = 0.6  # seconds; an onset known no better than this happened out of sight
BRISK = 0.25  # seconds from a clear face to a signal, within which it has not crept up
USUAL = 0.25  # a face's usual chance is the one that this share of its chances are under

_STEP = 0.005  # seconds
_AROUND = np.arange(-REACH, REACH, _STEP)


class Dates(NamedTuple):
    """The ends of an onset's interval, and within them the middle of each curve."""

    earliest: float
    early: float
    late: float
    latest: float

    @property
    def was_hidden(self) -> bool:
        return self.late - self.early > HIDDEN_AFTER


@dataclass(frozen=True, eq=False)
class Onset:
    evidence: Sequence[Evidence]  # from before the signal until it was plainly up
    shown_at: float  # when it first passed its owner's line
    last_down: float  # when its owner was last seen to be clear, however long before
    doubt: Doubt

    def begun(self, times: Floats) -> Floats:
        """Given that this is a signal, so a faint one is measured against its own strength."""
        known, chances, _ = _since(self.evidence, self.shown_at - LASTING)
        chances = _against_usual(chances, 0.5)
        so_far = chances[known < times[0]].max(initial=0)
        curve = np.maximum.accumulate(_filled(known, chances, times).clip(so_far))
        return _blurred(curve, self.doubt.seconds)

    @property
    def unnoticed(self) -> float:
        """Seconds for which it may have been up before there was any sign of it."""
        return self.doubt.creep * min(max(self.shown_at - self.last_down - BRISK, 0), REACH)

    @cached_property
    def dates(self) -> Dates:
        times = self.shown_at + _AROUND
        unproven = 1 - np.maximum.accumulate(not_yet(self.evidence, times, self.doubt)[::-1])[::-1]
        before = min(self.last_down, times[0])
        earliest, early = np.interp([OUTSIDE, 0.5], unproven, times, left=before)
        late, latest = np.interp([0.5, 1 - OUTSIDE], self.begun(times), times)
        return Dates(*map(float, (earliest - self.unnoticed, early, late, latest)))


def not_yet(evidence: Sequence[Evidence], times: Floats, doubt: Doubt) -> Floats:
    """For each of these evenly spaced times, the chance that no signal had begun."""
    known, signalling, chances = _since(evidence, times[0] - PROOF_WINDOW)
    if not (chances >= PLAINLY).any():
        return np.zeros(len(times))
    # Given that they were clear before, so a doubtful face is measured against its own rest.
    own = _against_usual(chances, PLAINLY).tolist()
    firsts = np.searchsorted(known, known - LASTING, side="right") - 1
    lasting = np.array([min(own[max(first, 0) : n + 1]) for n, first in enumerate(firsts)])
    lasting[(firsts < 0) | (known - known[firsts] > BLINK)] = 0
    span = round(PROOF_WINDOW / _STEP)
    wider = times[0] + _STEP * np.arange(-span, len(times) + span)

    def highest(values: Floats) -> Floats:
        return np.asarray(sliding_window_view(_filled(known, values, wider), span + 1).max(axis=1))

    # A faint signal flickers, so a moment when it may have shown outweighs a clear one just after.
    may_have_shown = highest(_flicker(signalling, chances, doubt))[:-span]
    return _blurred(np.minimum(highest(lasting)[span:], 1 - may_have_shown), doubt.seconds)


def chance_of_being_last(
    evidence: Sequence[Evidence], others: Mapping[Onset, float], margin: float
) -> float:
    """The least that it can be, by at least `margin` seconds, whatever happened unseen.

    Each of the `others` is taken to be later by its seconds, which its camera's clock may be out.
    """
    latest = max(others, key=lambda onset: onset.shown_at + others[onset])
    times = latest.shown_at + others[latest] + _AROUND
    all_begun = math.prod(onset.begun(times - slack) for onset, slack in others.items())
    return float(np.diff(all_begun, prepend=0) @ not_yet(evidence, times + margin, latest.doubt))


def flicker_since(evidence: Sequence[Evidence], start: float, doubt: Doubt) -> float:
    """The highest chance that a signal showed in a race, too faintly to count."""
    _, signalling, clear = _since(evidence, start)
    return float(_flicker(signalling, clear, doubt).max(initial=0))


def stir_between(evidence: Sequence[Evidence], start: float, end: float, doubt: Doubt) -> float:
    """By how much a face grew less clear than it had just been, if by more than a trifle."""
    times, _, clear = _since(evidence, start)
    clear = clear[times < end]
    dip = float((np.maximum.accumulate(clear) - clear).max(initial=0))
    return dip if dip > doubt.stir else 0.0


def _flicker(signalling: Floats, clear: Floats, doubt: Doubt) -> Floats:
    suspected = np.minimum(doubt.suspicion * signalling, 1 - clear)
    return np.asarray(np.maximum(signalling * (clear < PLAINLY), suspected))


def _since(evidence: Sequence[Evidence], start: float) -> Floats:
    """(3, n): the times, and the two chances at each."""
    lately = takewhile(lambda each: each.time >= start, reversed(evidence))
    return np.fromiter(chain.from_iterable(lately), float).reshape(-1, 3)[::-1].T


def _against_usual(chances: Floats, least: float) -> Floats:
    usual = np.sort(chances[chances >= least])
    return np.asarray(np.minimum(chances / usual[int(USUAL * len(usual))], 1))


def _filled(known: Floats, chances: Floats, times: Floats) -> Floats:
    """Straight lines between moments that follow closely, and nothing across a gap."""
    after = np.searchsorted(known, times)
    steps = np.diff(np.concatenate([[-np.inf], known, [np.inf]]))
    curve = np.interp(times, known, chances) * (steps[after] <= LONGEST_STEP)
    nearest = np.round((known - times[0]) / _STEP).astype(int)
    inside = (nearest >= 0) & (nearest < len(times))
    np.maximum.at(curve, nearest[inside], chances[inside])
    return np.asarray(curve)


def _blurred(curve: Floats, doubt: float) -> Floats:
    """By a Laplace distribution, as a model's slips have longer tails than a bell curve's."""
    reach = round(5 * doubt / _STEP)
    kernel = np.exp(-np.abs(np.arange(-reach, reach + 1)) * _STEP * math.sqrt(2) / doubt)
    padded = curve[np.arange(-reach, len(curve) + reach).clip(0, len(curve) - 1)]
    return np.convolve(padded, kernel / kernel.sum(), mode="valid")
