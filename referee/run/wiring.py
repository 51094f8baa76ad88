"""Where a game's parts are put together, for live play, replays, inspections and the tuner."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from referee.base.libraries import loading_libraries
from referee.games.kits import kit_for
from referee.games.protocols import Focus, Judge, Observation, Race
from referee.match import commands
from referee.match.engine import Engine, HostsWord
from referee.match.events import Event
from referee.match.plan import Plan
from referee.people.sighting import TrackId
from referee.rules.games import Game
from referee.rules.verdict import PersonId, Verdict
from referee.settings.thresholds import Settings

if TYPE_CHECKING:
    from referee.output.photo_finish import PhotoFinish
    from referee.run.watcher import Watcher
    from referee.video.frame import Frame


def assemble(game: Game, settings: Settings) -> tuple[Watcher, Judge[Any]]:
    """This loads the vision libraries and the models, which takes a second or two."""
    with loading_libraries():
        from referee.run.watcher import Watcher

        kit = kit_for(game)
    return Watcher(kit), judge_for(game, settings)


def judge_for(game: Game, settings: Settings) -> Judge[Any]:
    """By itself, for evidence that has been saved."""
    return kit_for(game).judge(settings)


class Everyone:
    """With no match to keep: each face at the table is a person, and all are racing."""

    def __init__(self, game: Game, settings: Settings) -> None:
        self.watcher, self.judge = assemble(game, settings)
        self.people: dict[TrackId, PersonId] = {}  # numbered from 0, as they were found
        self.seen = Observation()
        self.start = 0.0  # of the race
        self._settings = settings

    @property
    def race(self) -> Race:
        return Race(frozenset(self.people.values()), self.start)

    def see(
        self, frame: Frame, backlog: float = 0.0, at_risk: Collection[PersonId] = ()
    ) -> Observation:
        return self._take(self.watcher.see(frame, self._focus(at_risk), backlog))

    def finish(self) -> None:
        self._take(self.watcher.finish(self._focus(())))
        self.watcher.recent.clear()

    def _focus(self, at_risk: Collection[PersonId]) -> Focus:
        row = self.seen.tracks
        closer = frozenset(track for track, person in self.people.items() if person in at_risk)
        return Focus(row, frozenset(row), self.start, closer)

    def _take(self, seen: Observation) -> Observation:
        self.seen, thresholds = seen, {}
        for seat, face in enumerate(seen.faces, 1):
            person = self.people.setdefault(face.track, PersonId(len(self.people)))
            thresholds[person] = self._settings.for_player(seat)
        if seen.evidence:
            self.judge.see({self.people[t]: own for t, own in seen.evidence.items()}, thresholds)
        return seen


class Table:
    """A watcher that feeds an engine, and an engine that tells it where to look."""

    def __init__(self, plan: Plan, hosts_word: HostsWord | None = None) -> None:
        self._watcher, judge = assemble(plan.game, plan.settings)
        self.engine = Engine(plan, judge, hosts_word)

    def feed(self, frame: Frame, backlog: float = 0.0) -> list[Event]:
        return self.engine.step(self._watcher.see(frame, self.engine.focus, backlog))

    def finish(self) -> list[Event]:
        return self.engine.finish(self._watcher.finish(self.engine.focus))

    def command(self, command: commands.Command) -> list[Event]:
        events = self.engine.command(command)
        if isinstance(command, commands.FindSeats):
            self._watcher.start_afresh()
        return events

    def photo_finish(self, verdict: Verdict) -> PhotoFinish:
        """Call at the verdict, while its frames are still kept."""
        from referee.output.photo_finish import PhotoFinish

        engine = self.engine
        return PhotoFinish(verdict, engine.sightings, engine.seen.pile, self._watcher.recent)

    def close(self) -> None:
        self._watcher.recent.clear()
