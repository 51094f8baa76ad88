"""Scores the referee on sets of rendered scenes, and writes their tables and plot."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import referee
from tools.bench.scoring import Json, SceneScore, score_scene
from tools.bench.tables import markdown, rounds_ending
from tools.scenes.cache import cache_folder, set_folder, write_whole
from tools.scenes.sets import SETS, recipes


def referee_scene(truth_path: Path) -> Json:
    game = json.loads(truth_path.read_text())["game"]
    try:
        return referee.replay(truth_path.with_suffix(".mp4"), game=game).to_json()
    except referee.RefereeError as error:
        return {"error": str(error)}


def _score_set(name: str, scenes: list[str], reuse: bool) -> Iterator[SceneScore]:
    for scene in scenes:
        truth_path = set_folder(name) / f"{scene}.json"
        saved = cache_folder() / "results" / name / truth_path.name
        if not (reuse and saved.exists() and saved.stat().st_mtime >= truth_path.stat().st_mtime):
            write_whole(saved, json.dumps(referee_scene(truth_path)))
        score = score_scene(
            scene, json.loads(truth_path.read_text()), json.loads(saved.read_text())
        )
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

        write_whole(folder / f"{name}.md", tables)
        races = rounds_ending(scenes, "loser")
        save_plot(f"{name}: {len(races)} rendered rounds", races, folder / f"{name}.png")


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.accuracy", description=__doc__)
    parser.add_argument("sets", nargs="+", choices=SETS)
    parser.add_argument("--only", nargs="+", metavar="SCENE", help="just these scenes")
    parser.add_argument("--reuse", action="store_true", help="replay only what has no saved result")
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
            _report(name, list(_score_set(name, rendered, arguments.reuse)), arguments.out)


if __name__ == "__main__":
    main()
