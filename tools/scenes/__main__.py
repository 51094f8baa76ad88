"""Renders sets of scenes, skipping any that are already there."""

import argparse
import json
import sys
import time

import cv2

from referee.base.errors import RefereeError
from tools.scenes.cache import set_folder, write_whole
from tools.scenes.film import Film
from tools.scenes.ring_film import RingFilm
from tools.scenes.script import Recipe
from tools.scenes.sets import RING_SETS, SETS, recipes
from tools.scenes.writer import write


def render(set_name: str, recipe: Recipe) -> None:
    """The truth is written last, so a scene that has one is complete."""
    started = time.process_time()
    video = set_folder(set_name) / f"{recipe.name}.mp4"
    video.parent.mkdir(parents=True, exist_ok=True)
    video.with_suffix(".json").unlink(missing_ok=True)
    film = (RingFilm if recipe.cameras > 1 else Film)(write(recipe))
    film.save(video)
    command = f"python -m tools.scenes {set_name} --only {recipe.name} --again"
    truth = film.truth() | {"command": command}
    write_whole(video.with_suffix(".json"), f"{json.dumps(truth, indent=1)}\n".encode())
    cost = 1000 * (time.process_time() - started) / len(film.times)
    print(f"{video}: {len(film.times)} frames, {cost:.0f} ms of CPU each", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.scenes", description=__doc__)
    parser.add_argument("sets", nargs="+", choices=(*SETS, *RING_SETS))
    parser.add_argument("--only", nargs="+", metavar="SCENE", help="just these scenes")
    parser.add_argument("--again", action="store_true", help="replace scenes that are there")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)  # The pictures are too small for threads to pay.
    work = [(name, recipe) for name in arguments.sets for recipe in recipes(name)]
    if unknown := set(arguments.only or ()) - {recipe.name for _, recipe in work}:
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")
    for name, recipe in work:
        done = (set_folder(name) / f"{recipe.name}.json").exists() and not arguments.again
        if not done and (not arguments.only or recipe.name in arguments.only):
            render(name, recipe)


if __name__ == "__main__":
    try:
        main()
    except RefereeError as error:
        sys.exit(str(error))
