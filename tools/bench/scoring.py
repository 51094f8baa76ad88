"""Compares what the referee said about a scene with the scene's truth."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Json: TypeAlias = dict[str, Any]
Outcome: TypeAlias = Literal["right", "undecided", "missed", "wrong"]

OUTCOMES: tuple[Outcome, ...] = ("right", "undecided", "missed", "wrong")
# A verdict later than this after a round's last signal is not about that round.
LATEST_VERDICT = 4.0


@dataclass(frozen=True)
class Timing:
    off: float  # seconds; positive where the referee's time is late
    stated_error: float

    @property
    def covered(self) -> bool:
        return abs(self.off) <= self.stated_error + 1e-9


@dataclass(frozen=True)
class RoundScore:
    scene: Json  # the whole scene's truth
    truth: Json
    outcome: Outcome
    said: str
    timings: tuple[Timing, ...] = ()
    delay: float | None = None  # from when all but the loser had signalled, to the verdict


@dataclass(frozen=True)
class SceneScore:
    name: str
    truth: Json
    rounds: tuple[RoundScore, ...]
    false_rounds: tuple[Json, ...]
    trouble: str  # an error or a wrong count of players, which makes seat numbers meaningless

    def faults(self) -> list[str]:
        faults = [self.trouble] if self.trouble else []
        faults += [
            f"{score.outcome}: said {score.said}, truth {_describe(score.truth)}"
            for score in self.rounds
            if score.outcome != "right"
        ]
        return faults + [
            f"false round at {found['decided_at']:.1f} s: {_describe(found)}"
            for found in self.false_rounds
        ]


def _describe(verdict: Json) -> str:
    seats = {"loser": "loser", "too_close": "between", "unseen": "unseen"}[verdict["verdict"]]
    return f"{verdict['verdict']} {verdict[seats]}"


def _outcome(truth: Json, found: Json, seats_agree: bool) -> Outcome:
    if found["verdict"] == "loser" and found["loser"] != truth["loser"]:
        return "wrong"
    if not seats_agree:
        return "missed"
    named = all(set(truth.get(key, ())) <= set(found[key]) for key in ("between", "unseen"))
    return "right" if found["verdict"] == truth["verdict"] and named else "undecided"


def _score_round(scene: Json, truth: Json, found: Json, seats_agree: bool) -> RoundScore:
    outcome = _outcome(truth, found, seats_agree)
    if not seats_agree:
        return RoundScore(scene, truth, outcome, _describe(found))
    hidden = truth.get("unseen", ())
    onsets = {s["seat"]: s["at"] for s in truth["signals"] if s["seat"] not in hidden}
    timings = tuple(
        Timing(signal["at"] - onsets[signal["seat"]], signal["error"])
        for signal in found["signals"]
        if signal["seat"] in onsets
    )
    settled = max(at for seat, at in onsets.items() if seat != truth["loser"])
    return RoundScore(
        scene, truth, outcome, _describe(found), timings, found["decided_at"] - settled
    )


def score_scene(name: str, truth: Json, result: Json) -> SceneScore:
    """`result` is the referee's JSON, or {"error": message}. Rounds are paired by their times."""
    trouble = result.get("error", "")
    if not trouble and len(result["players"]) != truth["players"]:
        trouble = f"found {len(result['players'])} players of {truth['players']}"
    unclaimed, scores = list(result.get("rounds", ())), []
    for race in truth["rounds"]:
        first, last = race["signals"][0]["at"], race["signals"][-1]["at"]
        in_time = (r for r in unclaimed if first <= r["decided_at"] <= last + LATEST_VERDICT)
        if found := next(in_time, None):
            unclaimed.remove(found)
            scores.append(_score_round(truth, race, found, not trouble))
        else:
            scores.append(RoundScore(truth, race, "missed", "nothing"))
    return SceneScore(name, truth, tuple(scores), tuple(unclaimed), trouble)
