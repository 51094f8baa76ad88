"""The spoons that lie still on the table, remembered from look to look."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.games.spoons.finder import CLEAR, LIKELY, Spoon
from referee.games.spoons.table_patch import TablePatch
from referee.video.frame import Frame
from referee.vision.region import distance

SAME_PLACE = 0.14  # face widths
GLIMPSE_REMEMBERED = 0.7  # seconds, for a spoon that was seen just once
REMEMBERED = 8.0  # and out of sight, for one that had lain still
WON_REMEMBERED = 4.0  # but for one that was won, as the next may be laid in its very place
_HEAPED = 1.3  # face widths; spoons this close may overlap, and so look faint
_SAME_WAY = 0.35  # face widths between the ends of two handles
_NUDGED = 0.8  # face widths by which a player may shift their own spoon
_OFTEN = 3  # sightings, after which a faint spoon is worth weighing
_MOST = 40  # bounds the work on a cloth that looks like spoons


@dataclass(eq=False)
class LyingSpoon:
    spoon: Spoon  # at its clearest
    first_seen: float
    last_found: float  # by the finder
    patch: TablePatch | None = None  # from its second sighting
    sightings: int = 1
    is_won: bool = False  # it was laid down by a taker, so it is no part of a new pile

    @property
    def last_there(self) -> float:
        return self.patch.last_there if self.patch else self.last_found

    @property
    def has_gone(self) -> bool:
        return self.patch is not None and self.patch.bare_at is not None

    @property
    def is_clear(self) -> bool:
        return self.spoon.score >= CLEAR

    @property
    def is_faint(self) -> bool:
        return self._has_vanished or not self.is_clear

    @property
    def _has_vanished(self) -> bool:
        return self.patch is not None and self.patch.is_plainly_bare

    def is_credible(self, race_ended: float) -> bool:
        """One that vanished after the race was not raced for: its owner has picked it up."""
        if self._has_vanished and self.last_found <= race_ended:
            return False
        return not self.is_faint or self.sightings >= _OFTEN

    def has_lain(self, seconds: float) -> bool:
        return self.patch is not None and self.last_there - self.first_seen >= seconds


def remember(
    known: Sequence[LyingSpoon], seen: Sequence[Spoon], frame: Frame, unit: float
) -> list[LyingSpoon]:
    """`seen` is best first, and `unit` is a face's width."""
    kept, now = list(known), frame.time
    clear = [spoon.bowl for spoon in seen if spoon.score >= CLEAR]
    for spoon in seen:
        if spoon.score < LIKELY and all(
            distance(spoon.bowl, bowl) > _HEAPED * unit for bowl in clear
        ):
            continue
        # Another spoon may be knocked into the very place that one has left.
        alike = (
            old
            for old in kept
            if not old.has_gone or distance(old.spoon.end, spoon.end) < _SAME_WAY * unit
        )
        old = min(alike, key=lambda old: distance(old.spoon.bowl, spoon.bowl), default=None)
        if old is None or distance(old.spoon.bowl, spoon.bowl) > SAME_PLACE * unit:
            if len(kept) < _MOST:
                kept.append(LyingSpoon(spoon, now, now))
        elif old.last_found < now:
            old.last_found, old.sightings = now, old.sightings + 1
            # The first clear sight has fewer fingers in it than those before.
            if old.patch is None or (spoon.score >= CLEAR > old.spoon.score):
                old.patch = TablePatch(spoon, [frame], unit)
            old.spoon = max(old.spoon, spoon, key=lambda each: each.score)
            if spoon.score >= (CLEAR if old.has_gone else LIKELY):
                old.patch.confirm(now)
    for old in kept:
        if old.patch and old.patch.last_there < now:
            old.patch.see(frame)
    return [old for old in kept if now - old.last_there <= _remembered_for(old)]


def _remembered_for(lying: LyingSpoon) -> float:
    if lying.patch is None:
        return GLIMPSE_REMEMBERED
    return WON_REMEMBERED if lying.is_won else REMEMBERED


def one_of_each(lying: Sequence[LyingSpoon], unit: float) -> list[tuple[float, LyingSpoon]]:
    """Each spoon where it now lies, and since when it has lain there or thereabouts.

    Two that are near each other are two only if seen together. Otherwise one was nudged.
    """
    kept: list[tuple[float, LyingSpoon]] = []
    clear = [each.spoon.middle for each in lying if not each.is_faint]
    for each in sorted(lying, key=lambda each: each.first_seen):
        if each.is_faint and any(distance(each.spoon.middle, at) < _NUDGED * unit for at in clear):
            continue  # a part of that one, or the hand beside it
        since = each.first_seen
        for earlier in list(kept):
            apart = distance(earlier[1].spoon.middle, each.spoon.middle) / unit
            if apart < _SAME_WAY or (apart < _NUDGED and earlier[1].last_found < each.first_seen):
                kept.remove(earlier)
                since = min(since, earlier[0])
        kept.append((since, each))
    return kept
