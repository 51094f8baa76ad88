"""The command that makes a signal's data, trains its model further, and saves it."""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from referee.games.gesture.crops import LOOK_PIXELS
from referee.games.gesture.model import INPUTS, WINDOW
from referee.games.gesture.protocol import Gesture
from tools.scenes.cache import cached
from tools.training.gesture.clips import Clip
from tools.training.gesture.labels import Still
from tools.training.gesture.look_training import taught, train_look
from tools.training.gesture.networks import SequenceNetwork, load, movement_network, save
from tools.training.gesture.sequence_training import train_sequence
from tools.training.gesture.stock import Stock, sort_photos
from tools.training.gesture.takes import Take, take_of
from tools.training.heads import licensed_photos

CLIPS_IN_A_FILE, PAINTINGS_IN_A_FILE = 100, 5000  # of the cache
T = TypeVar("T")


@dataclass(frozen=True)
class Course:
    gesture: Gesture
    corrections: Path
    look_network: Callable[[], nn.Module]
    movement_widths: tuple[int, int, int]
    stills: Callable[[Stock, Generator], list[Still]]
    rendered_clip: Callable[[int], Clip]
    painted_clip: Callable[[int, Stock], Clip]
    # How many of each.
    paintings: int
    rendered_clips: int
    painted_clips: int
    look_steps: int
    sequence_steps: int
    unseen_under: float = -math.inf  # log-odds, as in `taught`

    def run(self) -> None:
        name = self.gesture.model
        parser = argparse.ArgumentParser(f"python -m tools.training.{name}", description=__doc__)
        parser.add_argument("photos", type=Path, help="FairFace photos with a manifest.csv")
        parser.add_argument("--model", type=Path, default=Path("models", name), metavar="FOLDER")
        parser.add_argument("--stage", choices=("look", "sequence"), help="train only this one")
        parser.add_argument("--seed", type=int, default=0)
        args = parser.parse_args()
        cv2.setNumThreads(1)
        torch.manual_seed(args.seed)
        stock = sort_photos(licensed_photos(args.photos), name, self.corrections)
        if args.stage != "sequence":
            self._train_look(args.model, stock, np.random.default_rng(args.seed))
        if args.stage != "look":
            self._train_sequence(args.model, stock, np.random.default_rng(args.seed))

    def real_stills(self, stock: Stock) -> list[Still]:
        def paint(first: int) -> list[Still]:
            rng = np.random.default_rng(first)
            return [still for _ in range(PAINTINGS_IN_A_FILE) for still in self.stills(stock, rng)]

        return self._gathered("stills", range(0, self.paintings, PAINTINGS_IN_A_FILE), paint)

    def rendered_takes(self) -> list[Take]:
        """Rendering costs more than filming, so each clip is filmed twice."""
        film = partial(self._film, self.rendered_clip, 2)
        return self._gathered("rendered", range(0, self.rendered_clips, CLIPS_IN_A_FILE), film)

    def painted_takes(self, stock: Stock) -> list[Take]:
        film = partial(self._film, lambda seed: self.painted_clip(seed, stock), 1)
        return self._gathered("painted", range(0, self.painted_clips, CLIPS_IN_A_FILE), film)

    def _train_look(self, folder: Path, stock: Stock, rng: Generator) -> None:
        look = load(self.look_network(), folder / "look.onnx")
        rendered = [still for take in self.rendered_takes() for still in take.stills()]
        real = taught(look, self.real_stills(stock), self.unseen_under)
        train_look(look, real, taught(look, rendered, self.unseen_under), self.look_steps, rng)
        save(look, (3, LOOK_PIXELS, LOOK_PIXELS), folder / "look.onnx")

    def _train_sequence(self, folder: Path, stock: Stock, rng: Generator) -> None:
        pixels, takes = (
            self.gesture.framing.pixels,
            self.rendered_takes() + self.painted_takes(stock),
        )
        look = load(self.look_network(), folder / "look.onnx").eval()
        movement = load(movement_network(pixels, self.movement_widths), folder / "movement.onnx")
        sequence = load(SequenceNetwork(), folder / "sequence.onnx")
        train_sequence(look, movement, sequence, takes, self.sequence_steps, rng)
        save(movement, (6, pixels, pixels), folder / "movement.onnx")
        save(sequence, (INPUTS, 1, WINDOW), folder / "sequence.onnx")

    def _film(self, clip_of: Callable[[int], Clip], filmings: int, first: int) -> list[Take]:
        takes = []
        for seed in range(first, first + CLIPS_IN_A_FILE):
            clip, rng = clip_of(seed), Random(seed)
            takes += [take_of(clip, self.gesture.framing, rng) for _ in range(filmings)]
        return [take for take in takes if take]

    def _gathered(self, kind: str, seeds: range, make: Callable[[int], list[T]]) -> list[T]:
        folder = f"takes/{self.gesture.model}-{kind}"
        return [each for seed in seeds for each in cached(f"{folder}/{seed}", partial(make, seed))]
