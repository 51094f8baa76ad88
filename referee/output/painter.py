"""Draws names, signals, verdicts and the photo finish on one frame of a recording."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from PIL import Image, ImageDraw

from referee.base.catalogue import translated
from referee.base.wording import joined, phrase
from referee.match.roster import Roster
from referee.output.annotations import Annotations, Call, FacePosition
from referee.output.calls import later_by, who_won, why_nobody_lost
from referee.output.finish_card import SLOWED, finish_card
from referee.output.lettering import CREAM, GOLD, PINK, label, stick
from referee.rules.match import Ruling, Status
from referee.rules.verdict import PersonId
from referee.video.frame import Image as Pixels

SHORTEST_CALL, LONGEST_CALL = 3.0, 7.0  # seconds that a verdict stays up
LAST_PICTURE = 1.0  # seconds for which the photo finish rests on its last picture
_GREY = (200, 194, 208)

Places = dict[PersonId, FacePosition]
Tag = tuple[Image.Image, float, float]  # with its middle and its top
Area = tuple[float, float, float, float]  # left, top, right and bottom


def call_ends(call: Call) -> float:
    shots = call.finish.shots
    slow_motion = SLOWED * (shots[-1].time - shots[0].time) + LAST_PICTURE if shots else 0.0
    return call.finish.verdict.decided_at + min(max(slow_motion, SHORTEST_CALL), LONGEST_CALL)


def paint(rgb: Pixels, time: float, notes: Annotations) -> Pixels:
    begun = [call for call in notes.calls if call.finish.verdict.signals[0].at <= time]
    call = begun[-1] if begun and time < call_ends(begun[-1]) else None
    if call and time >= call.finish.verdict.decided_at:
        return paint_verdict(rgb, time, notes, call, has_finish=True)
    decided = [each for each in begun if each.finish.verdict.decided_at <= time]
    return _marked(rgb, time, notes, call, decided[-1] if decided else None)


def paint_race(rgb: Pixels, time: float, notes: Annotations, call: Call) -> Pixels:
    """With nothing of its verdict."""
    earlier = [
        each
        for each in notes.calls
        if each.finish.verdict.decided_at < call.finish.verdict.decided_at
    ]
    return _marked(rgb, time, notes, call, earlier[-1] if earlier else None)


def paint_verdict(
    rgb: Pixels, time: float, notes: Annotations, call: Call, has_finish: bool = False
) -> Pixels:
    picture, places = Image.fromarray(rgb), _places(notes, time)
    tags = [*_signals(picture, call, time, places), *_name_tags(picture, places, call.roster, True)]
    size = max(picture.height // 20, 8)
    cards = [label(translated(_ruling(call.roster)), size, PINK, picture.width - size)]
    if has_finish and (finish := call.finish).shots:
        moment = finish.shots[0].time + (time - finish.verdict.decided_at) / SLOWED
        shot = min(finish.shots, key=lambda shot: abs(shot.time - moment))
        cards.append(
            finish_card(finish, shot, call.roster, round(0.28 * picture.height)).convert("RGBA")
        )
    # By where they were at the verdict, so that the banner does not jump about.
    then = _places(notes, call.finish.verdict.decided_at)
    taken = [_box(*tag) for tag in _name_tags(picture, then, call.roster, True)]
    taken += [(x - width, y - width, x + width, y + 2 * width) for _, x, y, width in then.values()]
    for card in cards:
        spot = _clearest_spot(picture, card, taken)
        stick(picture, card, *spot)
        taken.append(_box(card, *spot))
    for tag in tags:
        stick(picture, *tag)
    return np.asarray(picture)


def _marked(
    rgb: Pixels, time: float, notes: Annotations, call: Call | None, last: Call | None
) -> Pixels:
    picture, places = Image.fromarray(rgb), _places(notes, time)
    score = last.roster if last and not last.roster.match.is_over else None
    roster = score or notes.roster
    assert roster is not None
    signals = _signals(picture, call, time, places) if call else []
    for tag in (*signals, *_name_tags(picture, places, roster, score is not None)):
        stick(picture, *tag)
    return np.asarray(picture)


def _places(notes: Annotations, time: float) -> Places:
    lines = notes.roster.standings if notes.roster else ()
    return {line.id: place for line in lines if (place := notes.place(line.id, time))}


def _box(card: Image.Image, middle: float, top: float) -> Area:
    return middle - card.width / 2, top, middle + card.width / 2, top + card.height


def _overlap(one: Area, other: Area) -> float:
    (left, top), (right, bottom) = map(max, one[:2], other[:2]), map(min, one[2:], other[2:])
    return max(right - left, 0) * max(bottom - top, 0)


def _clearest_spot(
    picture: Image.Image, card: Image.Image, taken: list[Area]
) -> tuple[float, float]:
    def covers(spot: tuple[float, float]) -> float:
        return sum(_overlap(_box(card, *spot), area) for area in taken)

    margin = picture.height / 60
    middles = picture.width / 2, card.width / 2 + margin, picture.width - card.width / 2 - margin
    return min(product(middles, (margin, picture.height - card.height - margin)), key=covers)


def _name_tags(
    picture: Image.Image, places: Places, roster: Roster, has_score: bool
) -> Iterator[Tag]:
    players, before = len(places), None
    rows = 2 if players > 6 else 1  # at a crowded table, neighbours' tags would overlap
    for index, (person, place) in enumerate(places.items()):
        line = roster.standing(person)
        is_out = has_score and line.status is Status.OUT
        score = phrase("out") if is_out else "".join(line.letters) * has_score
        tag = label(
            translated(joined(filter(None, (line.name, score)), " · ")),
            _text_size(picture, players),
            _GREY if is_out else CREAM,
            round(0.85 * rows * picture.width / players),
        )
        top = place.y - 1.1 * place.width - tag.height * (1 + 1.1 * (index % rows))
        while before and _overlap(_box(tag, place.x, top), before):
            top = before[1] - 1.05 * tag.height
        before = _box(tag, place.x, top)
        yield tag, place.x, top


def _signals(picture: Image.Image, call: Call, time: float, places: Places) -> Iterator[Tag]:
    """Draws a ring round each who has signalled, and gives their times."""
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
        tag = label(
            translated(later_by(gap) if gap else phrase("first")), size, GOLD, round(1.8 * reach)
        )
        yield tag, place.x, place.y + 1.15 * reach


def _ruling(roster: Roster) -> str:
    played, number = roster.match.rounds[-1], len(roster.match.rounds)
    ruling = phrase("Round {number} is void. Nobody loses it.", number=number)
    if played.loser is not None:
        line = roster.standing(played.loser)
        ruling = phrase("{name} loses round {number}.", name=line.name, number=number)
        if line.status is Status.OUT:
            ruling = phrase(
                "{name} loses round {number} and is out.", name=line.name, number=number
            )
    elif played.ruling is not Ruling.VOID:
        ruling = joined((why_nobody_lost(roster), "."), "")
    return joined((ruling, who_won(roster))) if roster.winners else ruling


def _text_size(picture: Image.Image, players: int) -> int:
    return max(int(picture.width / max(48, 6 * players)), 6)
