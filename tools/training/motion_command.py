"""The command that makes the clips, trains a pair of movement networks and exports them."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import torch
from torch import nn

from referee.vision.models import models
from tools.training import heads
from tools.training.heads import Head
from tools.training.motion_networks import MotionNetwork, crop_network, export
from tools.training.takes import BATCH, Take, cached_takes


@dataclass(frozen=True)
class Course:
    name: str
    files: tuple[str, str]  # of the crop network and of the motion network
    widths: tuple[int, int, int]  # of the crop network
    inputs: int  # for each frame, of the motion network
    outputs: int
    takes_of: Callable[[int, Sequence[Head]], list[Take | None]]
    train: Callable[[nn.Module, nn.Module, Sequence[Take], int, int], None]
    clips: int
    steps: int


def run(course: Course) -> None:
    parser = argparse.ArgumentParser(f"python -m tools.training.{course.name}_motion")
    parser.add_argument("photos", type=Path, help="a folder of CC-BY faces with a manifest.csv")
    parser.add_argument("--out", type=Path, default=Path("models"), metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--clips", type=int, default=course.clips)
    parser.add_argument("--steps", type=int, default=course.steps)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    found = [heads.find_head(models().faces, frame) for frame in heads.licensed_photos(args.photos)]
    real = [head for head in found if head]
    batch = partial(cached_takes, course.name, make=lambda seed: course.takes_of(seed, real))
    takes = [take for number in range(args.clips // BATCH) for take in batch(number)]
    print(f"{len(takes)} takes", flush=True)
    torch.manual_seed(args.seed)
    pixels = takes[0].crops.shape[1]
    crops = crop_network(pixels, course.widths)
    motion = MotionNetwork(course.inputs, course.outputs)
    course.train(crops, motion, takes, args.steps, args.seed)
    export(crops, motion, pixels, [args.out / name for name in course.files])
