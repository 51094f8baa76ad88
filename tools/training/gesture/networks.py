"""The stages that both signals share, and how any stage is loaded, fitted and saved."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import nn

from referee.games.gesture.model import INPUTS, MOVEMENT_FEATURES
from tools.scenes.geometry import Array
from tools.training.gesture.labels import allowed

_WIDTH = 64
_SLIP = 0.0005  # the share of labels taken to be wrong, which keeps the log-odds finite


def layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, size, stride, padding=1), nn.ReLU())


def movement_network(pixels: int, widths: tuple[int, int, int]) -> nn.Sequential:
    fine, middle, coarse = widths
    return nn.Sequential(
        *(layer(6, fine, 2, size=4), layer(fine, middle, 2), layer(middle, middle)),
        *(layer(middle, coarse, 2), layer(coarse, coarse), nn.Flatten()),
        nn.Linear(coarse * (pixels // 8) ** 2, MOVEMENT_FEATURES),
    )


class SequenceNetwork(nn.Module):  # type: ignore[misc]
    """(n, INPUTS, 1, frames) in; each frame's four log-odds out, given the frames near it."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(INPUTS, _WIDTH, 1)
        self.context = nn.ModuleList(
            nn.Conv2d(_WIDTH, _WIDTH, (1, 3), padding=(0, step), dilation=(1, step))
            for step in (1, 2, 4, 8, 2, 1)
        )
        self.last = nn.Conv2d(_WIDTH, 4, 1)

    def forward(self, frames: torch.Tensor) -> torch.Tensor:
        hidden = self.first(frames)
        for each in self.context:
            hidden = hidden + each(hidden.relu())
        return self.last(hidden.relu())


def losses(log_odds: torch.Tensor, labels: Array) -> torch.Tensor:
    """Of pairs of log-odds. All the answers that a label allows count as one."""
    chances = nn.functional.pad(log_odds.float(), (0, 1)).log_softmax(-1)
    right = chances.masked_fill(~torch.from_numpy(allowed(labels)), -torch.inf).logsumexp(-1)
    return -(right + _SLIP * chances.sum(-1))


def fit(rates: dict[nn.Module, float], steps: int, loss: Callable[[], torch.Tensor]) -> None:
    """`rates` are each network's highest learning rate. `loss` tries a fresh batch."""
    torch.set_flush_denormal(True)
    everything = nn.ModuleList(rates).train().to(memory_format=torch.channels_last)
    groups = [{"params": network.parameters()} for network in rates]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, list(rates.values()), steps, pct_start=0.08
    )
    total = 0.0
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        (value := loss()).backward()
        nn.utils.clip_grad_norm_(everything.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        total += value.item()
        if step % 500 == 0:
            print(f"step {step} of {steps}: loss {total / 500:.4f}", flush=True)
            total = 0.0
    everything.eval()


def load(network: nn.Module, path: Path) -> nn.Module:
    saved = {
        each.name: onnx.numpy_helper.to_array(each) for each in onnx.load(path).graph.initializer
    }
    network.load_state_dict({name: torch.tensor(saved[name]) for name in network.state_dict()})
    return network


def save(network: nn.Module, shape: tuple[int, ...], path: Path) -> None:
    """`shape` is of one input; any number may be run at once."""
    for weights in network.parameters():
        weights.data[weights.abs() < 1e-8] = 0  # a CPU multiplies tiny numbers very slowly
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, *shape),),
        path,
        input_names=["in"],
        output_names=["out"],
        dynamic_axes={"in": {0: "batch"}, "out": {0: "batch"}},
        opset_version=13,
        dynamo=False,
    )
