"""Frames in, observations out: keeps the last seconds, follows the faces, and has them measured."""

import math
from collections.abc import Sequence

from referee.games.kits import Kit
from referee.games.protocols import LOOK_EVERY, Focus, Observation
from referee.people.faceless import FacelessSearch
from referee.people.recognition import Memories
from referee.people.sighting import Claim, Faceless, Sighting
from referee.people.tracker import FaceTracker
from referee.video.frame import Frame
from referee.video.recent import KEPT_BYTES, RecentFrames

# Live, a machine that is this many seconds behind looks half and then a third as often.
BEHIND = (0.7, 1.4)
_SLACK = 0.05  # of a look: frame times are rounded


class Watcher:
    """For one camera. It goes by frame times alone, so a replay is the same on any machine."""

    def __init__(self, kit: Kit, memories: Memories, cameras: int = 1) -> None:
        """`cameras` is how many share the table, and the memory."""
        self.recent = RecentFrames(kit.kept_seconds, KEPT_BYTES // cameras)
        self.sightings: Sequence[Sighting] = ()  # of every face at the last look, scenery included
        self.tracker = FaceTracker(kit.players_lunge, memories, in_ring=cameras > 1)
        self._observer = kit.observer(self.recent)
        self._bodies, self._players_lunge = FacelessSearch(self.recent), kit.players_lunge
        self._faceless: Faceless | None = None
        self._next_look = 0.0
        self._latest: Frame | None = None

    def see(self, frame: Frame, focus: Focus, backlog: float = 0.0) -> Observation:
        """`backlog` is how many seconds of live video are waiting."""
        if self._latest and self._latest.y.shape != frame.y.shape:
            self.recent.clear()
        self.recent.add(frame)
        self._latest, slowdown = frame, 1 + sum(backlog > limit for limit in BEHIND)
        if frame.time < self._next_look:
            return self._observe(frame, None, focus, slowdown)
        look = math.floor(frame.time / LOOK_EVERY + _SLACK)
        self._next_look = (look + slowdown - _SLACK) * LOOK_EVERY
        before = self.recent.just_before(frame)
        is_short = focus.is_short or self._faceless is not None
        sightings = self.tracker.update(frame, before, focus.row, is_short, is_busy=slowdown > 1)
        if self.tracker.cut_at == frame.time:  # there is no looking back into another picture
            self.recent.clear()
            self.recent.add(frame)
        row = [seen.place for seen in sightings if seen.claim >= Claim.ODD]
        if not focus.is_counting:
            self._faceless = None
        elif not self._players_lunge or all(place.sits_back for place in row):
            self._faceless = self._bodies.carry_on(frame, row)
        return self._observe(frame, sightings, focus, slowdown)

    def finish(self, focus: Focus) -> Observation:
        """The video has ended."""
        frame = self._latest
        return (
            self._observe(frame, self.tracker.finish(frame), focus, 1) if frame else Observation()
        )

    def _observe(
        self, frame: Frame, fresh: Sequence[Sighting] | None, focus: Focus, slowdown: int
    ) -> Observation:
        self.sightings = self.sightings if fresh is None else fresh
        evidence = self._observer.observe(frame, fresh or (), focus, slowdown)
        faces = [seen for seen in self.sightings if seen.at_table]
        size = frame.width, frame.height
        return Observation(
            frame.time,
            faces,
            evidence,
            self._observer.pile,
            size,
            fresh is not None,
            self._faceless,
            frame.shrunk,
        )
