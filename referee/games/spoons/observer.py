"""Keeps the table watch on the right people and the right race, and reports what it saw."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.games.pile import Pile
from referee.games.protocols import FaceReading, Focus, Observer, PhotoReading
from referee.games.spoons.finder import find_in_a_photo, load_finder
from referee.games.spoons.judge import TableEvidence
from referee.games.spoons.layout import Layout
from referee.games.spoons.steadying import Steadier
from referee.games.spoons.table_watch import TableWatch
from referee.games.spoons.tonight import Tonight
from referee.people.sighting import Claim, Place, Sighting, TrackId
from referee.rules.cards import spoons_for
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face
from referee.vision.region import distance

ALREADY_THERE = 0.5  # seconds into a round; a spoon seen by then was not won in it
KEPT_SECONDS = 4.0  # of video, as a verdict waits for the last spoon to be laid down
HOMES_LAG = 6.0  # seconds after the picture moves, until the tracker knows the places again


class SpoonsObserver(Observer[TableEvidence]):
    def __init__(self, recent: RecentFrames) -> None:
        self._unsteady = recent
        self._focus = Focus()
        self._seen: dict[TrackId, Sighting] = {}
        self._tonight = Tonight()
        self._start_afresh()
        load_finder()

    @property
    def pile(self) -> Pile:
        return self._watch.pile.moved(self._steadier.as_now)

    def _start_afresh(self) -> None:
        self._steadier, self._recent = Steadier(), RecentFrames(KEPT_SECONDS)
        self._box, self._row = self._focus.box, list[TrackId]()
        self._places: dict[TrackId, Place] = {}
        self._watch = TableWatch(self._recent, self._box, self._tonight)

    def observe(
        self, frame: Frame, sightings: Sequence[Sighting], focus: Focus, slowdown: int
    ) -> dict[TrackId, TableEvidence]:
        steady = self._steadier.steadied(frame)
        # Lunging heads can pass for a cut, so the room must have changed too.
        if len(self._unsteady) == 1 < len(self._recent) and self._steadier.is_lost:
            self._start_afresh()
            steady = self._steadier.steadied(frame)
        self._recent.add(steady)
        self._seen = {seen.track: seen for seen in sightings} or self._seen
        if sightings:
            self._places = {seen.track: self._steadied(seen, frame.time) for seen in sightings}
        self._heed(focus)
        row, watch = self._row, self._watch
        places = [self._places[track] for track in row]
        watch.catch_up(
            places, spoons_for(len(focus.racing or places)), bool(focus.racing), slowdown
        )
        if not sightings:
            return {}
        lifts = watch.lifts() if focus.racing else []
        laid = watch.laid(-math.inf if focus.start is None else focus.start + ALREADY_THERE)
        table = focus.start, len(watch.pile.bowls), watch.is_emptied, lifts, laid
        return {
            track: TableEvidence(
                bearing,
                place.sits_back,
                *table,
                watch.leans.set_offs(bearing),
                self._seen[track].claim >= Claim.ODD,
                watch.leans.out_until(bearing),
            )
            for bearing, (track, place) in enumerate(zip(row, places, strict=True), 1)
        }

    def _heed(self, focus: Focus) -> None:
        before, self._focus, at_first = self._focus, focus, self._steadier.as_at_first
        if focus.box != before.box:
            self._box = focus.box and focus.box.moved(at_first)
        if (row := self._in_their_places(focus)) != self._row:
            # Someone may have been seated in mid-race, so go over the recent frames again.
            self._watch, self._row = TableWatch(self._recent, self._box, self._tonight), row
        elif focus.box != before.box or len(focus.clicks) < len(before.clicks):
            self._watch.point_out(self._box)
        self._watch.click([at_first(np.array(at)) for at in focus.clicks[len(before.clicks) :]])
        if focus.start is not None and focus.start != before.start:
            self._watch.forget_race_before(focus.start)

    def _steadied(self, seen: Sighting, now: float) -> Place:
        place, at_first = seen.place, self._steadier.as_at_first
        face = place.face and place.face.slid(*at_first(place.face.centre) - place.face.centre)
        # In a race, a face that is lost may be put in its neighbour's place.
        is_unsure = self._watch.is_racing or now < self._steadier.moved_at + HOMES_LAG
        if seen.track in self._places and is_unsure:
            return replace(self._places[seen.track], face=face)
        middle, side = at_first(np.array([(place.x, place.y), (place.x + place.width, place.y)]))
        return Place(float(middle[0]), float(middle[1]), distance(middle, side), face)

    def _in_their_places(self, focus: Focus) -> list[TrackId]:
        """From left to right, without those who are out and have left."""
        seated = (
            track
            for track, seen in self._seen.items()
            if track in focus.playing or (track in focus.row and seen.claim >= Claim.ODD)
        )
        return sorted(self._places.keys() & set(seated), key=lambda track: self._places[track].x)


def read_spoons(frame: Frame, faces: Sequence[Face], _: Sequence[Settings]) -> PhotoReading:
    places = [Place(float(face.centre[0]), float(face.centre[1]), face.width) for face in faces]
    # A lone face may be only a reflection in a spoon.
    spoons = find_in_a_photo(frame, Layout(places, frame).window if len(places) > 1 else None)
    bowls = tuple((float(s.bowl[0]), float(s.bowl[1])) for s in spoons)
    # A take is a movement, so no photo shows one.
    return PhotoReading([FaceReading()] * len(faces), Pile(bowls=bowls))
