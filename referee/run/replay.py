"""Runs the pipeline over a recording."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.libraries import loading_libraries
from referee.base.wording import clock
from referee.match.engine import Pipeline
from referee.match.events import Event, Notice, Topic
from referee.match.plan import Plan
from referee.output.results import Result

if TYPE_CHECKING:
    from referee.output.annotations import MatchNotes

UNUSED_SECONDS = 30.0  # this much video after the win could hold another round
_TIMED_WARNINGS = (Topic.OUT_OF_SIGHT, Topic.STUCK, Topic.ONLOOKER, Topic.SPOONS)


def replay_file(
    path: Path,
    plan: Plan,
    on_event: Callable[[Event], None] = lambda event: None,
    on_progress: Callable[[float, float | None], None] = lambda time, duration: None,
    notes: MatchNotes | None = None,
) -> Result:
    """Referee the video until it ends or the match is won, filling in the `notes` if given."""
    warnings: list[str] = []

    def publish(events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Notice) and event.topic in _TIMED_WARNINGS:
                event = replace(event, message=f"At {clock(event.time)}: {event.message}")
            if isinstance(event, Notice) and event.topic in (*_TIMED_WARNINGS, Topic.RECORDING):
                warnings.append(event.message)
            on_event(event)

    with loading_libraries():
        from referee.video.file import VideoFile
    with VideoFile(path) as video:
        with loading_libraries():  # only now, so that a bad file is refused at once
            from referee.run.watcher import Lookout
        with Lookout(plan.game, plan.settings) as lookout:
            pipeline = Pipeline(lookout, replace(plan, source=str(path), recording=True))
            for frame in video:
                publish(pipeline.feed(frame))
                if notes:
                    notes.see(frame, lookout, pipeline.match)
                on_progress(frame.time, video.duration)
                if pipeline.match.is_over:
                    break
            # Before finishing, since damage may be why nobody was found.
            publish([Notice(pipeline.time, Topic.RECORDING, text) for text in video.warnings])
            if notes and pipeline.match.is_over:
                notes.see_out(video, lookout, pipeline.match)
            publish(pipeline.finish())
            if notes:
                notes.see_verdict(lookout, pipeline.match)
        unused = (video.duration or 0.0) - pipeline.time
    if pipeline.match.is_over and unused > UNUSED_SECONDS:
        message = (
            f"The match was won at {clock(pipeline.time)}, with {clock(unused)} of video left."
            " If they played on, give their house rules with --lives, --word or --rounds."
        )
        publish([Notice(pipeline.time, Topic.RECORDING, message)])
    return Result._of(pipeline.match, warnings)
