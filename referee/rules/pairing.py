"""The cheapest way to give each of some things a different partner."""

import math
from collections.abc import Sequence


def cheapest_pairing(costs: Sequence[Sequence[float]]) -> list[int]:
    """A different column for each row. There must be at least as many columns as rows.

    Rows are added one at a time, each by the cheapest chain of swaps.
    """
    columns = range(len(costs[0]) if costs else 0)
    owners: dict[int, int] = {}
    for row, own in enumerate(costs):
        price, came_from = list(own), dict.fromkeys(columns, -1)
        has_improved = True
        while has_improved:
            has_improved = False
            for held, owner in owners.items():
                for column in columns:
                    moved = price[held] + costs[owner][column] - costs[owner][held]
                    if moved < price[column] - 1e-9:
                        price[column], came_from[column], has_improved = moved, held, True
        column = min(columns, key=lambda c: math.inf if c in owners else price[c])
        while came_from[column] >= 0:
            owners[column], column = owners[came_from[column]], came_from[column]
        owners[column] = row
    return sorted(owners, key=owners.__getitem__)
