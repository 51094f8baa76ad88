"""Draws names, signals, verdicts and the photo finish on one frame of a recording."""

import numpy as np
from PIL import Image, ImageDraw

from referee.base.wording import listed
from referee.match.roster import Roster
from referee.output.annotations import Annotations, Call, FacePosition
from referee.output.finish_card import SLOWED, finish_card
from referee.output.lettering import CREAM, GOLD, PINK, label, stick
from referee.rules.match import Standing, Status
from referee.rules.verdict import Outcome, PersonId
from referee.video.frame import Image as Pixels

SHORTEST_CALL, LONGEST_CALL = 3.0, 7.0  # seconds that a verdict stays up
LAST_PICTURE = 1.0  # seconds for which the photo finish rests on its last picture
_GREY = (200, 194, 208)


def call_ends(call: Call) -> float:
    shots = call.finish.shots
    slow_motion = SLOWED * (shots[-1].time - shots[0].time) + LAST_PICTURE if shots else 0.0
    return call.finish.verdict.decided_at + min(max(slow_motion, SHORTEST_CALL), LONGEST_CALL)


def paint(rgb: Pixels, time: float, notes: Annotations) -> Pixels:
    picture = Image.fromarray(rgb)
    begun = [call for call in notes.calls if call.finish.verdict.signals[0].at <= time]
    decided = [call for call in begun if call.finish.verdict.decided_at <= time]
    call = begun[-1] if begun and time < call_ends(begun[-1]) else None
    assert notes.roster is not None
    score = decided[-1].roster if decided else None
    places = {line.id: notes.place(line.id, time) for line in notes.roster.standings}
    seen = {player: place for player, place in places.items() if place}
    for index, (player, place) in enumerate(seen.items()):
        line = (score or notes.roster).standing(player)
        _name_tag(picture, place, line if score else None, line.name, index, len(seen))
    if call:
        _signals(picture, call, time, seen)
        if time >= call.finish.verdict.decided_at:
            _verdict(picture, call, time, seen)
    return np.asarray(picture)


def _name_tag(
    picture: Image.Image,
    place: FacePosition,
    line: Standing | None,
    name: str,
    index: int,
    players: int,
) -> None:
    is_out = line is not None and line.status is Status.OUT
    score = "out" if is_out else "".join(line.letters) if line else ""
    rows = 2 if players > 6 else 1  # at a crowded table, neighbours' tags would overlap
    tag = label(
        f"{name} · {score}" if score else name,
        _text_size(picture, players),
        _GREY if is_out else CREAM,
        round(0.85 * rows * picture.width / players),
    )
    lift = 1.1 * place.width + tag.height * (1 + 1.1 * (index % rows))
    stick(picture, tag, place.x, place.y - lift)


def _signals(
    picture: Image.Image, call: Call, time: float, places: dict[PersonId, FacePosition]
) -> None:
    verdict = call.finish.verdict
    signals = {signal.person: signal for signal in verdict.signals}
    signals |= {lane.person: lane.arrival for lane in call.finish.lanes if lane.arrival}
    size = _text_size(picture, len(places))
    for person, signal in signals.items():
        place = places.get(person)
        if place is None or time < signal.at:
            continue
        reach = place.width
        ring = (place.x - reach, place.y - reach, place.x + reach, place.y + reach)
        ImageDraw.Draw(picture).ellipse(ring, outline=GOLD, width=max(size // 6, 1))
        gap = signal.at - verdict.signals[0].at
        tag = label(f"+{gap:.2f} s" if gap else "first", size, GOLD)
        stick(picture, tag, place.x, place.y + 1.15 * reach)


def _verdict(
    picture: Image.Image, call: Call, time: float, places: dict[PersonId, FacePosition]
) -> None:
    size = max(picture.height // 20, 8)
    banner = label(_ruling(call.roster), size, PINK, picture.width - size)
    stick(picture, banner, picture.width / 2, size / 3)
    finish = call.finish
    if not finish.shots:
        return
    moment = finish.shots[0].time + (time - finish.verdict.decided_at) / SLOWED
    shot = min(finish.shots, key=lambda shot: abs(shot.time - moment))
    card = finish_card(finish, shot, call.roster).convert("RGBA")
    height = round(picture.height * 0.34)
    card = card.resize((round(card.width * height / card.height), height))
    faces_are_low = np.mean([place.y for place in places.values()]) > 0.6 * picture.height
    top = size / 2 + banner.height if faces_are_low else picture.height - height - size / 3
    stick(picture, card, picture.width / 2, top)


def _ruling(roster: Roster) -> str:
    played = roster.match.rounds[-1]
    if played.loser is not None:
        line = roster.standing(played.loser)
        news = " and is out" if line.status is Status.OUT else ""
        ruling = f"{line.name} loses round {len(roster.match.rounds)}{news}."
    else:
        assert played.verdict is not None
        names = listed(map(roster.name, roster.in_row_order(played.verdict.doubtful)))
        is_close = played.verdict.outcome is Outcome.TOO_CLOSE
        ruling = f"Too close to call: {names}." if is_close else f"I could not see {names}."
    if winners := [line.name for line in roster.winners]:
        ruling += f" {listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"
    return ruling


def _text_size(picture: Image.Image, players: int) -> int:
    return max(int(picture.width / max(48, 6 * players)), 6)
