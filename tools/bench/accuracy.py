"""Scores the referee on sets of rendered scenes, and writes their tables and plot."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import referee
from referee.match.commands import ScoreVerdict
from referee.match.events import Event, MatchChanged
from referee.output.results import round_in
from referee.run.planning import make_plan
from referee.run.replay import replay_file
from tools.bench.scoring import Json, SceneScore, score_scene
from tools.bench.tables import markdown, rounds_ending
from tools.scenes.cache import cache_folder, set_folder, write_whole
from tools.scenes.sets import SETS, recipes


def referee_scene(truth_path: Path, is_told: bool = False) -> Json:
    """Even if it `is_told` each round's true loser, these are the camera's own verdicts."""
    truth, video = (
        json.loads(truth_path.read_text(encoding="utf-8")),
        truth_path.with_suffix(".mp4"),
    )
    events: list[Event] = []
    plan = make_plan(truth["game"], losers=[each["loser"] for each in truth["rounds"] if is_told])
    try:
        result = replay_file([video], plan, events.append)
    except referee.RefereeError as error:
        return {"error": str(error)}
    judged = (event for event in events if isinstance(event, MatchChanged))
    return replace(result, rounds=tuple(filter(None, map(_cameras_own, judged)))).to_json()


def _cameras_own(event: MatchChanged) -> referee.Round | None:
    assert isinstance(event.action, ScoreVerdict)
    return round_in(replace(event, roster=event.before.after(ScoreVerdict(event.action.verdict))))


def _score_set(name: str, scenes: list[str], reuse: bool, is_told: bool) -> Iterator[SceneScore]:
    for scene in scenes:
        truth_path = set_folder(name) / f"{scene}.json"
        saved = cache_folder() / "results" / name / truth_path.name
        if not (reuse and saved.exists() and saved.stat().st_mtime >= truth_path.stat().st_mtime):
            write_whole(saved, json.dumps(referee_scene(truth_path)).encode())
        truth = json.loads(truth_path.read_text())
        score = score_scene(scene, truth, json.loads(saved.read_text()))
        if is_told and any(played.outcome != "right" for played in score.rounds[:-1]):
            score = score_scene(scene, truth, referee_scene(truth_path, is_told))
        if faults := score.faults():
            print(f"{name}/{scene}: {'; '.join(faults)}", flush=True)
        yield score


def _report(name: str, scenes: list[SceneScore], folder: Path | None) -> None:
    tables = markdown(scenes)
    print(
        f"\n{name}: {len(scenes)} of {len(recipes(name))} scenes, all rendered footage\n\n{tables}"
    )
    if folder is not None:
        from tools.bench.plot import save_plot  # Only this needs matplotlib.

        write_whole(folder / f"{name}.md", tables.encode())
        races = rounds_ending(scenes, "loser")
        save_plot(f"{name}: {len(races)} rendered rounds", races, folder / f"{name}.png")


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.accuracy", description=__doc__)
    parser.add_argument("sets", nargs="+", choices=SETS)
    parser.add_argument("--only", nargs="+", metavar="SCENE", help="just these scenes")
    parser.add_argument("--reuse", action="store_true", help="replay only what has no saved result")
    parser.add_argument(
        "--told", action="store_true", help="give the true losers, as --losers does"
    )
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write SET.md and SET.png there")
    arguments = parser.parse_args(words)
    known = {name: [recipe.name for recipe in recipes(name)] for name in arguments.sets}
    if unknown := set(arguments.only or ()).difference(*known.values()):
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")
    for name, scenes in known.items():
        wanted = [scene for scene in scenes if scene in (arguments.only or scenes)]
        rendered = [scene for scene in wanted if (set_folder(name) / f"{scene}.json").exists()]
        if missing := len(wanted) - len(rendered):
            advice = f"{name}: {missing} not rendered yet. Run `python -m tools.scenes {name}`."
            if not rendered:
                sys.exit(advice)
            print(advice, file=sys.stderr)
        if rendered:
            _report(
                name,
                list(_score_set(name, rendered, arguments.reuse, arguments.told)),
                arguments.out,
            )


if __name__ == "__main__":
    main()
