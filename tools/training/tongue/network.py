"""The tongue network: the first layers of an ImageNet ResNet-18, and a small head."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import nn

PRETRAINED = "timm/resnet18.a1_in1k"
OUTPUTS = 3  # tongue, covered, hanging


def _layer(inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding=size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


class _Block(nn.Module):  # type: ignore[misc]
    """A residual block, with its parts named as in the pretrained weights."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = _layer(inputs, outputs, 3, stride)
        self.conv2, self.bn2 = _layer(outputs, outputs, 3)
        self.downsample = _layer(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu()))
        return (change + self.downsample(features)).relu()


class TongueNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = _layer(3, 64, 7, 2)
        self.pool = nn.MaxPool2d(3, 2, padding=1)
        self.layer1 = nn.Sequential(_Block(64, 64, 1))
        self.layer2 = nn.Sequential(_Block(64, 128, 2))
        self.head = nn.Sequential(
            *(_layer(128, 96, 3, 2), nn.ReLU(), nn.Flatten(), nn.Dropout(0.15)),
            *(nn.Linear(96 * 3 * 3, 64), nn.ReLU(), nn.Linear(64, OUTPUTS)),
        )

    def load_pretrained(self) -> None:
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        own = self.state_dict()
        self.load_state_dict(own | {name: weights[name] for name in own if "head" not in name})

    def features(self, crops: torch.Tensor) -> torch.Tensor:
        """(n, 128, 6, 6)"""
        return self.layer2(self.layer1(self.pool(self.bn1(self.conv1(crops))).relu()))

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        return self.head(self.features(crops))
