"""The network that marks the bowl of each spoon and points along its handle."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import nn
from torch.nn import functional

from referee.games.spoons.contrast import HANDLE_UNIT, STRIDE, local_contrast
from tools.scenes.geometry import Array
from tools.training.precision import quick_arithmetic
from tools.training.spoons.painting import SIZE, Painted

BATCH = 8
IN_VIEW, HIDDEN = 0.5, 0.2  # shares of a spoon; between them it is neither asked for nor refused
_SPREAD = 3.2  # pixels, of the mark on a bowl


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, size: int = 3) -> Any:
    padding = dilation * (size // 2)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class Finder(nn.Module):  # type: ignore[misc]
    """For each cell: the log-odds of a bowl, the way to its middle, the way to the handle, and the
    log-odds of anything that could be taken, spoon or not.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, size=5), _layer(16, 32, 2), _layer(32, 32))
        self.coarse = _layer(32, 48, 2)
        self.context = nn.ModuleList(_layer(48, 48, dilation=d) for d in (1, 2, 2))
        self.up = nn.Sequential(_layer(48, 32, size=1), nn.Upsample(scale_factor=2))
        self.head = nn.Sequential(_layer(32, 32), nn.Conv2d(32, 6, 1))
        nn.init.constant_(self.head[1].bias[::5], -4)

    def forward(self, pixels: Any) -> Any:
        fine = self.fine(pixels)
        coarse = self.coarse(fine)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        return self.head(fine + self.up(coarse))


def _lesson(painted: Painted, rng: np.random.Generator) -> tuple[Array, Array]:
    """The input, and for each cell: a bowl's mark, four offsets, any mark, and if it counts."""
    rgb, spoons = painted.rgb, painted.spoons.copy()
    for axis in (0, 1):
        if rng.random() < (0.5, 0.25)[axis]:
            rgb = np.flip(rgb, 1 - axis)
            spoons[:, axis], spoons[:, axis + 2] = SIZE - spoons[:, axis], -spoons[:, axis + 2]
    if rng.random() < 0.3:
        rgb = rgb[..., rng.permutation(3)]
    cells = (np.mgrid[0:SIZE:STRIDE, 0:SIZE:STRIDE][::-1] + 0.5).astype(np.float32)
    target = np.zeros((7, *cells.shape[1:]), np.float32)
    target[6] = 1
    for spoon in spoons[spoons[:, 4] > HIDDEN]:
        offset = spoon[:2, None, None] - cells
        mark = np.exp(-(offset**2).sum(0) / (2 * _SPREAD**2))
        if spoon[4] < IN_VIEW:
            target[6][mark > 0.05] = 0
            continue
        mark /= mark.max()
        own = mark > target[5]
        target[5][own], target[1:3, own] = mark[own], offset[:, own] / STRIDE
        target[0] = np.maximum(target[0], mark * spoon[5])
        target[3:5, own] = spoon[2:4, None] / HANDLE_UNIT
    return local_contrast(np.ascontiguousarray(rgb)) * rng.uniform(0.7, 1.3), target


def _loss(output: Any, target: Any) -> Any:
    marks, logits = target[:, [0, 5]], output[:, [0, 5]]
    missed = functional.binary_cross_entropy_with_logits(logits, marks, reduction="none")
    focus = (logits.sigmoid() - marks).abs() ** 1.5
    near = target[:, 5] * (target[:, 5] > 0.3)
    astray = (output[:, 1:5] - target[:, 1:5]).abs().sum(1)
    return ((missed * focus * target[:, 6:]).sum() + 0.2 * (astray * near).sum()) / (near.sum() + 1)


def _take_weights(network: Any, path: Path, pixels: Any) -> None:
    """From an exported model, in which each layer's normalising is folded into its weights."""
    graph = onnx.load(path).graph
    saved = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    folded = [
        [saved[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"
    ]
    layers = [each for each in network.modules() if isinstance(each, nn.Conv2d)]
    norms = [each for each in network.modules() if isinstance(each, nn.BatchNorm2d)]
    with torch.no_grad(), ExitStack() as hooks:
        for layer, norm, (weight, bias) in zip(layers, norms, folded, strict=False):

            def undo(norm: Any, given: Any, bias: Any = bias) -> None:
                norm.weight.copy_(given[0].std((0, 2, 3)))
                norm.bias.copy_(given[0].mean((0, 2, 3)) + bias)

            layer.weight.copy_(weight)
            hooks.enter_context(norm.register_forward_pre_hook(undo))
        for own, given in zip(layers[-1].parameters(), folded[-1], strict=True):
            own.copy_(given[torch.arange(len(own)) % len(given)])
        network(pixels)


def train(pictures: Sequence[Painted], steps: int, seed: int, start: Path | None = None) -> Any:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = Finder().to(memory_format=torch.channels_last)
    if start:
        some = [_lesson(pictures[i], rng)[0] for i in rng.integers(len(pictures), size=64)]
        _take_weights(network, start, torch.from_numpy(np.stack(some)).float())
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    running = 0.0
    for step in range(1, steps + 1):
        lessons = [_lesson(pictures[i], rng) for i in rng.integers(len(pictures), size=BATCH)]
        pixels, target = (torch.from_numpy(np.stack(part)) for part in zip(*lessons, strict=True))
        with quick_arithmetic():
            output = network(pixels.float().contiguous(memory_format=torch.channels_last))
        loss = _loss(output.float(), target)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        running += 0.01 * (loss.item() - running)
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {running:.3f}", flush=True)
    return network.eval()


def export(network: Any, path: Path) -> None:
    sizes = {name: {2: f"{name} rows", 3: f"{name} columns"} for name in ("pixels", "cells")}
    torch.onnx.export(
        network.to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, SIZE, SIZE),),
        path,
        input_names=["pixels"],
        output_names=["cells"],
        dynamic_axes=sizes,
        opset_version=13,
        dynamo=False,
    )
