"""What the referee sees in a photo or a clip, with no game being played."""

from collections import defaultdict
from pathlib import Path

from referee.games.kits import kit_for
from referee.games.pile import Pile
from referee.output.inspection import Bowls, InspectedFace, Inspection, PathPoint, Span
from referee.people.sighting import Claim, Sighting, TrackId
from referee.rules.games import Game
from referee.rules.verdict import PersonId
from referee.run.recording import Recording
from referee.run.wiring import Everyone
from referee.settings.thresholds import Settings
from referee.video.photo import is_photo, read_photo
from referee.vision.models import models
from referee.vision.search import faces_in_photo

PATH_EVERY = 0.19  # seconds, so at every other look


def inspect_file(path: Path, game: Game, settings: Settings) -> Inspection:
    return (_inspect_photo if is_photo(path) else _inspect_clip)(path, game, settings)


def _inspect_photo(path: Path, game: Game, settings: Settings) -> Inspection:
    frame = read_photo(path)
    found = faces_in_photo(models().faces, frame)
    thresholds = [settings.for_player(seat) for seat in range(1, len(found) + 1)]
    readings, pile = kit_for(game).read_photo(frame, found, thresholds)
    faces = (
        InspectedFace(
            seat, round(face.width), round(seen.score, 3), seen.signalling, clear=seen.clear
        )
        for seat, (face, seen) in enumerate(zip(found, readings, strict=True), 1)
    )
    return Inspection(str(path), tuple(faces), spoons=_bowls(pile, frame.shrunk))


def _inspect_clip(path: Path, game: Game, settings: Settings) -> Inspection:
    spans: dict[PersonId, dict[float, float]] = defaultdict(dict)
    paths: dict[TrackId, list[PathPoint]] = defaultdict(list)
    first_sat: dict[TrackId, Sighting] = {}
    first_pile = None

    def note_places() -> None:
        time = round(everyone.seen.time, 3)
        for seen in everyone.watchers.sightings:
            own = paths[seen.track]
            if seen.face and (not own or time >= own[-1].at + PATH_EVERY):
                own.append(PathPoint(time, round(seen.nose[0]), round(seen.nose[1])))
        for seen in everyone.seen.faces:
            before = first_sat.setdefault(seen.track, seen)
            if before.claim < seen.claim is Claim.SEATED:
                first_sat[seen.track] = seen

    def note_signals(last_call: bool = False) -> None:
        nonlocal first_pile
        seen = everyone.seen
        if seen.pile and not any(spans.values()):
            first_pile = max(first_pile or seen.pile, seen.pile, key=lambda pile: len(pile.bowls))
        if seen.evidence and everyone.judge.decide(everyone.race, seen.time, last_call):
            everyone.start = seen.time
        for person in everyone.people.values():
            spans[person] |= everyone.judge.spans(person)

    with Recording([path]) as video:
        everyone = Everyone(game, settings)
        for frame in video:
            if everyone.see(frame).is_look:
                note_places()
                note_signals()
        everyone.finish()
        note_places()
        note_signals(last_call=True)
    faces = []
    for seat, seen in enumerate(sorted(first_sat.values(), key=lambda seen: seen.place.x), 1):
        own = spans[everyone.people[seen.track]].items()
        signals = tuple(Span(round(start, 3), round(end, 3)) for start, end in own)
        path_taken = tuple(paths[seen.track])
        faces.append(InspectedFace(seat, round(seen.width), signals=signals, path=path_taken))
    return Inspection(
        str(path), tuple(faces), tuple(video.warnings), _bowls(first_pile, frame.shrunk)
    )


def _bowls(pile: Pile | None, shrunk: float) -> Bowls | None:
    """In the pixels that --pile takes."""
    if pile is None:
        return None
    return tuple(sorted((round(x * shrunk), round(y * shrunk)) for x, y in pile.bowls))
