"""Takes of noses for training."""

from collections.abc import Sequence
from random import Random

import numpy as np

from referee.games.pig.nose_motion import NOSE
from tools.training.clips import Clip
from tools.training.heads import Head
from tools.training.nose_motion.painted import painted_clip
from tools.training.nose_motion.rendered import rendered_clip
from tools.training.takes import Take, follow, record

SHORTEST = 8  # frames


def takes_of(seed: int, real: Sequence[Head]) -> list[Take | None]:
    """Rendering costs more than filming, so a rendered clip is filmed twice."""
    is_painted = seed % 10 < 3
    clip, rng = painted_clip(seed, real) if is_painted else rendered_clip(seed), Random(seed)
    return [_film(clip, rng) for _ in range(1 if is_painted else 2)]


def _film(clip: Clip, rng: Random) -> Take | None:
    """None if the face is not found, for then the product would not look either."""
    crops = follow(record(clip, rng), clip.faces[0], NOSE)
    if (count := len(crops)) < SHORTEST:
        return None
    return Take(clip.times[:count], np.stack(crops), clip.labels[:count].astype("f4"))
