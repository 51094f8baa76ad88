"""Keeps the table watch on the right people and the right race, and reports what it saw."""

import math
from collections.abc import Sequence

from referee.games.pile import Pile
from referee.games.protocols import Focus, Observer, PhotoReading
from referee.games.spoons.finder import CLEAR, find_at_any_size, find_spoons, load_finder
from referee.games.spoons.judge import TableEvidence
from referee.games.spoons.layout import Layout
from referee.games.spoons.table_watch import TableWatch
from referee.people.sighting import Place, Sighting, TrackId
from referee.rules.cards import spoons_for
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face

ALREADY_THERE = 0.5  # seconds into a round; a spoon seen by then was not won in it


class SpoonsObserver(Observer[TableEvidence]):
    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._watch = TableWatch(recent, None)
        self._focus = Focus()
        self._places: dict[TrackId, Place] = {}
        load_finder()

    @property
    def pile(self) -> Pile:
        return self._watch.pile

    def observe(
        self, frame: Frame, sightings: Sequence[Sighting], focus: Focus, slowdown: int
    ) -> dict[TrackId, TableEvidence]:
        if focus.row != self._focus.row:
            # Someone may have been seated in mid-race, so go over the recent frames again.
            self._watch = TableWatch(self._recent, focus.box)
        elif focus.box != self._focus.box:
            self._watch.point_out(focus.box)
        if focus.start is not None and focus.start != self._focus.start:
            self._watch.forget_race_before(focus.start)
        self._focus, watch = focus, self._watch
        self._places = {seen.track: seen.place for seen in sightings} or self._places
        places = [self._places[track] for track in focus.row]
        watch.catch_up(
            places, spoons_for(len(focus.racing or places)), bool(focus.racing), slowdown
        )
        if not sightings:
            return {}
        lifts = watch.lifts() if focus.racing and watch.is_emptied else []
        laid = watch.laid(-math.inf if focus.start is None else focus.start + ALREADY_THERE)
        table = focus.start, len(self.pile.bowls), lifts, laid
        return {
            track: TableEvidence(bearing, self._places[track].sits_back, *table)
            for bearing, track in enumerate(focus.row, 1)
        }


def read_spoons(frame: Frame, faces: Sequence[Face], _: Sequence[Settings]) -> PhotoReading:
    places = [Place(float(face.centre[0]), float(face.centre[1]), face.width) for face in faces]
    spoons = find_spoons(frame, Layout(places, frame).window) if places else find_at_any_size(frame)
    bowls = tuple((float(s.bowl[0]), float(s.bowl[1])) for s in spoons if s.score >= CLEAR)
    # A take is a movement, so no photo shows one.
    return PhotoReading([(0.0, False)] * len(faces), Pile(bowls=bowls))
