"""One picture for a set: verdicts by gap and by table size, and how onsets were timed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tools.bench.figures import GAP, PLAYERS, Split, sum_up
from tools.bench.scoring import OUTCOMES, RoundScore

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = {"right": "#0072B2", "undecided": "#F0E442", "missed": "#999999", "wrong": "#D55E00"}
_WIDEST_MS = 150


def _verdict_bars(panel: Any, split: Split, scores: Sequence[RoundScore]) -> None:
    groups = split.groups(scores)
    left = np.zeros(len(groups))
    for outcome in OUTCOMES:
        counts = [sum_up(group).outcomes[outcome] for group in groups.values()]
        panel.barh(list(groups), counts, left=left, color=_COLOURS[outcome], label=outcome)
        left += counts
    panel.invert_yaxis()
    panel.set(title=split.title, xlabel="rounds", xlim=(0, left.max(initial=1) + 0.5))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))


def save_plot(title: str, scores: Sequence[RoundScore], path: Path) -> None:
    figure = Figure(figsize=(11, 3.4), layout="constrained")
    by_gap, by_players, timing = figure.subplots(1, 3)
    _verdict_bars(by_gap, GAP, scores)
    _verdict_bars(by_players, PLAYERS, scores)
    errors = np.clip([1000 * t.off for s in scores for t in s.timings], -_WIDEST_MS, _WIDEST_MS)
    timing.hist(errors, np.arange(-_WIDEST_MS - 5, _WIDEST_MS + 6, 10), color="#444444")
    timing.set(
        title="Timing error", xlabel="ms late; the end bars hold all beyond", ylabel="onsets"
    )
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *by_gap.get_legend_handles_labels(), loc="outside lower left", ncols=4, frameon=False
    )
    figure.suptitle(title)
    figure.savefig(path, dpi=100)
