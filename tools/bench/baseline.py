"""Writes the accuracy baseline that the tests hold the referee to, on the sample videos."""

import argparse
import json
from pathlib import Path

from tools.bench.accuracy import referee_scene
from tools.bench.figures import sum_up
from tools.bench.scoring import Json, score_scene
from tools.scenes.cache import set_folder, write_whole
from tools.scenes.sets import SAMPLES

BASELINE = Path(__file__).with_name("baseline.json")
# How much worse each figure may get: the models' sums differ a little between processors.
SLACK = {
    "not_right": 0,
    "wrong": 0,
    "false_rounds": 0,
    "uncovered_onsets": 1,
    "error_p90_ms": 12,
    "spread_p90_ms": 10,
    "worst_delay_ms": 150,
}


def figures_for(truth: Json, result: Json) -> Json:
    """Lower is better in all of them."""
    score = score_scene("", truth, result)
    figures = sum_up(score.rounds)
    return {
        "not_right": figures.rounds - figures.outcomes["right"],
        "wrong": figures.outcomes["wrong"],
        "false_rounds": len(score.false_rounds),
        "uncovered_onsets": sum(not t.covered for race in score.rounds for t in race.timings),
        "error_p90_ms": figures.error_p90,
        "spread_p90_ms": figures.spread_p90,
        "worst_delay_ms": figures.delay_worst,
    }


def measure(sample: str) -> Json:
    path = set_folder("samples") / f"{sample}.json"
    return figures_for(json.loads(path.read_text()), referee_scene(path))


def drops(baseline: Json, now: Json) -> list[str]:
    return [
        f"{name} went from {baseline[name]} to {now[name]}"
        for name, slack in SLACK.items()
        if now[name] is None or now[name] > baseline[name] + slack
    ]


def main() -> None:
    names = [recipe.name for recipe in SAMPLES if recipe.cameras == 1]
    parser = argparse.ArgumentParser(prog="python -m tools.bench.baseline", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, help="just these samples"
    )
    measured = {name: measure(name) for name in parser.parse_args().only}
    if unjudged := [name for name, figures in measured.items() if None in figures.values()]:
        parser.exit(
            1, f"No round was judged in {', '.join(unjudged)}. The baseline is unchanged.\n"
        )
    earlier = json.loads(BASELINE.read_text()) if BASELINE.exists() else {}
    text = json.dumps(earlier | measured, indent=1) + "\n"
    write_whole(BASELINE, text.encode())
    print(text, end="")


if __name__ == "__main__":
    main()
