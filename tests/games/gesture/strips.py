"""Evidence for the judge, made from a true onset or drawn as a strip."""

import numpy as np
from scipy.special import expit

from referee.games.gesture.evidence import Evidence
from referee.games.gesture.judge import GestureJudge
from referee.games.pig.gesture import Nose
from referee.games.protocols import Race
from referee.settings.thresholds import Settings

RATE = 60  # pieces of evidence a second
MARKS = {".": (0.001, 0.999), "#": (0.999, 0.0), "?": (0.0, 0.0), "~": (0.65, 0.3), "-": (0.2, 0.8)}
MARKS[","] = 0.008, 0.93


def rising(onset, width=0.006, missing=(0, 0), until=6.0):
    """The chances of a model that is `width` seconds unsure, with a stretch of frames lost."""
    times = [t for t in np.arange(0, until, 1 / RATE) if not missing[0] < t < missing[1]]
    chances = expit((np.array(times) - onset) / width).tolist()
    return [Evidence(time, up, 1 - up) for time, up in zip(times, chances, strict=True)]


def drawn(strip, tenths):
    """Ten marks a second, of which the last carries on."""
    marks = strip.ljust(tenths, strip[-1])
    return [Evidence(n / RATE, *MARKS[marks[n * 10 // RATE]]) for n in range(tenths * RATE // 10)]


def judged(
    table, armed_at=0.0, settings=None, order=None, last_call=False, clocks=None, gesture=Nose
):
    """The judge and its first verdict, with the evidence handed over ten times a second."""
    settings = settings or Settings()
    judge, seats = GestureJudge(gesture(), settings), order or range(1, len(table) + 1)
    race, unread = (
        Race(frozenset(seats), armed_at, clocks or {}),
        {seat: table[seat - 1] for seat in seats},
    )
    for tenth in range(1, round(10 * max(own[-1].time for own in table)) + 1):
        new = {s: [e for e in own[:RATE] if e.time <= tenth / 10] for s, own in unread.items()}
        unread = {seat: own[len(new[seat]) :] for seat, own in unread.items()}
        judge.see(new, {seat: settings.for_player(seat) for seat in seats})
        if verdict := judge.decide(race, tenth / 10):
            return judge, verdict
    return judge, judge.decide(race, tenth / 10, True) if last_call else None
