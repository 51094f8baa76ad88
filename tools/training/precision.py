"""Training in half precision, on the CPUs where that is quicker."""

import torch


def quick_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
