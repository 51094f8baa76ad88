"""Tries the judge on thousands of close finishes, made by shifting saved evidence in time."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from referee.games.gesture.evidence import Evidence
from referee.games.gesture.finish_order import hindmost
from referee.games.gesture.judge import GestureJudge
from referee.games.kits import gesture_for
from referee.games.protocols import LOOK_EVERY, Race
from referee.match.plan import Plan
from referee.rules.games import Game
from referee.rules.verdict import SURE, PersonId
from referee.settings.thresholds import Settings
from referee.tuning.cache import trace_of
from referee.tuning.rejudging import rejudge
from tools.scenes.cache import set_folder
from tools.scenes.sets import SETS, recipes

WIDEST_GAP = 0.2  # seconds between the last two
PLAYERS = 4
_BEFORE, _AFTER = 2.5, 2.0  # seconds of evidence that are kept round an onset
_CHANCES = np.array([0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, SURE, 0.999, 1.0001])

Signal = Sequence[Evidence]  # with the true onset at time 0


class Finish(NamedTuple):
    gap: float
    blamed_rightly: bool | None  # None if nobody was blamed
    chance: float | None  # of whoever seemed last, once everyone had signalled
    seemed_rightly: bool


def signals_in(name: str) -> list[Signal]:
    """Of every player who signals in view, in the set's single rounds."""
    signals: list[Signal] = []
    for recipe in (each for each in recipes(name) if each.kind in ("race", "never", "heat")):
        video, game = set_folder(name) / f"{recipe.name}.mp4", Game(recipe.game)
        [truth] = json.loads(video.with_suffix(".json").read_text())["rounds"]
        trace = trace_of([video], game)
        seats = rejudge(trace, Plan(game)).players
        for signal in truth["signals"] if len(seats) == recipe.players else ():
            at, face = signal["at"], trace.people[seats[signal["seat"]]]
            signals.append(_shifted(face.between(at - _BEFORE, at + _AFTER), -at))
    return signals


def finish(game: Game, signals: Sequence[Signal], rng: Random) -> Finish:
    """Person 0 is last, and person 1 next to last, at time 0."""
    gap, settings = rng.uniform(0, WIDEST_GAP), Settings()
    onsets = [gap, 0, *(-rng.uniform(0, 0.5) for _ in range(PLAYERS - 2))]
    chosen = zip(rng.sample(signals, PLAYERS), onsets, strict=True)
    unread = {PersonId(n): _shifted(signal, at) for n, (signal, at) in enumerate(chosen)}
    judge, race = GestureJudge(gesture_for(game), settings), Race(frozenset(unread), -2 * _BEFORE)
    verdict = None
    for now in np.arange(0, _AFTER, LOOK_EVERY):
        new = {who: [each for each in own if each.time <= now] for who, own in unread.items()}
        unread = {who: own[len(new[who]) :] for who, own in unread.items()}
        judge.see(new, dict.fromkeys(new, settings))
        verdict, field = verdict or judge.decide(race, now), judge.field(race, now)
        if is_over := bool(field) and all(racer.has_signalled for racer in field):
            break
    last, chance = hindmost(field) if is_over else (None, None)
    blamed = None if verdict is None or verdict.loser is None else verdict.loser == 0
    return Finish(gap, blamed, chance, last is not None and last.person == 0)


def _shifted(signal: Signal, by: float) -> list[Evidence]:
    return [Evidence(time + by, signalling, clear) for time, signalling, clear in signal]


@dataclass(frozen=True)
class Trial:
    name: str
    finishes: Sequence[Finish]

    def __str__(self) -> str:
        blamed = [each.blamed_rightly for each in self.finishes]
        right, wrong = (blamed.count(each) / len(blamed) for each in (True, False))
        return f"{self.name}: {len(blamed)} composed rounds, {right:.1%} right, {wrong:.2%} wrong"


def save_plot(trials: Sequence[Trial], path: Path) -> None:
    from matplotlib.figure import Figure  # Only this needs matplotlib.

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    by_chance, by_gap = figure.subplots(1, 2)
    by_chance.plot([0.5, 1e-4], [0.5, 1e-4], ":", color="#999999", label="stated = found")
    by_chance.axvline(1 - SURE, color="#999999", linewidth=0.8)
    for trial, colour in zip(trials, ("#0072B2", "#D55E00", "#009E73"), strict=False):
        stated, right = np.array([each[2:] for each in trial.finishes if each.chance]).T
        bands = [np.digitize(stated, _CHANCES) == n for n in range(2, len(_CHANCES))]
        points = [(1 - stated[own].mean(), 1 - right[own].mean()) for own in bands if own.any()]
        by_chance.plot(*np.clip(points, 1e-4, 1).T, "o-", color=colour, label=trial.name)
        slots = np.array([int(10 * each.gap / WIDEST_GAP) for each in trial.finishes])
        for outcome, style in ((True, "-"), (False, "--")):
            found = np.array([each.blamed_rightly is outcome for each in trial.finishes])
            shares = [100 * found[slots == slot].mean() for slot in range(10)]
            by_gap.plot((np.arange(10) + 0.5) * 100 * WIDEST_GAP, shares, style, color=colour)
    by_chance.set(xscale="log", yscale="log", title="Blame is given left of the upright line")
    by_chance.set(xlabel="stated chance of a mistake", ylabel="share mistaken (none: at the foot)")
    by_chance.legend(frameon=False)
    by_gap.set(
        title="Blamed rightly, and wrongly (dashed)", xlabel="last two apart, ms", ylabel="%"
    )
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.composed", description=__doc__)
    parser.add_argument(
        "sets", nargs="+", choices=[s for s in SETS if s.startswith(("pig", "tongue"))]
    )
    parser.add_argument("--rounds", type=int, default=5000, help="for each set")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    arguments, trials = parser.parse_args(), []
    for name in arguments.sets:
        game, signals, rng = Game(name.split("-")[0]), signals_in(name), Random(name)
        trials.append(Trial(name, [finish(game, signals, rng) for _ in range(arguments.rounds)]))
        print(f"{trials[-1]}, from {len(signals)} rendered signals", flush=True)
    if arguments.plot:
        save_plot(trials, arguments.plot)


if __name__ == "__main__":
    main()
