"""In a game where everyone lunges for the middle, a lunge neither moves a place nor makes one."""

from collections.abc import Sequence

import numpy as np

from referee.people.track import Track
from referee.vision.region import Points, distance

LONGEST_LUNGE = 4.0  # seconds; someone who stays away for longer has moved their chair
OWN_CHAIR = 1.2  # face widths between two people, at the least
OVER_THE_TABLE = 0.7  # face widths below the line between two neighbours


class LungeGuard:
    def __init__(self) -> None:
        self._at_ease: dict[Track, tuple[Points, float, float]] = {}  # home, width, and when

    def hold_places(self, tracks: Sequence[Track], now: float) -> None:
        self._at_ease = {t: self._at_ease.get(t, (t.home, t.width, now)) for t in tracks}
        for track, (home, width, since) in self._at_ease.items():
            if track.place.sits_back:
                self._at_ease[track] = track.home, track.width, now
            elif now - since < LONGEST_LUNGE:
                track.home, track.width = home, width

    def true_newcomers(self, newcomers: Sequence[Track], row: Sequence[Track]) -> list[Track]:
        """While anyone is out of their place, a new face may be theirs."""
        all_back = all(track.place.sits_back for track in row)
        return [track for track in newcomers if all_back and _has_a_chair(track, row)]


def _has_a_chair(track: Track, row: Sequence[Track]) -> bool:
    x, y = track.home
    if any(distance(track.home, other.home) < OWN_CHAIR * other.width for other in row):
        return False
    columns, rows = zip(*sorted(tuple(other.home) for other in row), strict=True)
    return bool(y < np.interp(x, columns, rows, np.inf, np.inf) + OVER_THE_TABLE * track.width)
