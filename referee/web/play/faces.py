"""Each face in the live picture: where it is, what to fix, and a portrait for the scoreboard."""

from collections import Counter, deque
from dataclasses import dataclass, field

import numpy as np

from referee.match.engine import Engine
from referee.match.events import Phase
from referee.people.sighting import Sighting, TrackId
from referee.rules.verdict import PersonId
from referee.video.frame import Frame
from referee.video.snapshots import square
from referee.web.play.view import View
from referee.web.site import data_url

SMALLEST = 28  # pixels; faces of 30 are refereed well, and their measured width wavers
DARKEST = 60  # of 255, for the brightest part of a face: its highlights, whatever the skin
MOST_TURNED = 0.75  # the sine of about 50 degrees, past which a hand hides behind the nose
GONE_AFTER = 1.0  # seconds
LOOK_EVERY = 0.2  # seconds
PORTRAIT_EVERY = 2.0  # seconds, during set-up
PORTRAIT_SPAN, PORTRAIT_PIXELS = 2.25, 240  # face widths; pixels
_LOOKS_KEPT = 9  # advice goes by most of these, so a glance at a neighbour is not nagged about


def advice_for(seen: Sighting, frame: Frame) -> str | None:
    if frame.time - seen.last_seen > GONE_AFTER:
        return "hidden"
    if seen.width < SMALLEST:
        return "small"
    reach = seen.width * 0.4
    rows = slice(max(int(seen.y - reach), 0), max(int(seen.y + reach), 0))
    columns = slice(max(int(seen.x - reach), 0), max(int(seen.x + reach), 0))
    face = frame.y[rows, columns]
    if face.size and np.percentile(face, 95) < DARKEST:
        return "dark"
    return "turned" if abs(seen.turn) > MOST_TURNED else None


@dataclass
class _ShownFace:
    seen: Sighting
    photo: str = ""
    advice: deque[str | None] = field(default_factory=lambda: deque(maxlen=_LOOKS_KEPT))


class Faces:
    def __init__(self) -> None:
        self.portraits: dict[PersonId, str] = {}  # data URLs
        self._taken: dict[PersonId, tuple[TrackId, float]] = {}  # of which face, and when
        self._shown: dict[TrackId, _ShownFace] = {}
        self._next_look = self._next_photos = 0.0

    def look(self, frame: Frame, engine: Engine) -> None:
        """Call while the live picture is showing."""
        faces = {seen.track: seen for seen in engine.seen.faces}
        row = engine.roster.tracks or tuple(faces)
        if row != tuple(self._shown):
            self._shown = {track: _ShownFace(faces[track]) for track in row}
            self._next_look = self._next_photos = 0.0
        if frame.time < self._next_look:
            return
        self._next_look = frame.time + LOOK_EVERY
        for track, shown in self._shown.items():
            shown.seen = faces[track]
            shown.advice.append(advice_for(shown.seen, frame))
        if frame.time >= self._next_photos:
            self._next_photos = frame.time + PORTRAIT_EVERY
            for shown in self._shown.values():
                shown.photo = _portrait(frame, shown.seen)

    def take_portraits(self, frame: Frame, engine: Engine) -> None:
        """After set-up, only for someone with a new face: a later portrait could show a signal."""
        for person, seen in engine.sightings.items():
            track, when = self._taken.get(person, (None, 0.0))
            is_due = engine.phase is Phase.SET_UP and frame.time >= when + PORTRAIT_EVERY
            is_due = is_due and advice_for(seen, frame) not in ("hidden", "turned")
            if track != seen.track or (is_due and person not in engine.practising()):
                self.portraits[person] = _portrait(frame, seen)
                self._taken[person] = seen.track, frame.time

    def view(self, frame: Frame, rate: float, engine: Engine) -> View:
        """Places are shares of the unmirrored picture."""
        players = {engine.roster.track_of.get(line.id): line.id for line in engine.roster.standings}
        faces = [
            {
                "seat": seat,
                "player": players.get(track),
                "x": round(shown.seen.x / frame.width, 3),
                "y": round(shown.seen.y / frame.height, 3),
                "width": round(shown.seen.width / frame.width, 3),
                "advice": Counter(shown.advice).most_common(1)[0][0],
                "photo": None if track in players else shown.photo,
            }
            for seat, (track, shown) in enumerate(self._shown.items(), 1)
        ]
        return {"width": frame.width, "height": frame.height, "rate": round(rate), "faces": faces}


def _portrait(frame: Frame, seen: Sighting) -> str:
    above = 0.12 * seen.width  # room for the hair
    side = PORTRAIT_SPAN * seen.width
    return data_url(square(frame, seen.x, seen.y - above, side, PORTRAIT_PIXELS))
