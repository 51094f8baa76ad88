"""Training both networks together, on spans cut at random from the takes."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from referee.games.gesture.steady_crops import FEATURES, paces, planes
from tools.scenes.geometry import Array
from tools.training.motion_networks import fit, summarise
from tools.training.takes import Take, varied

FRAMES, SPANS = 256, 3  # in a batch, and of each take
_LONGEST = 24
_LABEL_WEIGHTS = torch.tensor([0.4, 1.0])  # covered, touched


def train(
    crops: nn.Module, motion: nn.Module, takes: Sequence[Take], steps: int, seed: int
) -> None:
    rng, still = np.random.default_rng(seed), nn.Linear(FEATURES, 2)

    def losses() -> tuple[torch.Tensor, torch.Tensor]:
        batch = _batch(takes, rng)
        pixels = [planes(t.crops, np.concatenate([t.crops[:1], t.crops[:-1]])) for t in batch]
        summaries = summarise(crops, np.concatenate(pixels))
        labels = torch.from_numpy(np.concatenate([take.labels for take in batch]))
        frames, pace, weights = map(torch.from_numpy, _spans(batch, rng))
        inputs = torch.cat([summaries[frames], pace[..., None]], 2).permute(0, 2, 1)
        odds = motion(inputs[:, :, None], (weights > 0)[:, None, None])[:, :, 0].permute(0, 2, 1)
        alone = _loss(still(summaries), labels, torch.ones(FRAMES))
        return _loss(odds, labels[frames], weights), alone

    fit([crops, motion, still], steps, losses)


def _batch(takes: Sequence[Take], rng: Generator) -> list[Take]:
    batch, room = [], FRAMES
    while room:
        take = takes[rng.integers(len(takes))]
        frames = _some_frames(take, rng)[: min(room, _LONGEST)]
        batch.append(Take(take.times[frames], varied(take.crops[frames], rng), take.labels[frames]))
        room -= len(frames)
    return batch


def _some_frames(take: Take, rng: Generator) -> Array:
    """Frames in which nothing changes teach least. Now and then a camera loses some."""
    frames = np.arange(len(take.times))
    changes = np.flatnonzero(np.abs(np.diff(take.labels[:, 1])) > 0.2)
    middle = take.times[changes[0] if len(changes) else rng.choice(frames)]
    since = take.times - middle
    frames = frames[(since > -rng.uniform(0.15, 0.45)) & (since < rng.uniform(0.2, 0.7))]
    if rng.random() < 0.1 and len(frames) > 6:
        lost = rng.integers(1, len(frames) - 4)
        frames = np.delete(frames, np.s_[lost : lost + rng.integers(1, 4)])
    return frames


def _spans(batch: Sequence[Take], rng: Generator) -> tuple[Array, Array, Array]:
    """Each span's frames in the batch, their paces, and their weights, which are 0 as padding."""
    frames, first = np.zeros((SPANS * len(batch), _LONGEST), int), 0
    pace, weights = np.zeros((2, *frames.shape), "f4")
    for number, take in enumerate(batch):
        for row in range(number * SPANS, (number + 1) * SPANS):
            end = rng.integers(1, len(take.times) + 1) if row % SPANS else len(take.times)
            start = 0 if rng.random() < 0.6 else rng.integers(end)
            length = end - start
            frames[row, :length] = first + np.arange(start, end)
            pace[row, :length] = paces(take.times[start:end])
            weights[row, :length], weights[row, length - 1] = 1, 4  # the last is the live score
        first += len(take.times)
    return frames, pace, weights


def _loss(odds: torch.Tensor, labels: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    weights = weights[..., None] * _LABEL_WEIGHTS * (labels >= 0)
    total = binary_cross_entropy_with_logits(odds, labels.clamp(0), weights, reduction="sum")
    return total / weights.sum()
