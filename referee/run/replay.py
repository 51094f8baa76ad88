"""Referees a recording."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.libraries import loading_libraries
from referee.base.wording import clock
from referee.match.events import Event, Notice, Topic
from referee.match.plan import Plan
from referee.output.results import Result, result_of
from referee.run.family_verdicts import FamilyVerdicts
from referee.run.wiring import Table

if TYPE_CHECKING:
    from referee.output.annotations import Annotations
    from referee.video.frame import Frame

UNUSED_SECONDS = 30.0  # this much video after the win could hold another round
_TIMED_WARNINGS = (Topic.OUT_OF_SIGHT, Topic.STUCK, Topic.ONLOOKER, Topic.SPOONS)


def replay_file(
    path: Path,
    plan: Plan,
    on_event: Callable[[Event], None] = lambda event: None,
    on_progress: Callable[[float, float | None], None] = lambda time, duration: None,
    notes: Annotations | None = None,
) -> Result:
    """Referee the video until it ends or the match is won, filling in the `notes` if given."""
    plan = replace(plan, source=str(path), recording=True)
    family, warnings = FamilyVerdicts(plan), []

    def publish(events: Iterable[Event]) -> None:
        for event in family.with_doubts(events):
            if isinstance(event, Notice) and event.topic in _TIMED_WARNINGS:
                event = replace(event, message=f"At {clock(event.time)}: {event.message}")
            if isinstance(event, Notice) and event.topic in (*_TIMED_WARNINGS, Topic.RECORDING):
                warnings.append(event.message)
            on_event(event)

    def warn(*messages: str | None) -> None:
        publish(Notice(engine.time, Topic.RECORDING, message) for message in messages if message)

    with loading_libraries():
        from referee.video.file import VideoFile
    # The video first, so that a bad file is refused before the models load.
    with VideoFile(path) as video, closing(Table(plan, family.loser)) as table:
        engine = table.engine
        for frame in video:
            publish(table.feed(frame))
            if notes:
                _take_notes(notes, table, frame)
            on_progress(frame.time, video.duration)
            if engine.match.is_over:
                break
        ended_at = engine.time
        warn(*video.warnings)  # before finishing, since damage may be why nobody was found
        if not engine.match.is_over:
            publish(table.finish())
        if notes:
            _take_notes(notes, table, frame)
            for frame in video:  # the last photo finish needs a little more
                if notes.calls[-1].finish.is_complete:
                    break
                table.feed(frame)
                _take_notes(notes, table, frame)
    warn(family.left_over())
    if engine.match.is_over:
        warn(unused_video(ended_at, video.duration or 0.0))
    return result_of(engine.roster, warnings)


def unused_video(won_at: float, length: float) -> str | None:
    """A warning, if much of the video comes after the win."""
    message = (
        f"The match was won at {clock(won_at)}, with {clock(length - won_at)} of video left."
        " If they played on, give their house rules with --lives, --word or --rounds."
    )
    return message if length - won_at > UNUSED_SECONDS else None


def _take_notes(notes: Annotations, table: Table, frame: Frame) -> None:
    engine = table.engine
    rounds = engine.match.rounds
    if len(rounds) > len(notes.calls) and (verdict := rounds[-1].verdict):
        notes.add_call(engine.roster, table.photo_finish(verdict))
    if notes.calls:
        notes.calls[-1].finish.follow(frame, engine.arrival)
    notes.see(frame.time, engine.roster, engine.sightings)
