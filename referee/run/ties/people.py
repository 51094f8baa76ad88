"""Ties two cameras by the movements of someone whom both see."""

from referee.people.ring import Ring
from referee.run.ties.tie import Tie

ALIKE, UNRIVALLED = 0.85, 0.2  # likeness, and its lead over that at any other offset
# Of rendered heads, every offset was within two standard errors. The least is a frame.
STANDARD_ERRORS, LEAST_ERROR = 2.0, 0.033


def by_people(ring: Ring, time: float) -> dict[tuple[int, int], Tie]:
    """The closest tie for each pair of cameras. `time` is about when the movement was seen."""
    ties = {}
    for (ours, theirs), found in sorted(ring.agreements.items(), key=lambda pair: -pair[1].blur):
        if found.likeness >= max(ALIKE, found.rival + UNRIVALLED):
            each = max(STANDARD_ERRORS * found.blur, LEAST_ERROR) / 2
            ties[ours.camera, theirs.camera] = Tie([time + found.offset], [time], each, each)
    return ties
