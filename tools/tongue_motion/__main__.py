"""Make the clips, train and export: python -m tools.tongue_motion PHOTOS"""

import argparse
from pathlib import Path

import cv2
import torch

from referee.vision.models import models
from tools.tongue_motion.data import BATCH, batch_of_takes
from tools.tongue_motion.network import MotionNetwork, crop_network, export
from tools.tongue_motion.training import train
from tools.training import heads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of CC-BY faces with a manifest.csv")
    parser.add_argument("--out", type=Path, default=Path("models"), metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--clips", type=int, default=8000)
    parser.add_argument("--steps", type=int, default=12_000)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    found = [heads.find_head(models().faces, frame) for frame in heads.licensed_photos(args.photos)]
    real = [head for head in found if head]
    takes = [take for n in range(args.clips // BATCH) for take in batch_of_takes(n, real)]
    print(f"{len(takes)} takes", flush=True)
    torch.manual_seed(args.seed)
    crops, motion = crop_network(), MotionNetwork()
    train(crops, motion, takes, args.steps, args.seed)
    export(crops, motion, args.out)


if __name__ == "__main__":
    main()
