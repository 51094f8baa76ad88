"""The nose network, and how it is trained."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from referee.games.pig.nose_cover import PIXELS
from referee.vision.classifier import standardise
from tools.training.nose.data import Example
from tools.training.precision import quick_arithmetic

BATCH = 96


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def train(examples: list[Example], epochs: int, seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    trunk = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32), _layer(32, 32))
    verdict = nn.Sequential(
        *(_layer(32, 56, 2), _layer(56, 56), _layer(56, 80, 2)),
        *(nn.Flatten(), nn.Dropout(0.1), nn.Linear(80 * 3 * 3, 64), nn.ReLU(), nn.Linear(64, 2)),
    )
    masker = nn.Conv2d(32, 1, 3, padding=1)  # only for training: it teaches what a finger is
    everything = nn.ModuleList([trunk, verdict, masker]).to(memory_format=torch.channels_last)

    crops = np.stack([example.crop for example in examples])
    labels = torch.tensor([example.labels for example in examples], dtype=torch.float32)
    masks = torch.from_numpy(np.stack([example.mask for example in examples]))[:, None]
    batches = len(examples) // BATCH
    optimiser = torch.optim.AdamW(everything.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 5e-3, epochs * batches, pct_start=0.15
    )
    for epoch in range(epochs):
        total = 0.0
        for rows in torch.randperm(len(examples))[: batches * BATCH].view(batches, BATCH):
            pixels, mask = torch.from_numpy(standardise(crops[rows.numpy()])), masks[rows]
            if epoch % 2:
                pixels, mask = pixels.flip(3), mask.flip(3)
            with quick_arithmetic():
                features = trunk(pixels.contiguous(memory_format=torch.channels_last))
                loss = _known_loss(verdict(features), labels[rows])
                mask_loss = _known_loss(masker(features), mask)
            optimiser.zero_grad()
            (loss + mask_loss).backward()
            optimiser.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / batches:.3f}", flush=True)

    shipped = nn.Sequential(trunk, verdict).eval().to(memory_format=torch.contiguous_format)
    sample = (torch.zeros(1, 3, PIXELS, PIXELS),)
    torch.onnx.export(shipped, sample, out, input_names=["crop"], opset_version=13, dynamo=False)


def _known_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    known = labels >= 0
    return binary_cross_entropy_with_logits(logits[known], labels[known])
