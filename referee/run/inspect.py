"""What the referee sees in a photo or a clip, with no game being played."""

from collections import defaultdict
from pathlib import Path

from referee.games.kits import kit_for
from referee.games.pile import Pile
from referee.output.inspection import Bowls, InspectedFace, Inspection, Span
from referee.rules.games import Game
from referee.rules.verdict import PersonId
from referee.run.wiring import Everyone
from referee.settings.thresholds import Settings
from referee.video.file import VideoFile
from referee.video.photo import is_photo, read_photo
from referee.vision.models import models
from referee.vision.search import faces_in_photo


def inspect_file(path: Path, game: Game, settings: Settings) -> Inspection:
    return (_inspect_photo if is_photo(path) else _inspect_clip)(path, game, settings)


def _inspect_photo(path: Path, game: Game, settings: Settings) -> Inspection:
    frame = read_photo(path)
    found = faces_in_photo(models().faces, frame)
    thresholds = [settings.for_player(seat) for seat in range(1, len(found) + 1)]
    scores, pile = kit_for(game).read_photo(frame, found, thresholds)
    faces = (
        InspectedFace(seat, round(face.width), round(score, 3), signalling)
        for seat, (face, (score, signalling)) in enumerate(zip(found, scores, strict=True), 1)
    )
    return Inspection(str(path), tuple(faces), spoons=_bowls(pile))


def _inspect_clip(path: Path, game: Game, settings: Settings) -> Inspection:
    spans: dict[PersonId, dict[float, tuple[float, float]]] = defaultdict(dict)
    first_pile = None

    def note_signals(last_call: bool = False) -> None:
        nonlocal first_pile
        seen = everyone.seen
        if seen.pile and not any(spans.values()):
            first_pile = max(first_pile or seen.pile, seen.pile, key=lambda pile: len(pile.bowls))
        if seen.evidence and everyone.judge.decide(everyone.race, seen.time, last_call):
            everyone.start = seen.time
        for person in everyone.people.values():
            spans[person] |= everyone.judge.spans(person)

    with VideoFile(path) as video:
        everyone = Everyone(game, settings)
        for frame in video:
            if everyone.see(frame).is_look:
                note_signals()
        everyone.finish()
        note_signals(last_call=True)
    faces = []
    for seat, seen in enumerate(everyone.seen.faces, 1):
        own = spans[everyone.people[seen.track]].values()
        signals = tuple(Span(round(start, 3), round(end, 3)) for start, end in own)
        faces.append(InspectedFace(seat, round(seen.width), signals=signals))
    return Inspection(str(path), tuple(faces), tuple(video.warnings), _bowls(first_pile))


def _bowls(pile: Pile | None) -> Bowls | None:
    return tuple(sorted((round(x), round(y)) for x, y in pile.bowls)) if pile else None
