"""Two networks: one sums up each crop of a mouth, and one reads those summaries over time."""

from pathlib import Path

import torch
from torch import nn

from referee.signals.tongue.motion import CROP_MODEL, FEATURES, MOTION_MODEL
from referee.signals.tongue.trail import PIXELS

_WIDTH = 64


def _layer(inputs: int, outputs: int, stride: int, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def crop_network() -> nn.Sequential:
    return nn.Sequential(
        *(_layer(6, 32, 2, size=4), _layer(32, 48, 2), _layer(48, 48, 1)),
        *(_layer(48, 64, 2), _layer(64, 64, 1), nn.Flatten()),
        *(nn.Linear(64 * (PIXELS // 8) ** 2, FEATURES, bias=False), nn.BatchNorm1d(FEATURES)),
    )


class MotionNetwork(nn.Module):  # type: ignore[misc]
    """(n, features, 1, frames) in; each frame's log-odds of a tongue out, given those near it."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(2 * FEATURES + 2, _WIDTH, 1)
        self.context = nn.ModuleList(
            nn.Conv2d(_WIDTH, _WIDTH, (1, 3), padding=(0, step), dilation=(1, step))
            for step in (1, 2, 4, 8, 2, 1)
        )
        self.last = nn.Conv2d(_WIDTH, 1, 1)

    def forward(self, frames: torch.Tensor, inside: torch.Tensor | None = None) -> torch.Tensor:
        """In training, spans of different lengths are padded, and `inside` marks their frames."""
        hidden = self.first(frames)
        for layer in self.context:
            active = hidden.relu()
            hidden = hidden + layer(active if inside is None else active * inside)
        return self.last(hidden.relu())


def export(crops: nn.Module, motion: nn.Module, folder: Path) -> None:
    for network, name, shape, free in (
        (crops, CROP_MODEL, (1, 6, PIXELS, PIXELS), 0),
        (motion, MOTION_MODEL, (1, 2 * FEATURES + 2, 1, 9), 3),
    ):
        torch.onnx.export(
            network.eval().to(memory_format=torch.contiguous_format),
            (torch.zeros(shape),),
            folder / name,
            input_names=["in"],
            output_names=["out"],
            dynamic_axes={"in": {free: "frames"}, "out": {free: "frames"}},
            opset_version=13,
            dynamo=False,
        )
