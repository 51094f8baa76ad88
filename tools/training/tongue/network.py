"""The tongue model's first stage: the start of a ResNet-18, and a small head."""

import torch
from torch import nn

from tools.training.gesture.networks import layer


class _Block(nn.Module):  # type: ignore[misc]
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.change = nn.Sequential(
            layer(inputs, outputs, stride), nn.Conv2d(outputs, outputs, 3, 1, 1)
        )
        self.shortcut = nn.Conv2d(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return (self.change(features) + self.shortcut(features)).relu()


def look_network() -> nn.Sequential:
    # Edges and colours learnt from ImageNet's photos carry over to real tongues, so they are kept.
    stem = nn.Conv2d(3, 64, 7, 2, padding=3).requires_grad_(False)
    return nn.Sequential(
        *(stem, nn.MaxPool2d(3, 2, padding=1), nn.ReLU(), _Block(64, 64, 1), _Block(64, 128, 2)),
        *(layer(128, 96, 2), nn.Flatten(), nn.Dropout(0.15)),
        *(nn.Linear(96 * 3 * 3, 64), nn.ReLU(), nn.Linear(64, 2)),
    )
