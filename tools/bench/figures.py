"""Sums up scored rounds, whole or split by what might make them hard."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from tools.bench.scoring import Outcome, RoundScore
from tools.scenes.lighting import LIGHTS
from tools.scenes.people import SKIN_TONES


@dataclass(frozen=True)
class Figures:
    """Times are milliseconds, or None where there was nothing to time."""

    rounds: int
    outcomes: Counter[Outcome]
    bias: float | None  # the median of the signed timing errors
    error_p90: float | None
    spread_p90: float | None  # of each error less its round's median: what can change an order
    covered: float | None  # the share of onsets within their stated error of the truth
    delay_median: float | None
    delay_worst: float | None


def _percentile(seconds: Sequence[float], rank: float) -> float | None:
    return round(1000 * float(np.percentile(seconds, rank)), 1) if seconds else None


def sum_up(scores: Sequence[RoundScore]) -> Figures:
    timings = [timing for score in scores for timing in score.timings]
    spread = [
        abs(timing.off - median(other.off for other in score.timings))
        for score in scores
        for timing in score.timings
    ]
    delays = [score.delay for score in scores if score.delay is not None]
    return Figures(
        rounds=len(scores),
        outcomes=Counter(score.outcome for score in scores),
        bias=_percentile([timing.off for timing in timings], 50),
        error_p90=_percentile([abs(timing.off) for timing in timings], 90),
        spread_p90=_percentile(spread, 90),
        covered=sum(timing.covered for timing in timings) / len(timings) if timings else None,
        delay_median=_percentile(delays, 50),
        delay_worst=_percentile(delays, 100),
    )


@dataclass(frozen=True)
class Split:
    title: str
    labels: tuple[str, ...]
    index_of: Callable[[RoundScore], int]

    def groups(self, scores: Sequence[RoundScore]) -> dict[str, list[RoundScore]]:
        """Only the groups that have rounds, in the order of the labels."""
        groups: dict[str, list[RoundScore]] = {label: [] for label in self.labels}
        for score in scores:
            groups[self.labels[self.index_of(score)]].append(score)
        return {label: group for label, group in groups.items() if group}


def _band(value: float, *starts: float) -> int:
    return sum(value >= start for start in starts)


def _gap_band(score: RoundScore) -> int:
    gap = score.truth["gap"]
    return _band(np.inf if gap is None else gap, 0.15, 0.25, 0.4, np.inf)


# These are for rounds that have a loser.
GAP = Split(
    "Last two apart",
    ("under 150 ms", "150 to 249 ms", "250 to 399 ms", "400 ms or more", "last never signals"),
    _gap_band,
)
PLAYERS = Split(
    "Players",
    ("3 or 4", "5 to 7", "8 to 10", "11 to 13"),
    lambda score: _band(score.scene["players"], 5, 8, 11),
)
SPLITS = (
    PLAYERS,
    Split(
        "Loser's face",
        ("under 40 px", "40 to 54 px", "55 px or more"),
        lambda score: _band(score.scene["face_px"][score.truth["loser"] - 1], 40, 55),
    ),
    Split("Light", LIGHTS, lambda score: LIGHTS.index(score.scene["light"])),
    Split(
        "Loser's skin",
        SKIN_TONES,
        lambda score: SKIN_TONES.index(score.scene["skin"][score.truth["loser"] - 1]),
    ),
    GAP,
    Split("Frames a second", ("15", "30", "60"), lambda score: _band(score.scene["fps"], 30, 60)),
)
