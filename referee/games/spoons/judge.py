"""Judges Spoons."""

from collections.abc import Collection, Mapping, Sequence

from referee.games.pile import Box, Pile
from referee.games.spoons.last_spoon import judge_spoons
from referee.games.spoons.table_watch import TableWatch
from referee.people.crowd import Crowd
from referee.people.lunges import SeatKeeper
from referee.people.track import Place
from referee.rules.verdict import Outcome, Verdict
from referee.video.recent import RecentFrames

PRACTICE_HOLD = 0.5  # seconds
ALREADY_THERE = 0.5  # seconds into a round; a spoon seen by then was not won in it
MISCOUNT_WAIT = 1.5  # seconds more, if there may be a spoon in the middle that was never seen


class SpoonsJudge:
    def __init__(self, recent: RecentFrames) -> None:
        self._watch = TableWatch(recent)
        self._keeper = SeatKeeper()
        self._racing: Collection[int] = ()
        self._armed_at = 0.0

    @property
    def pile(self) -> Pile:
        return self._watch.pile

    def point_out(self, box: Box | None) -> None:
        self._watch.point_out(box)

    def keep_seats(self, crowd: Crowd, now: float) -> None:
        self._keeper.tidy(crowd, now)

    def watch(self, faces: Sequence[Place], slower: int) -> None:
        self._watch.wanted = len(self._racing or faces) - 1
        self._watch.catch_up(faces, slower)

    def arm(self, seats: Collection[int], at: float) -> None:
        self._racing, self._armed_at = frozenset(seats), at
        self._watch.forget_race_before(at)
        self._watch.is_secret = True

    def disarm(self) -> None:
        self._racing, self._watch.is_secret = (), False

    def renumber(self, moves: Mapping[int, int], newcomers: Collection[int]) -> None:
        if self._racing:
            self._racing = {moves[seat] for seat in self._racing if seat in moves} | set(newcomers)
        if not moves:  # the camera or the chairs have moved
            self._watch.point_out(self._watch.box)

    def verdict(self, now: float, last_call: bool = False) -> Verdict | None:
        """The verdict, once: it ends the round."""
        watch = self._watch
        if not self._racing or not watch.is_emptied:
            return None
        spoons = len(watch.pile.bowls)
        if 2 * spoons <= watch.wanted:  # they were still being put back
            return None
        lifts = watch.lifts()
        if spoons < watch.wanted and not last_call and now < lifts[-1].at + MISCOUNT_WAIT:
            return None
        laid = watch.laid(self._armed_at + ALREADY_THERE)
        leaning = set(self._racing) - watch.sitting_back
        verdict = judge_spoons(self._racing, lifts, laid, now, last_call, leaning)
        if verdict is None:
            return None
        self.disarm()
        if verdict.loser and spoons > watch.wanted:
            # With a spoon for every seat, somebody may be playing who has not been given one.
            return Verdict(Outcome.UNSEEN, verdict.signals, now, unseen=(verdict.loser,))
        return verdict

    def is_signalling(self, seat: int, now: float) -> bool:
        return any(
            round(spoon.seat) == seat and now - spoon.since > PRACTICE_HOLD
            for spoon in self._watch.laid()
        )
