"""Training both networks together, on spans cut at random from the takes."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from referee.signals.tongue.motion import FEATURES, paces
from referee.signals.tongue.trail import PIXELS, planes
from tools.scenes.geometry import Array
from tools.tongue_motion.clip import EARLY, GLIMPSE_FRAMES
from tools.tongue_motion.takes import Take
from tools.training.precision import quick_arithmetic

FRAMES = 448  # in a batch; always the same number, which a CPU is much quicker at
SPANS = 4  # of each take, as they cost little once its crops are summed up
RATE = 3e-3  # the highest learning rate
STILL_WEIGHT = 0.3  # each summary must tell of the tongue by itself too, which speeds learning
_LONGEST = 40


def train(
    crops: nn.Module, motion: nn.Module, takes: Sequence[Take], steps: int, seed: int
) -> None:
    torch.set_flush_denormal(True)
    rng, still = np.random.default_rng(seed), nn.Linear(FEATURES, 1)
    everything = nn.ModuleList([crops, motion, still]).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(everything.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.08)
    running = torch.zeros(2)
    for step in range(1, steps + 1):
        batch = _batch(takes, rng)
        pixels = torch.from_numpy(np.concatenate([_planes(take) for take in batch]))
        tongue = torch.from_numpy(np.concatenate([take.tongue for take in batch]))
        with quick_arithmetic():
            summaries = crops(pixels.contiguous(memory_format=torch.channels_last)).float()
        alone = binary_cross_entropy_with_logits(still(summaries)[:, 0], tongue)
        losses = torch.stack([_span_loss(motion, summaries, tongue, batch, rng), alone])
        optimiser.zero_grad()
        (losses @ torch.tensor([1, STILL_WEIGHT])).backward()
        nn.utils.clip_grad_norm_(everything.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        running += 0.005 * (losses.detach() - running)
        if step % 500 == 0:
            print(f"step {step} of {steps}: losses {running.numpy()}", flush=True)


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
        batch.append(
            Take(take.times[frames], _varied(take.crops[frames], rng), take.tongue[frames])
        )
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


def _varied(crops: Array, rng: Generator) -> Array:
    """The same small change to every crop, so that no take is seen twice alike."""
    middle = (PIXELS - 1) / 2
    turn, zoom = rng.normal(0, 3), rng.uniform(0.96, 1.12)
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), turn, zoom)
    matrix[:, 2] += rng.normal(0, 0.7, 2)
    if rng.random() < 0.5:
        matrix[0] = [0, 0, PIXELS - 1] - matrix[0]
    if rng.random() < 0.35:
        return crops[:, :, :: rng.choice((1, -1))]
    stacked = crops.transpose(1, 2, 0, 3).reshape(PIXELS, PIXELS, -1)
    moved = cv2.warpAffine(stacked, matrix, (PIXELS, PIXELS), borderMode=cv2.BORDER_REPLICATE)
    colours = np.diag(np.exp(rng.normal(0, 0.05, 3))) + rng.normal(0, 0.03, (3, 3))
    coloured = cv2.transform(moved.reshape(PIXELS * PIXELS, -1, 3), colours)
    return coloured.reshape(PIXELS, PIXELS, -1, 3).transpose(2, 0, 1, 3)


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
    return np.asarray(frames if rng.random() < 0.03 else frames[take.tongue[frames] < 0.05])
