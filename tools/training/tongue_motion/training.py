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
from tools.training.tongue_motion.clip import EARLY, GLIMPSE_FRAMES

FRAMES = 448  # in a batch; always the same number, which a CPU is much quicker at
SPANS = 4  # of each take, as they cost little once its crops are summed up
_LONGEST = 40


def train(
    crops: nn.Module, motion: nn.Module, takes: Sequence[Take], steps: int, seed: int
) -> None:
    rng, still = np.random.default_rng(seed), nn.Linear(FEATURES, 1)

    def losses() -> tuple[torch.Tensor, torch.Tensor]:
        batch = _batch(takes, rng)
        summaries = summarise(crops, np.concatenate([_planes(take) for take in batch]))
        tongue = torch.from_numpy(np.concatenate([take.labels for take in batch]))
        alone = binary_cross_entropy_with_logits(still(summaries)[:, 0], tongue)
        return _span_loss(motion, summaries, tongue, batch, rng), alone

    fit([crops, motion, still], steps, losses)


def _batch(takes: Sequence[Take], rng: Generator) -> list[Take]:
    batch: list[Take] = []
    room = FRAMES
    while room:
        take = takes[rng.integers(len(takes))]
        frames = _some_frames(take, rng)[:room]
        if 0 < room - len(frames) < EARLY + 4:  # too little would be left for another take
            frames = frames[: max(room - EARLY - 4, 0)]
            if len(frames) < EARLY + 4:
                batch, room = [], FRAMES
                continue
        batch.append(Take(take.times[frames], varied(take.crops[frames], rng), take.labels[frames]))
        room -= len(frames)
    return batch


def _some_frames(take: Take, rng: Generator) -> Array:
    """The early frames and most of the rest. Now and then a camera loses some."""
    later = np.arange(EARLY, len(take.times))
    later = later[rng.integers(len(later) // 5) :]
    if rng.random() < 0.1:
        lost = rng.integers(1, len(later) - 4)
        later = np.delete(later, np.s_[lost : lost + rng.integers(1, 4)])
    return np.concatenate([np.arange(EARLY), later])


def _planes(take: Take) -> Array:
    earlier = np.arange(len(take.times)) - 1
    earlier[: EARLY + 1 : GLIMPSE_FRAMES] += 1  # each glimpse starts afresh
    return planes(take.crops, take.crops[earlier])


def _span_loss(
    motion: nn.Module,
    summaries: torch.Tensor,
    tongue: torch.Tensor,
    batch: Sequence[Take],
    rng: Generator,
) -> torch.Tensor:
    count, first = SPANS * len(batch), 0
    frames = np.zeros((count, _LONGEST), int)
    inside, pace, weights = np.zeros((3, count, _LONGEST), "f4")
    resting = np.zeros((count, len(summaries)), "f4")
    for number, take in enumerate(batch):
        for row in range(number * SPANS, (number + 1) * SPANS):
            end = rng.integers(EARLY + 1, len(take.times) + 1) if row % SPANS else len(take.times)
            start = EARLY if rng.random() < 0.6 else rng.integers(EARLY, end)
            length = end - start
            frames[row, :length], inside[row, :length] = first + np.arange(start, end), 1
            pace[row, :length] = paces(take.times[start:end])
            weights[row, :length], weights[row, length - 1] = 1, 4  # the last is the live score
            rest = _resting_frames(take, rng)
            resting[row, first + rest] = 1 / max(len(rest), 1)
        first += len(take.times)
    seen, shares = summaries[frames], torch.from_numpy(resting)
    has_rest = shares.sum(1)[:, None, None].expand(-1, _LONGEST, 1)
    from_rest = (seen - (shares @ summaries)[:, None]) * has_rest
    inputs = torch.cat([seen, from_rest, has_rest, torch.from_numpy(pace)[..., None]], 2)
    odds = motion(inputs.permute(0, 2, 1)[:, :, None], torch.from_numpy(inside)[:, None, None])
    weight = torch.from_numpy(weights)
    total = binary_cross_entropy_with_logits(odds[:, 0, 0], tongue[frames], weight, reduction="sum")
    return total / weight.sum()


def _resting_frames(take: Take, rng: Generator) -> Array:
    """What the product might have taken for this mouth at rest, rightly or, seldom, wrongly."""
    share = rng.random()
    if share < 0.12:
        return np.zeros(0, int)
    frames = np.arange(EARLY * (share < 0.3), EARLY + 4 * (share < 0.55))
    return np.asarray(frames if rng.random() < 0.03 else frames[take.labels[frames] < 0.05])
