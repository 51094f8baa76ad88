"""How often a player's face is not found, and how often that goes unnoticed, by skin tone."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np

from referee.games.protocols import Observation
from referee.rules.games import Game
from referee.run.wiring import Everyone
from referee.settings.thresholds import Settings
from referee.video.file import VideoFile
from referee.video.frame import Frame, Image
from referee.vision.straightening import Straightener
from tools.bench.scoring import Json
from tools.scenes.cache import set_folder
from tools.scenes.people import SKIN_TONES
from tools.scenes.sets import SETS

OPENING = 3.0  # seconds: about the soonest that a round could be decided


def _turned_away(rgb: Image, truth: Json) -> Image:
    """One player's face is painted over with hair, as if they had their back to the camera."""
    seat = truth["seed"] % truth["players"]
    width = truth["face_px"][seat]
    head = (truth["noses"][seat], (1.4 * width, 1.8 * width), 0)
    return cv2.ellipse(rgb, head, tuple((0.3 * rgb.mean(axis=(0, 1))).tolist()), cv2.FILLED)


def _cut_off(rgb: Image, truth: Json) -> Image:
    """The last player's nose is just outside the picture."""
    return rgb[:, : int(truth["noses"][-1][0] - 0.3 * truth["face_px"][-1])]


PICTURES: dict[str, Callable[[Image, Json], Image]] = {
    "As filmed": lambda rgb, _: rgb,
    "Squeezed to 640x480": lambda rgb, _: cv2.resize(rgb, (640, 480), interpolation=cv2.INTER_AREA),
    "One head turned away": _turned_away,
    "One face cut off": _cut_off,
}


def _opening(video: Path, truth: Json, change: Callable[[Image, Json], Image]) -> Observation:
    everyone, straightened = Everyone(Game.PIG, Settings(), is_counting=True), Straightener()
    with VideoFile(video) as frames:
        for frame in takewhile(lambda frame: frame.time < OPENING, frames):
            everyone.see(straightened(Frame.from_rgb(frame.time, change(frame.rgb(), truth))))
    return everyone.seen


def _tally(seen: Observation, truth: Json) -> Iterator[tuple[str, str]]:
    assert seen.size
    scale = seen.size[1] / truth["size"][1]
    if seen.size[0] == 640:  # it was not stretched back
        scale = 640 / truth["size"][0]
    columns = np.array([face.x for face in seen.faces]) / scale
    players = zip(truth["noses"], truth["face_px"], strict=True)
    found = [(np.abs(columns - x) < width).any() for (x, _), width in players]
    is_noticed = seen.faceless is not None or len(seen.faces) < 3  # which is refused
    for skin, is_found in zip(truth["skin"], found, strict=True):
        yield skin, "players"
        if not is_found:
            yield skin, "missed"
            yield from [(skin, "unnoticed")] * (not is_noticed)
    if all(found):
        yield "tables", "whole"
        yield from [("tables", "doubted")] * is_noticed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.missed", description=__doc__)
    parser.add_argument("set", choices=SETS)
    scenes = sorted(set_folder(parser.parse_args().set).glob("*.json"))
    print(f"{len(scenes)} rendered tables. For each skin: unnoticed, of missed, of players.\n")
    print(f"| Picture | {' | '.join(map(str.title, SKIN_TONES))} | False alarms |")
    print("|---|--:|--:|--:|--:|")
    for name, change in PICTURES.items():
        counts: Counter[tuple[str, str]] = Counter()
        for scene in scenes:
            truth = json.loads(scene.read_text())
            counts.update(_tally(_opening(scene.with_suffix(".mp4"), truth, change), truth))
        steps = ("unnoticed", "missed", "players")
        cells = [" of ".join(str(counts[skin, step]) for step in steps) for skin in SKIN_TONES]
        alarms = f"{counts['tables', 'doubted']} of {counts['tables', 'whole']}"
        print(f"| {name} | {' | '.join(cells)} | {alarms} |", flush=True)


if __name__ == "__main__":
    main()
