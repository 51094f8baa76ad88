"""Takes of mouths for training."""

from collections.abc import Sequence
from random import Random

import numpy as np

from referee.games.tongue.motion import MOUTH
from tools.scenes.geometry import Array
from tools.training.clips import Clip
from tools.training.heads import Head
from tools.training.takes import Take, follow, record
from tools.training.tongue_motion.clip import EARLY, GLIMPSE_FRAMES
from tools.training.tongue_motion.painted import painted_clip
from tools.training.tongue_motion.rendered import rendered_clip

_SHORTEST = 10  # frames after the early ones


def takes_of(seed: int, real: Sequence[Head]) -> list[Take | None]:
    """Rendering costs more than filming, so a rendered clip is filmed twice."""
    is_painted = seed % 5 < 2
    clip, rng = painted_clip(seed, real) if is_painted else rendered_clip(seed), Random(seed)
    return [_film(clip, rng) for _ in range(1 if is_painted else 2)]


def _film(clip: Clip, rng: Random) -> Take | None:
    """None if the face is not found, for then the product would not look either."""
    frames = record(clip, rng)
    crops: list[Array] = []
    starts = range(0, EARLY + 1, GLIMPSE_FRAMES)
    for start, end in zip(starts, [*starts[1:], len(frames)], strict=True):
        crops += follow(frames[start:end], clip.faces[start], MOUTH)
        if len(crops) < min(end, EARLY + _SHORTEST):
            return None
    count = len(crops)
    return Take(clip.times[:count], np.stack(crops), clip.labels[:count].astype("f4"))
