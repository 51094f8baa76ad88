"""Keeps the seats steady while everyone lunges for the middle."""

import numpy as np

from referee.people.crowd import Crowd
from referee.people.track import Place, Track
from referee.vision.region import Points, distance

LEANING = 0.5  # face widths from their place, for someone who is reaching
LONGEST_LUNGE = 4.0  # seconds; someone who stays away for longer has moved their chair
OWN_CHAIR = 1.2  # face widths between two people, at the least
OVER_THE_TABLE = 0.7  # face widths below the line between two neighbours


def sits_back(place: Place) -> bool:
    home = np.array([place.x, place.y])
    return place.face is not None and distance(place.face.centre, home) < LEANING * place.width


class SeatKeeper:
    def __init__(self) -> None:
        self._at_ease: dict[Track, tuple[Points, float, float]] = {}  # home, width, and when

    def tidy(self, crowd: Crowd, now: float) -> None:
        """Call after each look. A lunge neither moves a seat nor makes a new one."""
        self._at_ease = {t: self._at_ease.get(t, (t.home, t.width, now)) for t in crowd.tracks}
        for track, (home, width, since) in self._at_ease.items():
            if sits_back(track.place):
                self._at_ease[track] = track.home, track.width, now
            elif now - since < LONGEST_LUNGE:
                track.home, track.width = home, width
        # While anyone is out of their place, a new face may be theirs.
        all_back = all(sits_back(track.place) for track in crowd.seated)
        crowd.newcomers = [t for t in crowd.newcomers if all_back and _has_a_chair(t, crowd.seated)]


def _has_a_chair(track: Track, seated: list[Track]) -> bool:
    x, y = track.home
    if any(distance(track.home, other.home) < OWN_CHAIR * other.width for other in seated):
        return False
    columns, rows = zip(*sorted(tuple(other.home) for other in seated), strict=True)
    return bool(y < np.interp(x, columns, rows, np.inf, np.inf) + OVER_THE_TABLE * track.width)
