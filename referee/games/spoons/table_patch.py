"""One spoon's place on the table, compared with how it looked when the spoon lay there."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from referee.games.spoons.finder import Spoon, Window
from referee.video.frame import Frame, Image

_PIXELS = 40  # to a face's width
_MARGIN = 0.45  # face widths of table round the spoon
_BOWL, _HANDLE = 0.2, 0.09  # half widths, in face widths, with room to spare
_RIM = 6  # pixels of table that vouch for the bowl's place
_UNCOVERED = 0.07  # the most that they may differ, as a share of their brightness
_OVER_NOISE = 1.3  # or this many times what they differ by at rest, in a grainy picture
_UNCHANGED = 0.025  # and the bowl itself, on top of the noise that they show
_SHADE = (0.6, 1.25)  # what shadows and a camera's own exposure may multiply the table by
_STILL_FOR = 0.35  # seconds
_SHOWING = 0.3  # this share of a spoon's pixels says that it has not moved


class TablePatch:
    def __init__(self, spoon: Spoon, frames: Sequence[Frame], unit: float) -> None:
        """Most of the `frames` show each part of it with no hand near."""
        self.spoon = spoon
        self.last_there = frames[-1].time
        self.bare_at: float | None = None  # when the table was first seen without it, since then
        self.is_plainly_bare = False  # and with nothing near that could be hiding it
        ends = np.array([spoon.bowl, spoon.end])
        margin = _MARGIN * unit
        self._window = Window.between(ends.min(0) - margin, ends.max(0) + margin, unit / _PIXELS)
        cuts = [self._cut(frame) for frame in frames]
        self._with_spoon = np.sort(cuts, axis=0)[len(cuts) // 2]
        self._still_since, self._latest = np.inf, (self.last_there, self._with_spoon)
        bowl, end = self._window.from_frame(ends)
        places = np.dstack(np.meshgrid(*map(np.arange, self._window.size))) - bowl
        along = places @ (end - bowl) / max(float((end - bowl) @ (end - bowl)), 1)
        from_handle = np.linalg.norm(places - along.clip(0, 1)[..., None] * (end - bowl), axis=2)
        from_bowl = np.linalg.norm(places * [1, 1.3], axis=2) - _BOWL * _PIXELS
        outside = np.minimum(from_bowl, from_handle - _HANDLE * _PIXELS)
        self._bowl, self._whole = from_bowl <= -1, outside <= 0
        self._rim = (outside > 1) & (from_bowl < _RIM)
        self._around = (outside > 1) & (outside < _RIM)
        table = np.median(self._with_spoon[self._rim], axis=0) + 0 * self._with_spoon
        self._contrast = _rank(self._change(self._with_spoon, table, self._rim)[self._bowl], 0.85)
        grain = (_rank(self._change(*pair, self._rim)[self._rim], 0.7) for pair in pairwise(cuts))
        self._uncovered = max(_UNCOVERED, _OVER_NOISE * min(grain, default=0))

    def see(self, frame: Frame) -> None:
        """For a frame in which the finder did not find it: it may be faint, covered or gone."""
        now = self._cut(frame)
        stir = _rank(self._change(now, self._latest[1], self._rim)[self._bowl], 0.7)
        if stir > self._uncovered or self._still_since > frame.time:
            self._still_since = frame.time
        self._latest = frame.time, now
        change = self._change(now, self._with_spoon, self._rim)
        table = _rank(change[self._rim], 0.55)  # the rest may be a neighbour that has gone
        if table > self._uncovered:
            return
        bowl, noise = _rank(change[self._bowl], 0.85), 2.5 * table + _UNCHANGED
        if bowl > noise:
            self.bare_at = self.bare_at or frame.time
            self.is_plainly_bare |= _rank(change[self._around], 0.85) < _UNCOVERED
        elif self.bare_at is None and bowl < self._contrast / 2:
            self.confirm(frame.time)

    def look_again(self, frame: Frame) -> None:
        self._with_spoon = self._cut(frame)

    def give_up_if_still(self) -> None:
        """No hand rests in the middle, so what lies still there is the table, however changed."""
        if self.bare_at is None and self._latest[0] - self._still_since > _STILL_FOR:
            self.bare_at = self._still_since

    def confirm(self, time: float) -> None:
        self.last_there, self.bare_at, self._still_since = time, None, np.inf
        self.is_plainly_bare = False

    def going(self, frames: Sequence[Frame]) -> tuple[float, float]:
        """Once it has gone: when any of it was last seen there, and when the table was next.

        The bare table shows just which pixels were the spoon's, and fingers seldom hide them all.
        """
        assert self.bare_at is not None
        cuts = {f.time: self._cut(f) for f in frames if f.time >= self.last_there - 0.1}
        cover = {
            time: _rank(self._change(cut, self._with_spoon, self._around)[self._around], 0.75)
            for time, cut in cuts.items()
        }
        first_bare = min((time for time in cuts if time >= self.bare_at), key=cover.__getitem__)
        bare = cuts[first_bare]
        contrast = self._change(bare, self._with_spoon, self._around) * self._whole
        own = contrast >= max(0.5 * _rank(contrast[self._whole], 0.92), 1e-3)
        last_there = self.last_there
        for time in sorted((time for time in cuts if time < first_bare), reverse=True):
            as_before = self._change(cuts[time], self._with_spoon, self._around)[own]
            as_after = self._change(cuts[time], bare, self._around)[own]
            is_there, is_bare = (
                np.mean(each < 0.35 * contrast[own]) if own.any() else 0
                for each in (as_before, as_after)
            )
            if is_there > _SHOWING and is_bare < _SHOWING:
                last_there = time
                break
            if is_bare > _SHOWING:
                first_bare = time
        return min(last_there, first_bare - 1e-3), first_bare

    def _change(self, now: Image, before: Image, table: Image) -> Image:
        """Each pixel's, as a share of the table's brightness, apart from any shadow on it."""
        was = before[table].sum(1) + 1
        if not len(was):
            return np.ones(now.shape[:2])
        shade = np.clip(_rank(now[table].sum(1) / was, 0.5), *_SHADE)
        red, green, blue = cv2.split(cv2.absdiff(now, before * np.float32(shade)))
        return np.asarray(cv2.max(cv2.max(red, green), blue) / (was.mean() / 3 + 20))

    def _cut(self, frame: Frame) -> Image:
        return cv2.GaussianBlur(self._window.cut(frame).astype(np.float32), (3, 3), 0.8)


def _rank(values: Image, share: float) -> float:
    """Like a percentile, and many times quicker."""
    index = int(share * (len(values) - 1))
    return float(np.partition(values, index)[index]) if len(values) else 1.0
