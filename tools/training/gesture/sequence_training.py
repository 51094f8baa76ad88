"""Training the movement and sequence stages together, on windows cut from the takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from referee.games.gesture.meter import HINDSIGHT
from referee.games.gesture.model import WINDOW, context, look_features, planes
from tools.scenes.geometry import Array
from tools.training.gesture.clips import EARLY
from tools.training.gesture.labels import allowed
from tools.training.gesture.look_training import log_odds
from tools.training.gesture.networks import fit, losses
from tools.training.gesture.takes import Take, varied
from tools.training.precision import quick_arithmetic

FRAMES = 384  # in a batch; always the same number, which a CPU is much quicker at
WINDOWS = 5  # of each take, as they cost little once its crops are summed up
RATES = 1.5e-4, 1.2e-3  # the highest learning rates, of the two stages
# Real grins move like rendered tongues, and real hands unlike rendered ones. So this share of the
# windows is given another take's movement, and the model learns that the look has the last word.
MISLED = 0.1


class Shown(NamedTuple):
    """What the product might have weighed of one take."""

    times: Array
    crops: Array
    looks: Array  # for each frame, the log-odds of the look that it belongs to
    is_look: Array
    labels: Array


def train_sequence(
    look: nn.Module,
    movement: nn.Module,
    sequence: nn.Module,
    takes: Sequence[Take],
    steps: int,
    rng: Generator,
) -> None:
    with torch.no_grad():
        looks = [
            log_odds(look, np.resize(t.looks, (20, *t.looks.shape[1:]))).numpy() for t in takes
        ]

    def loss() -> torch.Tensor:
        batch: list[Shown] = []
        while True:
            number = rng.integers(len(takes))
            shown = _shown(takes[number], looks[number], rng)
            if len(shown.times) + sum(len(each.times) for each in batch) > FRAMES:
                return _loss(movement, sequence, batch, rng)
            batch.append(shown)

    fit(dict(zip((movement, sequence), RATES, strict=True)), steps, loss)


def _shown(take: Take, looks: Array, rng: Generator) -> Shown:
    """Frames far from a change are often skipped, and now and then a camera loses some."""
    frames, times = np.arange(len(take.times)), take.times
    kept = np.isin(frames, take.look_at)
    changes = times[1:][np.diff(allowed(take.labels), axis=0).any(axis=1)][-2:]
    busy = changes if len(changes) else rng.choice(times[EARLY:], 1)
    owner = np.searchsorted(take.look_at, frames)
    since = times[take.look_at[owner], None] - busy
    before, after = rng.uniform(0, 0.35), rng.uniform(0.1, 0.6)
    kept |= ((since > -before) & (since < after)).any(axis=1) & (frames >= EARLY)
    if rng.random() < 0.12:
        lost_from = rng.choice(busy) - rng.uniform(0, 0.35)
        kept &= ~((times > lost_from) & (times < lost_from + rng.uniform(0.04, 0.5)))
    kept[:EARLY] = np.isin(frames[:EARLY], take.look_at)
    kept[-1] = True
    # The change in a look's crop is always since a frame of its own glimpse.
    earlier = np.concatenate([[0], frames[kept][:-1]])
    earlier[: EARLY // 2 + 1] = np.maximum(frames[kept][: EARLY // 2 + 1] - 1, 0)
    earlier[EARLY // 2] = frames[kept][EARLY // 2]
    crops = varied(take.crops[np.concatenate([frames[kept], earlier])], rng)
    noisy = looks * rng.uniform(0.7, 1.1) + rng.normal(0, 0.6, 2) + rng.normal(0, 0.4, looks.shape)
    is_look = np.isin(frames, take.look_at)[kept]
    pixels = planes(*np.split(crops, 2))
    return Shown(times[kept], pixels, noisy[owner[kept]], is_look, take.labels[kept])


def _loss(
    movement: nn.Module, sequence: nn.Module, batch: Sequence[Shown], rng: Generator
) -> torch.Tensor:
    pixels = np.concatenate([each.crops for each in batch])
    pixels = np.concatenate([pixels, np.zeros((FRAMES - len(pixels), *pixels.shape[1:]), "f4")])
    with quick_arithmetic():
        moved = movement(torch.from_numpy(pixels).contiguous(memory_format=torch.channels_last))
    firsts = np.cumsum([0, *(len(each.times) for each in batch)])
    looks = look_features(np.concatenate([each.looks for each in batch])).astype("f4")
    windows = [_window(shown, rng) for shown in batch for _ in range(WINDOWS)]
    frames, rest, contexts, labels, weights = map(np.array, zip(*windows, strict=True))
    own = np.repeat(np.arange(len(batch)), WINDOWS)
    source = np.where(rng.random(len(own)) < MISLED, rng.permutation(own), own)

    def features(chosen: Array) -> torch.Tensor:
        borrowed = np.minimum(firsts[source, None] + chosen, firsts[source + 1, None] - 1)
        own_looks = torch.from_numpy(looks[firsts[own, None] + chosen])
        return torch.cat([moved.float()[borrowed], own_looks], 2)

    seen, told = features(frames), torch.from_numpy(contexts.astype("f4"))
    from_rest = (seen - features(rest).mean(1, keepdim=True)) * told[..., :1]
    odds = sequence(torch.cat([seen, from_rest, told], 2).permute(0, 2, 1)[:, :, None])
    odds = odds[:, :, 0].permute(0, 2, 1).reshape(-1, WINDOW, 2, 2)
    weight = torch.from_numpy(weights.astype("f4"))
    return (losses(odds, labels).mean(2) * weight).sum() / weight.sum()


def _window(shown: Shown, rng: Generator) -> tuple[Array, Array, Array, Array, Array]:
    """Its frames, those of the face at rest, its context, its labels, and each frame's weight."""
    glimpses = EARLY // 2
    end = rng.choice(np.flatnonzero(shown.is_look)[glimpses:])
    first = rng.choice([0, glimpses, rng.integers(glimpses, end + 1)], p=[0.1, 0.75, 0.15])
    frames = np.arange(end + 1 - WINDOW, end + 1).clip(first)
    times, labels = shown.times[frames], shown.labels[frames]
    # What the product might have taken for this face at rest, rightly or, seldom, wrongly.
    at_rest = np.flatnonzero(allowed(shown.labels[: glimpses + 2])[:, 2] | (rng.random() < 0.03))
    has_rest = len(at_rest) > 0 and rng.random() < 0.88
    rest = rng.choice(at_rest, 4) if has_rest else np.zeros(4, int)
    halfway = (labels + np.concatenate([labels[:1], labels[:-1]])) / 2
    # The product uses a frame's chances once it has a little hindsight, and sooner at a gap.
    age = times[-1] - times
    weights = np.where((age >= HINDSIGHT) & (age < 2 * HINDSIGHT), 1, 0.3)
    weights *= (np.diff(frames, prepend=frames[0]) > 0) | (np.arange(WINDOW) == WINDOW - 1)
    told = context(times, shown.is_look[frames], has_rest)
    return frames, rest, told, np.stack([halfway, labels], 1), weights
