"""Pairs faces with people, all at once, and says how sure each pair is."""

import numpy as np

from referee.vision.arrays import Floats


def assign(log_odds: Floats) -> dict[tuple[int, int], float]:
    """The likeliest pairs of a row and a column, each with its lead over the best story without it.

    A face may be a stranger's and a person may be absent, at log-odds of 0. So a face never
    goes to someone merely because everyone else is accounted for.
    """
    gains = np.maximum(log_odds, 0)
    if all((np.count_nonzero(gains, axis) <= 1).all() for axis in (0, 1)):  # no rivals
        return {(row, column): float(gains[row, column]) for row, column in np.argwhere(gains)}
    pairs, total = _best(gains)
    leads = {}
    for pair in pairs:
        without = gains.copy()
        without[pair] = 0
        leads[pair] = total - _best(without)[1]
    return leads


def _best(gains: Floats) -> tuple[list[tuple[int, int]], float]:
    from scipy.optimize import linear_sum_assignment  # slow to load, and most rounds never need it

    rows, columns = linear_sum_assignment(gains, maximize=True)
    pairs = [pair for pair in zip(rows.tolist(), columns.tolist(), strict=True) if gains[pair] > 0]
    return pairs, float(gains[rows, columns].sum())
