"""Scores the referee on rendered rounds in a circle, each seen by several cameras."""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

import referee
from referee.base.files import camera_files
from tools.bench.scoring import Json
from tools.scenes.cache import set_folder
from tools.scenes.sets import RING_SETS, recipes


def true_seats(truth: Json, played: referee.Round, seat: int | None) -> set[int]:
    """Whose faces those are that the referee puts down to one seat."""

    def nearest(place: referee.Position) -> int:
        return min(
            (math.dist((place.x, place.y), (face["x"], face["y"])), true_seat)
            for true_seat, faces in enumerate(truth["faces"], 1)
            for face in faces
            if face["camera"] == place.camera
        )[1]

    return {nearest(place) for place in played.places if place.seat == seat}


def outcome_of(truth: Json, result: referee.Result) -> str:
    blamed = [true_seats(truth, each, each.loser) for each in result.rounds if each.loser]
    if any(seats != {truth["rounds"][0]["loser"]} for seats in blamed):
        return "wrong"
    return "right" if blamed else "undecided" if result.rounds else "missed"


def score(truth_path: Path) -> tuple[str, str, bool]:
    """The game, the outcome, and whether the players were counted rightly."""
    truth = json.loads(truth_path.read_text(encoding="utf-8"))
    videos = camera_files(truth_path.with_suffix(".mp4"), len(truth["starts"]))
    try:
        result = referee.replay(videos, truth["game"])
    except referee.RefereeError as error:
        print(f"{truth_path.stem}: {error}", flush=True)
        return truth["game"], "refused", False
    outcome, players = outcome_of(truth, result), len(result.players)
    if outcome != "right" or players != truth["players"]:
        verdicts = [(each.verdict, *each.between, *each.unseen) for each in result.rounds]
        print(f"{truth_path.stem}: {outcome} {verdicts}, {players} players", *result.warnings)
    return truth["game"], outcome, players == truth["players"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.rings", description=__doc__)
    parser.add_argument("set", choices=RING_SETS)
    parser.add_argument("--only", nargs="+", metavar="SCENE", help="just these scenes")
    arguments = parser.parse_args()
    names = arguments.only or [recipe.name for recipe in recipes(arguments.set)]
    truths = [set_folder(arguments.set) / f"{name}.json" for name in names]
    scores = [score(path) for path in truths if path.exists()]
    for game in ("pig", "tongue"):
        print(game, dict(Counter(outcome for own, outcome, _ in scores if own == game)))
    outcomes = Counter(outcome for _, outcome, _ in scores)
    print(
        f"{outcomes['right']} of {len(scores)} right, {outcomes['wrong']} wrong;"
        f" {sum(is_counted for *_, is_counted in scores)} counted rightly; all rendered footage"
    )


if __name__ == "__main__":
    main()
