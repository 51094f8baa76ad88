"""Two networks: one sums up each crop of a face, and one reads those summaries over time."""

from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

from referee.games.gesture.steady_crops import FEATURES
from tools.scenes.geometry import Array
from tools.training.precision import quick_arithmetic

_WIDTH = 64
_RATE = 3e-3  # the highest learning rate
_STILL_WEIGHT = 0.3


def _layer(inputs: int, outputs: int, stride: int, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def crop_network(pixels: int, widths: tuple[int, int, int]) -> nn.Sequential:
    fine, middle, coarse = widths
    return nn.Sequential(
        *(_layer(6, fine, 2, size=4), _layer(fine, middle, 2), _layer(middle, middle, 1)),
        *(_layer(middle, coarse, 2), _layer(coarse, coarse, 1), nn.Flatten()),
        *(nn.Linear(coarse * (pixels // 8) ** 2, FEATURES, bias=False), nn.BatchNorm1d(FEATURES)),
    )


class MotionNetwork(nn.Module):  # type: ignore[misc]
    """(n, features, 1, frames) in; each frame's log-odds, given the frames near it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(inputs, _WIDTH, 1)
        self.context = nn.ModuleList(
            nn.Conv2d(_WIDTH, _WIDTH, (1, 3), padding=(0, step), dilation=(1, step))
            for step in (1, 2, 4, 8, 2, 1)
        )
        self.last = nn.Conv2d(_WIDTH, outputs, 1)

    def forward(self, frames: torch.Tensor, inside: torch.Tensor | None = None) -> torch.Tensor:
        """In training, spans of different lengths are padded, and `inside` marks their frames."""
        hidden = self.first(frames)
        for layer in self.context:
            active = hidden.relu()
            hidden = hidden + layer(active if inside is None else active * inside)
        return self.last(hidden.relu())


def fit(
    networks: list[nn.Module], steps: int, losses: Callable[[], tuple[torch.Tensor, torch.Tensor]]
) -> None:
    """`losses` tries a fresh batch: as spans, and as single crops, which speeds learning."""
    torch.set_flush_denormal(True)
    everything = nn.ModuleList(networks).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(everything.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.08)
    running = torch.zeros(2)
    for step in range(1, steps + 1):
        both = torch.stack(losses())
        optimiser.zero_grad()
        (both @ torch.tensor([1, _STILL_WEIGHT])).backward()
        nn.utils.clip_grad_norm_(everything.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        running += 0.005 * (both.detach() - running)
        if step % 500 == 0:
            print(f"step {step} of {steps}: losses {running.numpy()}", flush=True)


def summarise(crops: nn.Module, planes: Array) -> torch.Tensor:
    with quick_arithmetic():
        return crops(torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)).float()


def export(crops: nn.Module, motion: MotionNetwork, pixels: int, paths: list[Path]) -> None:
    for network, path, shape, free in (
        (crops, paths[0], (1, 6, pixels, pixels), 0),
        (motion, paths[1], (1, motion.first.in_channels, 1, 9), 3),
    ):
        torch.onnx.export(
            network.eval().to(memory_format=torch.contiguous_format),
            (torch.zeros(shape),),
            path,
            input_names=["in"],
            output_names=["out"],
            dynamic_axes={"in": {free: "frames"}, "out": {free: "frames"}},
            opset_version=13,
            dynamo=False,
        )
