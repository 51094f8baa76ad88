"""The feats worth a cheer at the end of a match."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.rules.match import Match, Ruling
from referee.rules.verdict import PersonId

MAX_ERROR = 0.25  # seconds; anything vaguer began out of sight, and sets no record


class Feat(NamedTuple):
    person: PersonId
    seconds: float


def fastest_reaction(match: Match) -> Feat | None:
    """Whoever copied a first signal soonest."""
    feats = (Feat(second, gap) for _, second, gap in _openings(match))
    return min(feats, key=lambda feat: feat.seconds, default=None)


def longest_unnoticed(match: Match) -> Feat | None:
    """Whoever's first signal waited longest to be copied."""
    feats = (Feat(first, gap) for first, _, gap in _openings(match))
    return max(feats, key=lambda feat: feat.seconds, default=None)


def _openings(match: Match) -> Iterator[tuple[PersonId, PersonId, float]]:
    """The first two to signal and the gap between them, in each round where that is sure."""
    for played in match.rounds:
        if played.verdict is None or played.ruling in (Ruling.VOID, Ruling.FALSE_START):
            continue
        opening = played.verdict.signals[:2]
        sharp = len(opening) == 2 and all(signal.error <= MAX_ERROR for signal in opening)
        if sharp and len(played.first) == 1:
            first, second = opening
            yield first.person, second.person, second.at - first.at
