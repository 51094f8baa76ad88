"""Training the tongue network, and saving it for OpenCV."""

from dataclasses import astuple
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from referee.games.tongue.mouth import PIXELS
from referee.vision.classifier import standardise
from tools.training.precision import quick_arithmetic
from tools.training.tongue.data import UNKNOWN, Example
from tools.training.tongue.network import TongueNetwork

BATCH = 64
RATE = 2.5e-3  # the highest learning rate
LOSS_WEIGHTS = (1.0, 0.4, 0.7)  # tongue, covered, hanging
MASK_WEIGHT = 2.0
DOUBT = 0.002  # labels are softened, since some painted tongues cannot be seen at 24 px


def train(network: TongueNetwork, examples: list[Example], epochs: int) -> None:
    torch.set_flush_denormal(True)
    # Edges and colours learnt from real photos carry over to real tongues, so they are kept.
    network.conv1.requires_grad_(False)
    network.bn1.requires_grad_(False)
    # Only for training: outlining the tongue and lips teaches what tells them apart.
    masker = nn.Sequential(nn.Conv2d(128, 3 * 4, 3, padding=1), nn.PixelShuffle(2))
    everything = nn.ModuleList([network, masker]).to(memory_format=torch.channels_last)

    crops = np.stack([example.crop for example in examples])
    labels = torch.tensor([astuple(example.labels) for example in examples], dtype=torch.float32)
    masks = torch.from_numpy(np.stack([example.masks for example in examples]))
    batches = len(examples) // BATCH
    optimiser = torch.optim.AdamW(everything.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, epochs * batches, pct_start=0.1)
    for epoch in range(epochs):
        total = torch.zeros(len(LOSS_WEIGHTS))
        for rows in torch.randperm(len(examples))[: batches * BATCH].view(batches, BATCH):
            pixels = torch.from_numpy(standardise(crops[rows.numpy()]))
            mask = masks[rows]
            if epoch % 2:
                pixels, mask = pixels.flip(3), mask.flip(3)
            with quick_arithmetic():
                features = network.features(pixels.contiguous(memory_format=torch.channels_last))
                losses = _known_losses(network.head(features), labels[rows])
                mask_loss = _known_losses(masker(features), mask).mean()
            optimiser.zero_grad()
            (losses @ torch.tensor(LOSS_WEIGHTS) + MASK_WEIGHT * mask_loss).backward()
            optimiser.step()
            schedule.step()
            total += losses.detach()
        print(f"epoch {epoch + 1} of {epochs}: losses {(total / batches).numpy()}", flush=True)


def export(network: TongueNetwork, out: Path) -> None:
    network.eval().to(memory_format=torch.contiguous_format)
    for weights in network.parameters():
        weights.data[weights.abs() < 1e-8] = 0  # a CPU multiplies tiny numbers very slowly
    sample = (torch.zeros(1, 3, PIXELS, PIXELS),)
    torch.onnx.export(network, sample, out, input_names=["crop"], opset_version=13, dynamo=False)


def _known_losses(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The mean loss of each output, over the examples that have that label."""
    known = labels > UNKNOWN / 2
    targets = labels.clamp(DOUBT, 1 - DOUBT)
    losses = binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return (losses * known).sum(0) / known.sum(0).clamp(min=1)
