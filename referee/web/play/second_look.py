"""`replay --watch`: a recording's rounds, to be looked at again, ruled on and saved."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import reduce
from pathlib import Path
from threading import Event as Flag
from threading import RLock

from referee.base.errors import RefereeError
from referee.base.files import make_folder, open_input, whole_file
from referee.base.names import one_name
from referee.base.wording import clock, phrase
from referee.match import commands
from referee.match.events import Event, MatchChanged, Notice, Seated
from referee.match.groups import logs_folder
from referee.match.log import whole_log
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.match.standings import Matches, standings
from referee.output.annotations import Annotations, Call
from referee.rules.match import Match
from referee.rules.verdict import PersonId
from referee.run.family_verdicts import NOBODY, Word
from referee.run.replay import replay_file
from referee.video.clock import Timing
from referee.web.play import requests, view
from referee.web.site import data_url

_POLL = 0.1  # seconds; every wait has an end, so that Ctrl-C gets through on Windows too
_TOLD_BY = 1_000_000  # bytes at a video's start, by which it is known again


class _OvertakenError(Exception):
    """There has been a ruling since this pass began."""


class SecondLook:
    """`run` it on the main thread. The other methods are for any thread.

    A ruling changes who is racing afterwards, so each one has the video refereed again.
    """

    def __init__(self, videos: Sequence[Path], timings: Sequence[Timing], plan: Plan) -> None:
        self._videos, self._timings, self._plan = videos, timings, plan
        self._words: dict[int, Word] = dict(enumerate(plan.losers))  # by round, from 0
        self._names: dict[PersonId, str] = {}
        self._lock, self._has_changed = RLock(), Flag()
        self._notes, self._events = Annotations(), list[Event]()
        self._settled: list[Call] = []  # from the pass before, and not touched by the ruling
        self._progress: float | None = 0.0  # None once the pass is over
        self._looking_at, self._turn, self._is_saved = 0, 0, False
        self._portraits: dict[PersonId, bytes] = {}

    def run(self) -> None:
        """Until Ctrl-C. Raises RefereeError if the video cannot be refereed."""
        while True:
            with suppress(_OvertakenError):
                self._referee()
            while not self._has_changed.wait(_POLL):
                pass

    def state(self) -> view.View:
        with self._lock:
            calls, matches = self._calls, Matches()
            for event in self._to_log():
                matches.see(event.roster, event.action if isinstance(event, MatchChanged) else None)
            played = [_all_named(match, calls[-1].roster) for match in matches.played if calls]
            shown = {
                "screen": "rounds",
                "turn": self._turn,
                "game": self._plan.game,
                "progress": self._progress,
                "is_saved": self._is_saved,
                "rounds": [self._line(call) for call in calls],
                "standings": [asdict(score) for score in standings(played)],
                "notices": [event.message for event in self._events if isinstance(event, Notice)],
            }
            if not calls:
                return shown
            roster, finish = calls[min(self._looking_at, len(calls) - 1)]
            photos = {who: data_url(jpeg) for who, jpeg in self._portraits.items()}
            return shown | view.after_a_round(self._named(roster), photos, finish)

    def picture(self) -> None:
        """There is no live one."""

    def photo_finish(self) -> view.View:
        with self._lock:
            return view.photo_finish(self._call.finish)

    def obey(
        self, request: requests.PageRequest, turn: int | None = None, language: str | None = None
    ) -> str | None:
        with self._lock:
            requests.check_turn(request, turn, self._turn)
            match request:
                case requests.LookAt(index) if 0 <= index < len(self._calls):
                    self._looking_at, self._turn = index, self._turn + 1
                case commands.Overrule(loser):
                    if loser not in self._call.roster.match.rounds[-1].dealt_in:
                        raise RefereeError(phrase("There is no such player in this match."))
                    self._rule(self._call.roster.seat(loser))
                case commands.Void():
                    self._rule(NOBODY[0])
                case commands.Undo():
                    self._rule(None)
                case commands.Rename(player, name):
                    self._named(self._call.roster).after(commands.Rename(player, one_name(name)))
                    self._names[player], self._is_saved = one_name(name), False
                case requests.SaveFinish():
                    from referee.output.finish_card import save_finish  # its fonts are slow to load

                    path = save_finish(self._call.finish, self._named(self._call.roster), language)
                    return phrase("Saved as {path}", path=path)
                case requests.SaveScores():
                    self._save()
                case requests.HoldPlay():
                    pass
                case _:
                    raise RefereeError(phrase("That cannot be done with a recording."))
        return None

    @property
    def _calls(self) -> list[Call]:
        return [*self._settled, *self._notes.calls[len(self._settled) :]]

    @property
    def _call(self) -> Call:
        if self._looking_at >= len(self._calls):
            raise RefereeError(phrase("I am still watching the video."))
        return self._calls[self._looking_at]

    def _referee(self) -> None:
        with self._lock:
            self._has_changed.clear()
            notes, events = self._notes, self._events = Annotations(), list[Event]()
            losers = tuple(map(self._words.get, range(max(self._words, default=-1) + 1)))

        def follow(time: float, duration: float | None) -> None:
            with self._lock:
                if self._has_changed.is_set():
                    raise _OvertakenError
                self._progress = round(min(time / duration, 1), 2) if duration else 0.0
                self._portraits |= notes.portraits

        plan = replace(self._plan, losers=losers)
        replay_file(self._videos, plan, events.append, follow, notes, None, self._timings, False)
        with self._lock:
            self._progress = self._progress if self._has_changed.is_set() else None

    def _rule(self, word: Word) -> None:
        index, _ = self._looking_at, self._call
        self._words[index], self._settled = word, self._calls[:index]
        self._notes, self._events = Annotations(), []
        self._progress, self._is_saved, self._turn = 0.0, False, self._turn + 1
        self._has_changed.set()

    def _line(self, call: Call) -> view.View:
        roster, played = self._named(call.roster), call.roster.match.rounds[-1]
        return {
            "number": len(roster.match.rounds),
            "at": clock(call.finish.verdict.decided_at),
            "loser": played.loser and roster.name(played.loser),
            "outcome": call.finish.verdict.outcome,
            "ruling": played.ruling,
            "winners": [line.name for line in roster.winners],
        }

    def _renames(self, roster: Roster) -> list[commands.Rename]:
        """The old names come off first, as one may have moved to another player."""
        own = {who.id: self._names[who.id] for who in roster.match.people if who.id in self._names}
        return [
            *(commands.Rename(who, "") for who in own),
            *map(commands.Rename, own, own.values()),
        ]

    def _named(self, roster: Roster) -> Roster:
        return reduce(Roster.after, self._renames(roster), roster)

    def _to_log(self) -> list[Seated | MatchChanged]:
        events = [each for each in self._events.copy() if isinstance(each, Seated | MatchChanged)]
        for rename in self._renames(events[-1].roster) if events else ():
            last = events[-1]
            events.append(MatchChanged(last.time, rename, last.roster, last.roster.after(rename)))
        return events

    def _save(self) -> None:
        """Under a name that comes from the video, so that saving it again counts it once."""
        if self._progress is not None or not self._calls:
            raise RefereeError(phrase("I am still watching the video."))
        with open_input(self._videos[0], "video") as video:
            name = hashlib.sha256(video.read(_TOLD_BY)).hexdigest()[:16]
        make_folder(folder := logs_folder(self._plan.group))
        with whole_file(folder / f"video-{name}.jsonl") as draft:
            draft.write_bytes(whole_log(self._to_log()))
        self._is_saved = True


def _all_named(match: Match, roster: Roster) -> Match:
    people = (replace(who, name=who.name or roster.name(who.id)) for who in match.people)
    return replace(match, people=tuple(people))
