"""Traces, verdicts and pictures as the JSON that the page draws."""

from dataclasses import replace
from typing import Any

import numpy as np

from referee.games.gesture.holds import State
from referee.games.gesture.protocol import Reading
from referee.games.kits import gesture_for
from referee.games.pig.fingertip import nearest_fingertip
from referee.rules.games import Game
from referee.rules.verdict import Verdict
from referee.settings.thresholds import Settings
from referee.tuning.corrections import SLACK, Corrections, race_time
from referee.tuning.footage import Still
from referee.tuning.rejudging import Judgement
from referee.tuning.report import verdict_words
from referee.tuning.sliders import SCALES, Slider, player_key
from referee.tuning.trace import FaceTrace, Landmarks, Trace, nearest
from referee.video.frame import Frame
from referee.vision.face import Face, Mark
from referee.vision.workers import in_parallel
from referee.web.site import data_url

Json = dict[str, Any]

STALE_AFTER = 0.35  # seconds; the landmarks of a look further off would be drawn in the wrong place
_MESH_POINTS = 468


def slider(one: Slider) -> Json:
    low, high = one.limits
    names = {"section": one.section, "name": one.name, "label": one.label}
    return {**names, "low": low, "high": high, "default": one.default, "help": one.description}


def traces(trace: Trace) -> Json:
    start, end = (trace.frames[0], trace.frames[-1]) if trace.frames else (0, 0)
    return {
        "start": start,
        "end": end,
        "live": not trace.has_ended,
        "warnings": trace.warnings,
        "people": [_plot(person) for person in trace.people],
    }


def players(trace: Trace, judged: Judgement, settings: Settings, time: float) -> list[Json]:
    gesture, threshold, rows = gesture_for(trace.game), SCALES[trace.game].threshold, []
    for seat, who in judged.players.items():
        name = judged.given_name(seat)
        key = player_key(settings, seat, name)
        latest = trace.people[who].between(time - STALE_AFTER, time)[-1:]
        own = settings.for_player(seat, name)
        rows.append(
            {
                "seat": seat,
                "person": who,
                "name": judged.name(seat),
                "key": key,
                "threshold": replace(threshold, player=key).value(settings),
                "level": _level(latest[0]) if latest else None,
                "now": (gesture.state(latest[0], own) if latest else State.UNKNOWN).name.lower(),
            }
        )
    return rows


def rounds(judged: Judgement, baseline: Judgement, corrections: Corrections) -> list[Json]:
    """Each round, with what it `was` in the baseline if that differs. Lost rounds are kept."""
    unmatched, cards = baseline.verdicts, []
    for index, verdict in enumerate(judged.verdicts):
        old = next((old for old in unmatched if _is_same_race(old, verdict)), None)
        if old:
            unmatched.remove(old)
        words = verdict_words(verdict, judged)
        was = verdict_words(old, baseline) if old else "No round"
        said = [
            n for n, loss in enumerate(corrections.losses) if judged.rounds_of.get(loss) == index
        ]
        seat, dealt_in = judged.roster.seat, judged.roster.match.rounds[index].dealt_in
        cards.append(
            {
                "number": index + 1,
                "time": race_time(verdict),
                "decided": verdict.decided_at,
                "words": words,
                "was": None if was == words else was,
                "loser": judged.loser_seat(verdict),
                "signals": [
                    {"seat": seat(s.person), "at": s.at, "error": s.error} for s in verdict.signals
                ],
                "seats": sorted(map(seat, dealt_in)),
                "loss": said[0] if said else None,
            }
        )
    for old in unmatched:
        gone = {"time": race_time(old), "words": "No round", "was": verdict_words(old, baseline)}
        cards.append({**gone, "number": None, "signals": []})
    return sorted(cards, key=lambda card: card["time"])


def picture(still: Still, trace: Trace) -> Json:
    faces = [_landmarks(person, still.time) for person in trace.people]
    frame = still.frame if trace.game is Game.PIG else None
    hands = in_parallel(lambda marks: _hand(frame, marks), faces) if frame else []
    return {
        "time": still.time,
        "image": data_url(still.jpeg),
        "size": trace.size,
        "faces": [None if marks is None else marks[:, :2].round().tolist() for marks in faces],
        "hands": [hand for hand in hands if hand],
    }


def _plot(person: FaceTrace) -> Json:
    onsets = {reading.onset.at for reading in person.readings if reading.onset}
    return {
        "times": np.round(person.times, 3).tolist(),
        "levels": [_level(reading) for reading in person.readings],
        "inView": [int(reading.in_view) for reading in person.readings],
        "onsets": sorted(map(float, onsets)),
    }


def _level(reading: Reading) -> float | None:
    return None if reading.level is None else round(float(reading.level), 3)


def _is_same_race(one: Verdict, other: Verdict) -> bool:
    latest_start = max(race_time(one), race_time(other))
    return latest_start <= min(one.decided_at, other.decided_at) + SLACK / 2


def _landmarks(person: FaceTrace, time: float) -> Landmarks | None:
    if not person.times:
        return None
    index = nearest(person.times, time)
    marks = person.faces[index]
    return None if abs(person.times[index] - time) > STALE_AFTER or np.isnan(marks).any() else marks


def _hand(frame: Frame, marks: Landmarks | None) -> Any:
    if marks is None:
        return None
    # Only the named landmarks are saved. They and the face's middle are all that this needs.
    points = np.tile(marks.mean(axis=0), (_MESH_POINTS, 1)).astype(float)
    points[list(Mark)] = marks
    tip = nearest_fingertip(frame, Face(points, 0.0))
    return tip.hand.points.round().tolist() if tip else None
