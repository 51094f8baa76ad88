"""Watches the table for Spoons: frames in; the pile, the lifts and the laid spoons out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.games.pile import Box, Pile
from referee.games.spoons.arms import FOLLOW_FOR, Arms, Dating
from referee.games.spoons.clues import Laid, Lift
from referee.games.spoons.finder import CLEAR, Findings, Spoon, find_spoons
from referee.games.spoons.layout import Layout
from referee.games.spoons.leans import AT_A_LIFT, FETCHING, Leans
from referee.games.spoons.lying import SAME_PLACE, LyingSpoon, one_of_each, remember
from referee.games.spoons.middle import Middle, choose_pile
from referee.games.spoons.table_patch import TablePatch
from referee.games.spoons.tonight import POINTED_AT, Tonight
from referee.people.sighting import Place
from referee.video.frame import Frame
from referee.video.recent import RecentFrames, thinned
from referee.vision.region import Points, distance

CALM_LOOK, RACE_LOOK = 0.3, 0.1  # seconds between searches for spoons
SETTLED = 0.5  # seconds that spoons must lie to be a pile
LAID = 0.09  # and to be laid down
LAID_NEARBY = 0.7  # or so near the middle that a knock could have sent them there
CARRIED = 0.7  # seconds from a lift, by when that spoon is usually laid down
MISSED = 0.15  # seconds for which the finder may miss a spoon that is there
REFRESH = 1.5  # seconds between fresh pictures of the pile at rest, as the light may change
HIDDEN_TOO_LONG = 1.2  # seconds; a spoon covered for longer may have gone
RACE_LASTS = 4.0  # seconds from a lift in which a spoon that turns up was won
CAMERA_MOVED = 3.0  # face widths by which a face may shift before the table is learnt afresh
NEARBY, FARTHEST = 0.45, 1.05  # shares of the way from the middle to a player


@dataclass(frozen=True)
class _Departure:
    onset: Dating
    moves: Points  # of specks of the hand
    stayed: dict[int, float]


class TableWatch:
    def __init__(self, recent: RecentFrames, box: Box | None, tonight: Tonight) -> None:
        self._box, self._tonight = box, tonight
        self._clicks: list[Points] = []  # on spoons that were missed
        self._wanted = 0  # spoons
        self._is_secret = False  # in a round, when a spoon's going must not show
        self._recent = recent
        self._layout: Layout | None = None
        self._middle: Middle | None = None  # outlasts the pile
        self._arms: Arms | None = None
        self._known: list[LyingSpoon] = []
        self._pile: list[LyingSpoon] = []  # as it was when last whole
        self._in_middle: list[LyingSpoon] = []  # and not yet followed out of it
        self._departed: dict[LyingSpoon, _Departure] = {}
        self.leans = Leans()
        self._looks = 0
        self._now = self._looked_at = self._learnt_at = self._stirred_at = -np.inf

    @property
    def pile(self) -> Pile:
        bowls = [each.spoon.bowl for each in self._pile if self._is_secret or not each.has_gone]
        middle = self._middle if bowls else None
        lying = (each.spoon.bowl for each in self._known if each.is_clear and not each.has_gone)
        return Pile(
            self._box or (self._middle.box if self._middle else None),
            tuple((float(x), float(y)) for x, y in bowls),
            self._box is not None,
            self._layout is not None and self._layout.is_too_low(middle.centre if middle else None),
            tuple((float(x), float(y)) for x, y in lying),
        )

    @property
    def is_emptied(self) -> bool:
        """Whether there was a pile, and nothing is left of it."""
        return bool(self._departed) and all(
            self._now - each.last_there > HIDDEN_TOO_LONG for each in self._in_middle
        )

    def lifts(self) -> list[Lift]:
        layout, middle = self._layout, self._middle
        if layout is None or middle is None:
            return []
        return [
            Lift(
                gone.onset.at,
                gone.onset.error,
                layout.headings(each.spoon.middle, gone.moves, middle.centre),
                gone.stayed,
            )
            for each, gone in self._departed.items()
        ]

    def laid(self, after: float = -np.inf) -> list[Laid]:
        """The spoons that have come to lie in front of people since then."""
        layout, middle = self._layout, self._middle
        if layout is None or middle is None:
            return []
        lifted = [gone.onset.at for gone in self._departed.values()]
        began, ended = min(lifted, default=-np.inf), max(lifted, default=np.inf) + CARRIED
        laid = []
        for each in self._known:
            _, way = layout.bearing(each.spoon.middle, middle.centre)
            if each.first_seen < after or way > FARTHEST or middle.holds(each.spoon):
                continue
            is_kept = each.last_there > began and each.is_credible(race_ended=ended)
            if is_kept and each.has_lain(LAID if way > NEARBY else LAID_NEARBY):
                laid.append(each)
        return [
            Laid(
                since,
                layout.bearing(each.spoon.middle, middle.centre)[0],
                self.leans.upright(since, FETCHING),
                each.is_faint,
            )
            for since, each in one_of_each(laid, layout.unit)
        ]

    def forget_race_before(self, time: float) -> None:
        if any(gone.onset.at < time for gone in self._departed.values()):
            self._pile, self._in_middle, self._departed = [], [], {}

    def point_out(self, box: Box | None) -> None:
        self._box, self._layout, self._middle = box, None, None
        self._known, self._pile, self._in_middle, self._departed = [], [], [], {}

    def click(self, points: Sequence[Points]) -> None:
        self._clicks += points

    def catch_up(self, faces: Sequence[Place], wanted: int, is_secret: bool, slower: int) -> None:
        """See the frames that have come since last time. Searches are `slower` times as rare."""
        self._wanted, self._is_secret = wanted, is_secret
        frames = [frame for frame in self._recent if frame.time > self._now] if faces else []
        if not frames:
            return
        self._follow_faces(faces, frames[-1])
        for frame in frames:
            self._now = frame.time
            is_stirring = any(each.last_there < self._looked_at for each in self._in_middle)
            every = RACE_LOOK if is_stirring or self.is_racing else CALM_LOOK
            if frame.time >= self._looked_at + every * slower - 0.01:
                self._look(frame, faces)

    @property
    def is_racing(self) -> bool:
        return self._now - self._stirred_at < RACE_LASTS

    def _follow_faces(self, faces: Sequence[Place], frame: Frame) -> None:
        if self._layout is None or not self._layout.suits(faces, frame, CAMERA_MOVED):
            self.point_out(self._box)
            self._layout = Layout(faces, frame, self._box)
        self.leans.see(frame.time, faces)

    def _look(self, frame: Frame, faces: Sequence[Place]) -> None:
        assert self._layout is not None
        self._looked_at = frame.time
        self._looks += 1
        # Far spoons are small, and a faint one may show at one size and not at the other.
        window = self._layout.window
        if self._middle and self.is_racing:
            is_close = self._looks % (2 if len(self._in_middle) <= 1 else 4) == 0
            window = self._layout.playing_area(self._middle.centre, is_close)
        unit, tonight = self._layout.unit, self._tonight
        raw = find_spoons(frame, window)
        is_in_doubt = not self.is_racing and len(self._pile) < self._wanted
        were_spoons = tonight.are_spoons
        if is_in_doubt and (bowls := tonight.guess(raw, self._wanted, self._layout, self._box)):
            tonight.learn(bowls, raw, frame, unit)
        if tonight.are_spoons != were_spoons:
            self._known, self._pile, self._in_middle, self._departed = [], [], [], {}
        found = tonight.among(raw, frame, unit)
        if self._middle and is_in_doubt and 0 < len(self._pile) < self._wanted:
            closer = find_spoons(frame, self._layout.close_up(self._middle.box))
            found = sorted([*found, *tonight.among(closer, frame, unit)], key=lambda s: -s.score)
        self._take_clicks(raw, frame, unit)
        self._known = remember(self._known, found, frame, unit)
        if self._middle and self._arms:
            self._note_newcomers(frame, self._middle, self._arms)
            self._follow_lifts(self._arms)
        self._learn_pile(frame, faces, self._layout)
        if self._learnt_at == frame.time and len(self._pile) == self._wanted and not self.is_racing:
            tonight.learn([each.spoon.bowl for each in self._pile], raw, frame, unit)

    def _take_clicks(self, raw: Findings, frame: Frame, unit: float) -> None:
        """The host's word is that something lies there, whatever the finder makes of it."""
        while self._clicks:
            at = self._clicks.pop()
            near = (one for one in raw.things if distance(one.middle, at) < POINTED_AT * unit)
            spoon = replace(next(near, Spoon(at, at, 0)), score=CLEAR)
            self._known = [
                each
                for each in self._known
                if distance(each.spoon.bowl, spoon.bowl) > SAME_PLACE * unit
            ]
            patch = TablePatch(spoon, [frame], unit)
            self._known.append(LyingSpoon(spoon, frame.time - SETTLED, frame.time, patch))

    def _note_newcomers(self, frame: Frame, middle: Middle, arms: Arms) -> None:
        """A spoon that turns up in a race was only hidden, or was knocked aside, or was won."""
        for each in self._known:
            if each.patch is None or each in self._in_middle:
                continue
            if each.has_gone:
                # A knock may have sent it there, and someone taken it since.
                if each.is_won and not each.has_lain(LAID_NEARBY):
                    self._check_laid(each, each.patch, frame, arms)
            elif self._departed.pop(each, None):
                self._in_middle.append(each)
            elif not middle.holds(each.spoon):
                each.is_won |= self.is_racing and each.first_seen > self._learnt_at
                self._check_laid(each, each.patch, frame, arms)
            elif (
                self.is_racing
                and each.is_clear
                and each.last_there == frame.time
                and not arms.is_held(each.spoon, frame)
            ):
                self._in_middle.append(each)

    def _check_laid(self, each: LyingSpoon, patch: TablePatch, frame: Frame, arms: Arms) -> None:
        if each.last_found == frame.time:
            patch.look_again(frame)  # the hand that laid it must not be remembered as part of it
        elif each.first_seen > self._learnt_at and frame.time - patch.last_there > MISSED:
            patch.is_plainly_bare |= arms.is_bare(each.spoon, frame)

    def _follow_lifts(self, arms: Arms) -> None:
        for each in list(self._in_middle):
            patch = each.patch
            if patch is not None:
                patch.give_up_if_still()
            if patch is None or patch.bare_at is None:
                continue
            self._stirred_at = max(self._stirred_at, patch.bare_at)
            if self._now < patch.bare_at + FOLLOW_FOR - 0.2:
                continue
            frames = list(thinned(self._recent))
            onset = arms.lifted(each.spoon, frames, *patch.going(list(self._recent)))
            stayed = self.leans.upright(onset.at, AT_A_LIFT)
            self._departed[each] = _Departure(
                onset, arms.follow(each.spoon, frames, onset.at), stayed
            )
            self._in_middle.remove(each)
        arms.forget_before(self._now - 2)

    def _learn_pile(self, frame: Frame, faces: Sequence[Place], layout: Layout) -> None:
        lying = [each for each in self._known if each.has_lain(SETTLED) and not each.has_gone]
        pile = choose_pile(
            [each for each in lying if not each.is_won], self._wanted, layout, self._box
        )
        if not self._is_new_start(pile):
            return
        if pile:
            self._layout = layout = Layout(faces, frame, self._box)
            self._middle = Middle([each.spoon for each in pile], layout)
            self._arms = Arms(
                layout.playing_area(self._middle.centre), layout.unit, self._calm_since(-np.inf)
            )
            for each in pile:
                if each.last_there == frame.time:
                    each.patch = TablePatch(
                        each.spoon, self._calm_since(each.first_seen), layout.unit
                    )
        self._pile, self._in_middle, self._departed = pile, list(pile), {}
        self._learnt_at = frame.time

    def _is_new_start(self, pile: Sequence[LyingSpoon]) -> bool:
        """Whether these spoons are a pile at rest, and not what a race has left of one."""
        found, known = len(pile), len(self._pile)
        is_in_view = all(each.last_there == self._now for each in pile)
        is_due = self._now >= self._learnt_at + REFRESH
        if self._is_secret and any(each.last_there < self._now for each in self._pile):
            # Nothing faint may stand in for a spoon that is being taken.
            found -= sum(each not in self._pile and not each.is_clear for each in pile)
            if found == known < self._wanted:  # nor may one that was hidden under it
                return False
        if found < known and found != self._wanted:
            return not (self._is_secret or self.is_racing)
        if self.is_racing and known:
            return is_in_view and found >= known and (is_due or bool(self._departed))
        return found != known or (is_in_view and (is_due or bool(self._departed)))

    def _calm_since(self, time: float) -> list[Frame]:
        """Three frames far enough apart that a passing hand is in only one."""
        frames = self._recent.between(max(time, self._now - REFRESH), self._now)
        return [frames[0], frames[len(frames) // 2], frames[-1]]
