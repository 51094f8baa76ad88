"""Training the first stage, which sees one sharp crop."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from referee.vision.classifier import standardise
from tools.scenes.geometry import Array
from tools.training.gesture.labels import MAYBE_SHOWN, Label, Still
from tools.training.gesture.networks import fit, losses
from tools.training.gesture.takes import varied
from tools.training.precision import quick_arithmetic

REAL, RENDERED = 64, 32  # crops in a batch
RATE = 3e-4  # the highest learning rate


def log_odds(network: nn.Module, crops: Array) -> torch.Tensor:
    pixels = torch.from_numpy(standardise(crops)).contiguous(memory_format=torch.channels_last)
    with quick_arithmetic():
        return network(pixels).float()


def taught(teacher: nn.Module, stills: Sequence[Still], unseen_under: float) -> list[Still]:
    """A signal that the teacher scores under those log-odds may also be called "can't see".

    Many a faint tongue cannot be told from a lip, and insisting on it makes lips into tongues.
    """
    result = list(stills)
    signals = np.array([n for n, still in enumerate(stills) if still.label.shown > 0])
    for batch in np.resize(signals, (len(signals) // REAL + 1, REAL)):
        with torch.no_grad():
            odds = log_odds(teacher.eval(), np.array([stills[n].crop for n in batch])).numpy()
        for n in batch[odds[:, 0] < unseen_under]:
            result[n] = Still(stills[n].crop, Label(MAYBE_SHOWN, 1))
    return result


def train_look(
    network: nn.Module,
    real: Sequence[Still],
    rendered: Sequence[Still],
    steps: int,
    rng: Generator,
) -> None:
    def loss() -> torch.Tensor:
        batch = [real[n] for n in rng.integers(len(real), size=REAL)]
        batch += [rendered[n] for n in rng.integers(len(rendered), size=RENDERED)]
        crops, labels = map(np.array, zip(*batch, strict=True))
        return losses(log_odds(network, varied(crops, rng)), labels).mean()

    fit({network: RATE}, steps, loss)
