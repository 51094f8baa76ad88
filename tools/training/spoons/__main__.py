"""Paints and renders spoons on tables, trains the spoon finder's network, and exports it."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from tools.training.spoons.network import export, train
from tools.training.spoons.painting import paint
from tools.training.spoons.rendered import crops, stills


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training.spoons", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("models/spoons.onnx"))
    parser.add_argument("--scenes", type=int, default=200, help="tables to render")
    parser.add_argument("--pictures", type=int, default=15_000, help="pictures to paint")
    parser.add_argument("--steps", type=int, default=22_000)
    parser.add_argument("--start", type=Path, metavar="MODEL", help="carry on from this one")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    rng, first = np.random.default_rng(arguments.seed), arguments.seed * 10**6
    rendered = [still for index in range(arguments.scenes) for still in stills(first + index)]
    pictures = [crop for still in rendered for crop in crops(still, rng)]
    print(f"{len(pictures)} crops of {len(rendered)} rendered stills", flush=True)
    backgrounds = [still.without_spoons for still in rendered]
    pictures += [paint(first + index, backgrounds) for index in range(arguments.pictures)]
    export(train(pictures, arguments.steps, arguments.seed, arguments.start), arguments.out)


if __name__ == "__main__":
    main()
