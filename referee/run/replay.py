"""Referees a recording."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.libraries import loading_libraries
from referee.base.wording import clock, listed, phrase
from referee.match.engine import Engine
from referee.match.events import Event, MatchWon, Notice, Topic
from referee.match.plan import Plan
from referee.output.results import Result, result_of
from referee.people.stretches import is_closed, rows_of
from referee.run.family_verdicts import FamilyVerdicts
from referee.run.match_after_match import MatchAfterMatch
from referee.run.wiring import Table
from referee.video.clock import Timing

if TYPE_CHECKING:
    from referee.output.annotations import Annotations
    from referee.output.line_up import LineUp

SMALL_FACE = 24  # pixels; signals begin to be missed
_PICTURE_ADVICE = " " + phrase(
    "`referee replay` with --faces who.png saves a numbered picture of who I found."
)
_PLAYED_ON = phrase(
    "They played on after the win, and I took that for a new match. If it was the same one, give"
    " their house rules with --lives, --word or --rounds."
)
_TIMED_WARNINGS = (
    *(Topic.OUT_OF_SIGHT, Topic.STUCK, Topic.ONLOOKER, Topic.SPOONS),
    *(Topic.WHO, Topic.FACELESS, Topic.PLAYS_ON),
)


def replay_file(
    paths: Sequence[Path],
    plan: Plan,
    on_event: Callable[[Event], None] = lambda event: None,
    on_progress: Callable[[float, float | None], None] = lambda time, duration: None,
    notes: Annotations | None = None,
    line_up: LineUp | None = None,
    timings: Sequence[Timing] = (),
    is_strict: bool = True,
) -> Result:
    """Referee every match in the files. Fills in `notes` and `line_up`.

    They follow each other, unless they have `timings`.
    """
    source = listed(map(str, paths if timings else paths[:1]))
    plan = replace(plan, source=source, recording=True, picture_advice=_PICTURE_ADVICE)
    family, warnings = FamilyVerdicts(plan, is_strict), []

    def publish(events: Iterable[Event]) -> None:
        for event in family.with_doubts(events):
            if isinstance(event, Notice) and event.topic in _TIMED_WARNINGS:
                event = replace(
                    event,
                    message=phrase(
                        "At {time}: {message}", time=clock(event.time), message=event.message
                    ),
                )
            if isinstance(event, Notice) and event.topic in (*_TIMED_WARNINGS, Topic.RECORDING):
                warnings.append(event.message)
            on_event(event)

    def warn(*messages: str | None) -> None:
        publish(Notice(engine.time, Topic.RECORDING, message) for message in messages if message)

    with loading_libraries():
        from referee.run.recording import Recording
    # The video first, so that a bad file is refused before the models load.
    with (
        Recording(paths, timings) as video,
        closing(Table(plan, family.loser, None, notes is not None, video.cameras)) as table,
    ):
        engine = table.engine
        evening = MatchAfterMatch(engine)
        doubts_at_the_win: list[str] = []  # after it, they may leave the table

        def doubts() -> list[str]:
            return list(_doubts_about_faces(engine, warnings, bool(plan.names or plan.count)))

        def take(events: list[Event]) -> None:
            if any(isinstance(event, MatchWon) for event in events):
                doubts_at_the_win[:] = doubts()
            if notes:
                _take_notes(notes, table)
            publish(evening.see(events))

        for frame in video:
            take(table.feed(frame))
            if line_up and len(evening.matches) == 1 and not evening.is_between:
                line_up.see(table.picture, engine.roster, engine.seen)
            on_progress(frame.time, video.duration)
        warn(*video.warnings)  # before finishing, since damage may be why nobody was found
        if not engine.match.is_over:
            take(table.finish())
        warn(*(doubts_at_the_win if evening.is_between else doubts()))
    first, *later = evening.matches
    if notes:
        del notes.calls[sum(len(each.match.rounds) for each in evening.matches) :]
    warn(family.left_over(), _PLAYED_ON if later else None)
    later_matches = tuple(result_of(each, (), evening.late) for each in later)
    return replace(result_of(first, warnings, evening.late), later_matches=later_matches)


def _doubts_about_faces(engine: Engine, said: list[str], is_counted: bool) -> Iterator[str]:
    """What may explain a round that was undecided, or never seen at all."""
    if engine.faceless and not any(engine.faceless in warning for warning in said):
        yield phrase("A player may be missing, as {why}.", why=engine.faceless.value)
    if doubtful := engine.doubtful_players:
        names = listed(map(engine.roster.name, doubtful))
        yield phrase(
            "{names} may be only a picture, or watching. Say how many play, as in --players 5.",
            names=names,
        )
    rows = list(rows_of(engine.seen.faces).values())
    if rows and not is_closed(rows) and not is_counted:
        players = len(engine.roster.standings)
        yield (
            phrase(
                "The pictures do not overlap all round, so someone could be sitting between"
                " them. I found {players} players. If that is everyone, say so with"
                " --players {players}.",
                players=players,
            )
        )
    narrowest = min((seen.width for seen in engine.sightings.values()), default=SMALL_FACE)
    if narrowest < SMALL_FACE:
        yield (
            phrase(
                "Some faces are too small to judge well: {narrowest:.0f} pixels wide, where"
                " 30 are needed. Film from closer, or with more pixels.",
                narrowest=narrowest,
            )
        )


def _take_notes(notes: Annotations, table: Table) -> None:
    engine, frame = table.engine, table.picture
    rounds = engine.match.rounds
    verdict = rounds[-1].verdict if rounds else None
    if verdict and not (notes.calls and notes.calls[-1].finish.verdict is verdict):
        notes.add_call(engine.roster, table.photo_finish(verdict))
    if notes.calls:
        notes.calls[-1].finish.follow(frame, engine.arrival)
    notes.see(frame, engine.roster, engine.sightings)
