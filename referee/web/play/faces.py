"""Each face in the live picture: where it is, what to fix, and a portrait for the scoreboard."""

from collections import Counter, deque
from dataclasses import dataclass, field

from referee.match.engine import Engine
from referee.match.events import Phase
from referee.people.advice import advice_for
from referee.people.sighting import Claim, Sighting, TrackId
from referee.rules.verdict import PersonId
from referee.video.frame import Frame
from referee.video.snapshots import portrait
from referee.web.play.view import View
from referee.web.site import data_url

LOOK_EVERY = 0.2  # seconds
PORTRAIT_EVERY = 2.0  # seconds, during set-up
_LOOKS_KEPT = 9  # advice goes by most of these, so a glance at a neighbour is not nagged about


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
        if tuple(faces) != tuple(self._shown):
            self._shown = {t: self._shown.get(t) or _ShownFace(seen) for t, seen in faces.items()}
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
            is_theirs = seen.last_seen >= frame.time - LOOK_EVERY
            if is_theirs and (
                track != seen.track or (is_due and person not in engine.practising())
            ):
                self.portraits[person] = _portrait(frame, seen)
                self._taken[person] = seen.track, frame.time

    def view(self, frame: Frame, rate: float, engine: Engine) -> View:
        """Places are shares of the unmirrored picture."""
        players = {engine.roster.track_of.get(line.id): line.id for line in engine.roster.standings}
        faces = [
            {
                "track": track,
                "player": players.get(track),
                "x": round(shown.seen.x / frame.width, 3),
                "y": round(shown.seen.y / frame.height, 3),
                "width": round(shown.seen.width / frame.width, 3),
                "advice": Counter(shown.advice).most_common(1)[0][0],
                "is_there": shown.seen.claim >= Claim.ODD,
                "photo": None if track in players else shown.photo,
            }
            for track, shown in self._shown.items()
            if shown.seen.claim >= Claim.ODD or players.get(track) in engine.match.playing
        ]
        return {"width": frame.width, "height": frame.height, "rate": round(rate), "faces": faces}


def _portrait(frame: Frame, seen: Sighting) -> str:
    return data_url(portrait(frame, seen.x, seen.y, seen.width))
