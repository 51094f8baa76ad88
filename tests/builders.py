"""Tiny builders of verdicts, and a scripted stand-in for the lookout."""

from dataclasses import dataclass
from types import SimpleNamespace

from referee.match.engine import Pipeline
from referee.match.plan import Plan
from referee.rules.verdict import Outcome, Signal, Verdict

NAMES = ("Anna", "Bo", "Cy", "Di", "Ed")


def race(*order, at=1.0, gap=0.3, error=0.02):
    """Seats in finishing order. The last never signals, and loses."""
    signals = tuple(Signal(seat, at + gap * place, error) for place, seat in enumerate(order[:-1]))
    return Verdict(Outcome.LOSER, signals, at + gap * len(order), loser=order[-1])


def dead_heat(*order, at=1.0):
    signals = tuple(Signal(seat, at + 0.3 * place, 0.2) for place, seat in enumerate(order))
    return Verdict(Outcome.TOO_CLOSE, signals, at + 0.3 * len(order), between=order[-2:])


@dataclass
class Person:
    x: float
    number: int = 0
    last_seen: float = 0.0


class ScriptedLookout:
    """Sees what the test says, and holds the pipeline to the real lookout's contract."""

    def __init__(self):
        self.seats, self.newcomers = (), ()
        self.pile = self.box = None
        self.armed, self.armed_at, self.times_armed = set(), None, 0
        self.hidden, self.signalling, self.left_up = set(), set(), ()
        self.names, self.settings, self.next_verdict = {}, None, None

    def find(self, people):
        self.seats = tuple(Person(100 * seat, seat) for seat in range(1, people + 1))

    def sit_down(self, x):
        self.newcomers = tuple(sorted((*self.newcomers, Person(x)), key=lambda person: person.x))

    def feed(self, frame, backlog=0.0):
        for seat in self.seats:
            if seat.number not in self.hidden:
                seat.last_seen = frame.time

    def finish(self):
        pass

    def admit_newcomers(self):
        everyone = sorted((*self.seats, *self.newcomers), key=lambda person: person.x)
        moves = {person.number: new for new, person in enumerate(everyone, 1) if person.number}
        if self.armed:
            added = {new for new, person in enumerate(everyone, 1) if not person.number}
            self.armed = {moves[seat] for seat in self.armed} | added
        for new, person in enumerate(everyone, 1):
            person.number = new
        self.seats, self.newcomers = tuple(everyone), ()
        return moves

    def point_out(self, box):
        self.box = box

    def find_seats_again(self):
        self.seats = self.newcomers = ()

    def use(self, settings, names):
        self.settings, self.names = settings, dict(names)

    def arm(self, seats, at):
        assert set(seats) <= {seat.number for seat in self.seats}
        self.armed, self.armed_at = set(seats), at
        self.times_armed += 1

    def disarm(self):
        self.armed = set()

    def verdict(self):
        verdict = self.next_verdict if self.armed else None
        if verdict:
            self.armed, self.next_verdict = set(), None
        return verdict

    def stuck(self):
        return self.left_up

    def is_signalling(self, seat):
        return seat in self.signalling


class Evening:
    """A pipeline on a scripted lookout, with every event so far."""

    def __init__(self, people=0, **plan):
        self.lookout = ScriptedLookout()
        self.pipeline = Pipeline(self.lookout, Plan(**plan))
        self.events, self._tenths = [], 0
        self.wait(2)
        self.lookout.find(people)
        self.wait(0.1)

    def wait(self, seconds):
        before = len(self.events)
        for _ in range(round(seconds * 10)):
            self._tenths += 1
            self.events += self.pipeline.feed(SimpleNamespace(time=self._tenths / 10))
        return self.events[before:]

    def play(self, verdict):
        """The verdict comes with the next frame, and the next round is then dealt."""
        self.lookout.next_verdict = verdict
        return self.wait(3)

    def tell(self, command):
        events = self.pipeline.command(command)
        self.events += events
        return events

    @property
    def table(self):
        return [(line.seat, line.name) for line in self.pipeline.match.standings]

    @property
    def lives(self):
        return [line.lives for line in self.pipeline.match.standings]
