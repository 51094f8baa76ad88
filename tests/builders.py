"""Tiny builders of verdicts, and a room in which the camera sees what a test says."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

from referee.games.protocols import Judge, Observation
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.people.sighting import Claim, Place, Sighting, TrackId
from referee.rules.match import Match, Person
from referee.rules.verdict import Outcome, TimedSignal, Verdict
from referee.run.family_verdicts import FamilyVerdicts
from referee.run.wiring import Table
from referee.settings.saving import changes_to, save_settings

NAMES = ("Anna", "Bo", "Cy", "Di", "Ed")
WIDTH, HEIGHT = 640, 360

_numbers = count(101)


def race(*order, at=1.0, gap=0.3, error=0.02):
    """In finishing order. The last never signals, and loses."""
    signals = tuple(
        TimedSignal(who, at + gap * place, error) for place, who in enumerate(order[:-1])
    )
    return Verdict(Outcome.LOSER, signals, at + gap * len(order), loser=order[-1])


def dead_heat(*order, at=1.0):
    signals = tuple(TimedSignal(who, at + 0.3 * place, 0.2) for place, who in enumerate(order))
    return Verdict(Outcome.TOO_CLOSE, signals, at + 0.3 * len(order), between=order[-2:])


def track(number):
    return TrackId(1, number)


def roster_of(game, rules, names):
    """One name for each seat: empty for a player with no name, None for an onlooker."""
    seating = tuple(None if name is None else seat for seat, name in enumerate(names, 1))
    people = tuple(Person(seat, name) for seat, name in enumerate(names, 1) if name is not None)
    tracks = tuple(map(track, range(1, len(names) + 1)))
    return Roster(Match(game, rules, people), seating, tracks)


@dataclass
class ScriptedFace:
    track: TrackId
    x: float
    width: float = 34
    y: float = HEIGHT / 2
    turn: float = 0.0
    last_seen: float = 0.0
    claim: Claim = Claim.SEATED
    may_be: frozenset = frozenset()
    is_stranger: bool = True

    @property
    def sighting(self):
        place = Place(self.x, self.y, self.width)
        seen = Sighting(self.track, place, place.x, place.y, self.turn, self.last_seen)
        doubts = {name: getattr(self, name) for name in ("claim", "may_be", "is_stranger")}
        return replace(seen, nose=(place.x, place.y), **doubts)


class ScriptedRoom(Judge):
    """Stands in for the watcher and the judge. Tests script it by seat, as a camera would see it.

    Its evidence for each face is that seat, so the engine must say whose it is.
    """

    def __init__(self):
        self.faces, self.pile, self.focus = [], None, None
        self.faceless, self.relearnt = None, set()
        self.recent, self.mosaic = deque(maxlen=30), SimpleNamespace(frame=None, cameras=(1,))
        self.hidden, self.signalling, self.left_up = set(), set(), ()
        self.next_verdict, self.arrivals, self.fits = None, {}, {}
        self.thresholds, self.starts = {}, set()
        self._numbers, self._seats, self._time = _numbers, {}, 0.0

    @property
    def parts(self):
        """What `wiring.assemble` returns."""
        watcher = SimpleNamespace(
            see=self.look,
            finish=self._observe,
            memories=lambda _: {},
            start_again_with=self.relearnt.update,
            close=self.recent.clear,
            recent=self.recent,
            mosaic=self.mosaic,
            ring=None,
        )
        return watcher, self

    def find(self, people):
        for seat in range(1, people + 1):
            self.sit_down(WIDTH * seat / (people + 1))

    def lose(self, *places, claim=Claim.GONE):
        """The faces at those places from the left are lost. Returns their tracks."""
        for place in places:
            self.faces[place - 1].claim = claim
        return frozenset(self.faces[place - 1].track for place in places)

    def sit_down(self, x, **doubts):
        face = ScriptedFace(track(next(self._numbers)), x, last_seen=self._time, **doubts)
        self.faces.append(face)
        self.faces.sort(key=lambda face: face.x)
        return face.track

    def look(self, frame, focus, backlog=0.0):
        self.recent.append(frame)
        self._time, self.mosaic.frame = frame.time, frame
        return self._observe(focus)

    def _observe(self, focus):
        assert focus.racing <= set(focus.row)
        self.faces[:] = [f for f in self.faces if f.claim >= Claim.ODD or f.track in focus.row]
        self.focus = focus
        row = [face.track for face in self.faces]
        seats = {one: seat for seat, one in enumerate(focus.row, 1)}
        for face in self.faces:
            if seats.get(face.track) not in self.hidden and face.claim >= Claim.ODD:
                face.last_seen = self._time
        evidence = {one: seats.get(one, place) for place, one in enumerate(row, 1)}
        faces, faceless = (
            [face.sighting for face in self.faces],
            focus.is_counting and self.faceless,
        )
        size = WIDTH, HEIGHT
        return Observation(self._time, faces, evidence, self.pile, size, True, faceless or None)

    def see(self, evidence, thresholds):
        self._seats, self.thresholds = evidence, thresholds

    def decide(self, race, now, last_call=False):
        self.starts.add(race.start)
        verdict, self.next_verdict = self.next_verdict, None
        at = {seat: person for person, seat in self._seats.items()}.get
        return verdict and replace(
            verdict,
            signals=tuple(replace(signal, person=at(signal.person)) for signal in verdict.signals),
            loser=at(verdict.loser),
            between=tuple(map(at, verdict.between)),
            unseen=tuple(map(at, verdict.unseen)),
        )

    def stuck(self, race, now):
        return frozenset(person for person in race.racers if self._seats[person] in self.left_up)

    def is_signalling(self, person, now):
        return self._seats.get(person) in self.signalling

    def spans(self, person):
        return {}

    def arrival(self, person, not_before):
        return self.arrivals.get(self._seats.get(person))

    def fit_to_practice(self, person, current):
        return self.fits.get(self._seats[person])


class ScriptedGame:
    """The real engine in a scripted room, with every event so far."""

    def __init__(self, people=0, **plan):
        self.room, plan = ScriptedRoom(), Plan(**plan)
        self.family = FamilyVerdicts(plan)
        with patch("referee.run.wiring.assemble", lambda *_: self.room.parts):
            self._table = Table(plan, self.family.loser)
        self.engine, self.finish = self._table.engine, self._table.finish
        self.events, self._tenths = [], 0
        self.wait(2)
        self.room.find(people)
        self.wait(0.1)

    def wait(self, seconds):
        before = len(self.events)
        for _ in range(round(seconds * 10)):
            self.skip_to((self._tenths + 1) / 10)
        return self.events[before:]

    def skip_to(self, time):
        self._tenths = round(10 * time)
        self.events += self._table.feed(SimpleNamespace(time=time))

    def play(self, verdict):
        """The verdict comes with the next frame, and the next round is then dealt."""
        self.room.next_verdict = verdict
        return self.wait(3)

    def tell(self, command):
        events = self._table.command(command)
        self.events += events
        return events

    @property
    def racing(self):
        """The seats that the watcher is told are racing."""
        focus = self.engine.focus
        return {seat for seat, one in enumerate(focus.row, 1) if one in focus.racing}

    @property
    def race_start(self):
        return self.engine.focus.start

    @property
    def table(self):
        return [(line.seat, line.name) for line in self.engine.roster.standings]

    @property
    def lives(self):
        return [line.lives for line in self.engine.roster.standings]


def save_whole(settings, path):
    save_settings(
        {**changes_to("nose", None, settings), **changes_to("tongue", None, settings)}, path
    )
