"""How large a picture may be, and the size at which we look at it."""

import math

from referee.base.errors import RefereeError

LARGEST_VIDEO = (8192, 4352)  # 8K, the most that any phone records
WORKING_AREA = 2560 * 1440  # more pixels cost time and memory, and show no more of a face
SMALLEST_SIDE, LONGEST_SIDE = 16, 32_000  # OpenCV cannot address a longer one


def check_size(name: str, width: int, height: int, largest: tuple[int, int]) -> None:
    """The limit is on area, so it holds for portrait too."""
    if width * height > largest[0] * largest[1]:
        raise RefereeError(
            f"{name} is too large: {width}x{height} pixels, and the limit is"
            f" {largest[0]}x{largest[1]}. Use a smaller size; 1920x1080 is plenty."
        )
    if max(width, height) > LONGEST_SIDE:
        raise RefereeError(
            f"{name} is too long: {width}x{height} pixels, and the limit is {LONGEST_SIDE} a side."
        )
    if min(width, height) < SMALLEST_SIDE:
        raise RefereeError(f"{name} is too small to show a face: {width}x{height} pixels.")


def working_size(width: float, height: float) -> tuple[int, int]:
    """Even sides of the same shape, no larger in area than we need."""
    scale = min(1.0, math.sqrt(WORKING_AREA / (width * height)))
    return even(width * scale), even(height * scale)


def even(length: float) -> int:
    return max(2, int(length + 1e-6) // 2 * 2)
