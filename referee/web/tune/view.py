"""Traces, verdicts and pictures as the JSON that the page draws."""

from dataclasses import replace
from typing import Any

import numpy as np

from referee.games.gesture.evidence import Evidence, State
from referee.games.kits import gesture_for
from referee.games.pig.fingertip import nearest_fingertip
from referee.rules.games import Game
from referee.settings.thresholds import Settings
from referee.tuning.corrections import Corrections, race_time, same_race
from referee.tuning.footage import Still
from referee.tuning.rejudging import Judgement
from referee.tuning.report import verdict_words
from referee.tuning.sliders import SCALES, Slider, level_of
from referee.tuning.trace import FaceTrace, Landmarks, Trace, nearest
from referee.video.frame import Frame
from referee.vision.face import Face, Mark
from referee.vision.workers import in_parallel
from referee.web.site import data_url

Json = dict[str, Any]

STALE_AFTER = 0.6  # seconds; what was measured any further off does not belong to the picture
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
        "people": [_plot(trace.game, person) for person in trace.people],
    }


def players(trace: Trace, judged: Judgement, settings: Settings, time: float) -> list[Json]:
    gesture, threshold, rows = gesture_for(trace.game), SCALES[trace.game].threshold, []
    for seat, who in judged.players.items():
        name = judged.given_name(seat)
        is_dark = trace.is_stalled and time >= trace.looks[-1]
        latest = () if is_dark else trace.people[who].between(time - STALE_AFTER, time)[-1:]
        line = gesture.line(settings.for_player(seat, name))
        rows.append(
            {
                "seat": seat,
                "person": who,
                "name": judged.name(seat),
                "key": replace(threshold, seat=seat, owner=name).key(settings),
                "level": _level(trace.game, latest[0]) if latest else None,
                "now": (latest[0].against(line).state if latest else State.UNKNOWN).name.lower(),
            }
        )
    return rows


def rounds(judged: Judgement, baseline: Judgement, corrections: Corrections) -> list[Json]:
    """Each round, with what it `was` in the baseline if that differs. Lost rounds are kept."""
    unmatched, cards = baseline.verdicts, []
    for index, verdict in enumerate(judged.verdicts):
        if old := same_race(verdict, unmatched):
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


def _plot(game: Game, person: FaceTrace) -> Json:
    return {
        "times": np.round(person.times, 3).tolist(),
        "levels": [_level(game, seen) for seen in person.evidence],
        "inView": [int(seen.is_in_view) for seen in person.evidence],
    }


def _level(game: Game, seen: Evidence) -> float | None:
    level = level_of(game, seen)
    return None if level is None else round(level, 3)


def _landmarks(person: FaceTrace, time: float) -> Landmarks | None:
    if not person.seen_at:
        return None
    index = nearest(person.seen_at, time)
    return person.faces[index] if abs(person.seen_at[index] - time) < STALE_AFTER else None


def _hand(frame: Frame, marks: Landmarks | None) -> Any:
    if marks is None:
        return None
    # Only the named landmarks are saved. They and the face's middle are all that this needs.
    points = np.tile(marks.mean(axis=0), (_MESH_POINTS, 1)).astype(float)
    points[list(Mark)] = marks
    tip = nearest_fingertip(frame, Face(points, 0.0))
    return tip.hand.points.round().tolist() if tip else None
