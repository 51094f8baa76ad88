"""What someone looks like, as plain numbers. These stay in memory, and are never saved."""

from dataclasses import dataclass

from referee.vision.arrays import Floats


@dataclass(frozen=True, eq=False)
class Appearance:
    """Each array has length one, so the dot product of two says how alike they are."""

    head: Floats  # from our own network
    hair: Floats  # these two are spreads of colour
    clothes: Floats
    pose: tuple[float, float] = (0.0, 0.0)  # the sines of its turn either way, and of its nod
