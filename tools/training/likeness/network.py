"""The likeness network. It learns to pick out another view of the same head from a crowd."""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from referee.video.frame import Image
from referee.vision.describing import BLACK, HEAD_SPAN, PIXELS
from tools.training.layers import convolution
from tools.training.likeness.data import FAMILY, SPAN
from tools.training.precision import quick_arithmetic

REAL_FAMILIES, RENDERED_FAMILIES = 20, 20  # in a batch
TEMPERATURE = 0.1


def train(real: Image, rendered: Image, steps: int, seed: int, out: Path) -> None:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = nn.Sequential(
        *(convolution(3, 16, 2), convolution(16, 32, 2), convolution(32, 32)),
        *(convolution(32, 64, 2), convolution(64, 64), convolution(64, 96, 2)),
        *(nn.Flatten(), nn.Linear(96 * 3 * 3, 64, bias=False), nn.BatchNorm1d(64)),
    ).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, steps, pct_start=0.1)
    total = 0.0
    for step in range(1, steps + 1):
        pixels = _filmed(_batch(real, rendered, rng))
        with quick_arithmetic():
            described = network(pixels.contiguous(memory_format=torch.channels_last))
        first, second = functional.normalize(described.float()).chunk(2)
        alike, answers = first @ second.T / TEMPERATURE, torch.arange(len(first))
        loss = functional.cross_entropy(alike, answers) + functional.cross_entropy(alike.T, answers)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item() / 2
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {total / 250:.3f}", flush=True)
            total = 0.0
    shipped = network.eval().to(memory_format=torch.contiguous_format)
    sample = (torch.zeros(2, 3, PIXELS, PIXELS),)
    torch.onnx.export(shipped, sample, out, input_names=["crop"], opset_version=13, dynamo=False)


def _batch(real: Image, rendered: Image, rng: np.random.Generator) -> torch.Tensor:
    """(2 views, families, FAMILY, 3, rows, columns). Real people are put in families by chance."""
    strangers = rng.choice(len(real), (REAL_FAMILIES, FAMILY), replace=False)
    families = rng.choice(len(rendered), RENDERED_FAMILIES, replace=False)
    views = (rng.choice(count, 2, replace=False) for count in (real.shape[1], rendered.shape[2]))
    pairs = [
        np.concatenate([real[strangers, one], rendered[families, :, other]])
        for one, other in zip(*views, strict=True)
    ]
    rgb = torch.from_numpy(np.array(pairs)).float().movedim(-1, 3)
    # Each family gets one complexion and one room, or those would tell its members apart.
    skin = rgb[..., 26:44, 24:40].mean((0, 4, 5), keepdim=True) + BLACK
    rgb = rgb * (skin.mean(2, keepdim=True) / skin) ** 0.8
    room = (0.35 * torch.randn(1, len(rgb[0]), 1, 1, 1, 1)).exp()
    return rgb * room * (110 / skin.mean((2, 3), keepdim=True)) ** 0.4


def _filmed(families: torch.Tensor) -> torch.Tensor:
    """As the network is shown a head: loosely framed, unevenly lit, small, noisy and covered."""
    rgb = families.flatten(0, 2)
    count = len(rgb)

    def chance(spread: float, *shape: int) -> torch.Tensor:
        return spread * torch.randn(count, *shape)

    frames = HEAD_SPAN / SPAN * (torch.eye(2, 3) * (1 + chance(0.05, 1, 1)) + chance(0.035, 2, 3))
    frames[:, 0] *= chance(1, 1).sign()
    grid = functional.affine_grid(frames, [count, 3, PIXELS, PIXELS], align_corners=False)
    rgb = functional.grid_sample(rgb, grid, padding_mode="border", align_corners=False)

    across, down = (grid - chance(0.2, 1, 1, 2) - torch.tensor([0, 0.55])).unbind(3)
    hand = (across / chance(0.25, 1, 1)) ** 2 + (down / chance(0.4, 1, 1)) ** 2 < 1
    colour = rgb[..., 20:28, 20:28].mean((2, 3), keepdim=True) * chance(0.25, 1, 1, 1).exp()
    rgb = torch.where((hand & (chance(1, 1, 1) > 0.4))[:, None], colour, rgb)

    for group in torch.randperm(count).chunk(4)[1:]:
        small = int(torch.randint(22, PIXELS - 4, ()))
        shrunk = functional.interpolate(rgb[group], small, mode="bilinear")
        shrunk = shrunk + torch.randn_like(shrunk) * 5 * torch.rand(len(group), 1, 1, 1)
        rgb[group] = functional.interpolate(shrunk, PIXELS, mode="bilinear")
    levels = ((rgb.clamp(min=0) + BLACK) / (120 + BLACK)).log() * (1 + chance(0.1, 1, 1, 1))
    shading = functional.interpolate(chance(0.16, 1, 3, 3), PIXELS, mode="bilinear")
    return levels + shading + chance(0.2, 1, 1, 1) + chance(0.05, 3, 1, 1)
