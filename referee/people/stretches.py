"""How much of the circle the cameras see without a break."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from referee.people.sighting import Claim, Sighting, TrackId

_Who = TypeVar("_Who")


def rows_of(faces: Sequence[Sighting]) -> dict[int, list[TrackId]]:
    """Who each camera sees, from left to right. It is empty if there is only one camera."""
    views = [(view, face.track) for face in faces for view in face.views]
    rows: dict[int, list[TrackId]] = {}
    for view, who in sorted(views, key=lambda pair: pair[0].place.x):
        if view.claim >= Claim.ODD:
            rows.setdefault(view.track.camera, []).append(who)
    return rows


def stretches_of(rows: Sequence[Sequence[_Who]]) -> list[list[_Who]]:
    """Rows that share someone are joined end to end. Between the rest, anyone may be sitting."""
    following = {left: right for row in rows for left, right in pairwise(row)}
    everyone = list(dict.fromkeys(who for row in rows for who in row))
    stretches: list[list[_Who]] = []
    for first in sorted(everyone, key=lambda who: who in following.values()):
        stretch, who = [], first
        while who in everyone:
            everyone.remove(who)
            stretch.append(who)
            who = following.get(who, who)
        stretches += [stretch] if stretch else []
    return stretches


def is_closed(rows: Sequence[Sequence[_Who]]) -> bool:
    """Whether everyone has been seen with the person on their right."""
    return bool(rows) and {row[-1] for row in rows} <= {who for row in rows for who in row[:-1]}
