"""Where a game's parts are put together, for live play, replays, inspections and the tuner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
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
    from referee.people.recognition import Memories
    from referee.run.watchers import Watchers
    from referee.video.frame import Frame

FINISH_SECONDS = 3.0  # of video for a photo finish: a slow reach, the hold, and the verdict's wait
DOUBT_LASTS = 2.0  # seconds for which a new face may yet be known again, before it is someone new


def assemble(
    game: Game,
    settings: Settings,
    memories: Memories | None = None,
    kept_seconds: float = 0.0,
    cameras: Sequence[int] = (1,),
) -> tuple[Watchers, Judge[Any]]:
    """This loads the vision libraries and the models, which takes a second or two."""
    with loading_libraries():
        from referee.run.watchers import Watchers

        kit = kit_for(game)
    kit = replace(kit, kept_seconds=max(kit.kept_seconds, kept_seconds))
    return Watchers(kit, memories or {}, cameras), judge_for(game, settings)


def judge_for(game: Game, settings: Settings) -> Judge[Any]:
    """By itself, for evidence that has been saved."""
    return kit_for(game).judge(settings)


class Everyone:
    """With no match to keep: each face at the table is a person, and all are racing."""

    def __init__(
        self,
        game: Game,
        settings: Settings,
        is_counting: bool = False,
        cameras: Sequence[int] = (1,),
    ) -> None:
        self._is_counting, self._is_seating = is_counting, True
        self.watchers, self.judge = assemble(game, settings, cameras=cameras)
        self.people: dict[TrackId, PersonId] = {}  # numbered from 0, as they were found
        self.seen = Observation()
        self.start = 0.0  # of the race
        self._settings = settings
        self._first_seen: dict[TrackId, float] = {}

    @property
    def race(self) -> Race:
        return Race(frozenset(self.people.values()), self.start)

    def see(self, frame: Frame, backlog: float = 0.0) -> Observation:
        return self._take(self.watchers.see(frame, self._focus, backlog))

    def finish(self) -> None:
        self._take(self.watchers.finish(self._focus))
        self.watchers.close()

    @property
    def _focus(self) -> Focus:
        row, everyone = tuple(self.people), frozenset(self.people)
        focus = Focus(row, everyone, self.start, playing=everyone)
        return focus._replace(is_counting=self._is_counting, is_seating=self._is_seating)

    def _take(self, seen: Observation) -> Observation:
        for face in seen.faces:
            since = self._first_seen.setdefault(face.track, seen.time)
            if face.is_stranger or seen.time - since >= DOUBT_LASTS:
                self.people.setdefault(face.track, PersonId(len(self.people)))
        faces = [face for face in seen.faces if face.track in self.people]
        evidence = {track: own for track, own in seen.evidence.items() if track in self.people}
        self.seen = replace(seen, faces=faces, evidence=evidence)
        if evidence:
            seats = enumerate((self.people[face.track] for face in faces), 1)
            thresholds = {person: self._settings.for_player(seat) for seat, person in seats}
            self.judge.see({self.people[t]: own for t, own in evidence.items()}, thresholds)
            self._is_seating &= not self.judge.is_contested(self.race)
        return self.seen


class Table:
    """Watchers that feed an engine, and an engine that tells them where to look."""

    def __init__(
        self,
        plan: Plan,
        hosts_word: HostsWord | None = None,
        memories: Memories | None = None,
        shows_finish: bool = True,
        cameras: Sequence[int] = (1,),
    ) -> None:
        """`memories` are an earlier table's, so that its people are known again."""
        kept_seconds = FINISH_SECONDS * shows_finish
        self.watchers, judge = assemble(plan.game, plan.settings, memories, kept_seconds, cameras)
        self.engine = Engine(plan, judge, hosts_word)

    def feed(self, frame: Frame, backlog: float = 0.0) -> list[Event]:
        return self.engine.step(self.watchers.see(frame, self.engine.focus, backlog))

    def finish(self) -> list[Event]:
        return self.engine.finish(self.watchers.finish(self.engine.focus))

    def command(self, command: commands.Command) -> list[Event]:
        before = self.engine.roster
        events = self.engine.command(command)
        if isinstance(command, commands.Identify):
            after = self.engine.roster
            mistaken = [one for one in before.tracks if after.whose(one) != before.whose(one)]
            self.watchers.start_again_with(set(mistaken) & set(after.tracks))
        return events

    @property
    def picture(self) -> Frame:
        """The newest, of every camera. There is none until a frame has been fed."""
        frame = self.watchers.mosaic.frame
        assert frame is not None
        return frame

    @property
    def memories(self) -> Memories:
        return self.watchers.memories(self.engine.roster.tracks)

    def photo_finish(self, verdict: Verdict) -> PhotoFinish:
        """Call at the verdict, while its frames are still kept."""
        from referee.output.photo_finish import PhotoFinish

        engine = self.engine
        return PhotoFinish(verdict, engine.sightings, engine.seen.pile, self.watchers.recent)

    def close(self) -> None:
        self.watchers.close()
