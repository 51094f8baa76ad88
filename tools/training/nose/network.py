"""The nose model's first stage."""

from torch import nn

from tools.training.gesture.networks import layer


def look_network() -> nn.Sequential:
    return nn.Sequential(
        *(layer(3, 16, 2), layer(16, 32, 2), layer(32, 32), layer(32, 32)),
        *(layer(32, 56, 2), layer(56, 56), layer(56, 80, 2)),
        *(nn.Flatten(), nn.Dropout(0.1), nn.Linear(80 * 3 * 3, 64), nn.ReLU(), nn.Linear(64, 2)),
    )
