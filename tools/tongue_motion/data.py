"""Takes of mouths for training, made in batches and cached."""

import pickle
from collections.abc import Sequence
from random import Random

from tools.scenes.cache import cache_folder
from tools.tongue_motion.painted import painted_clip
from tools.tongue_motion.rendered import rendered_clip
from tools.tongue_motion.takes import Take, film
from tools.training.heads import Head

BATCH = 100  # clips


def batch_of_takes(number: int, real: Sequence[Head]) -> list[Take]:
    path = cache_folder() / "takes" / f"{number}.pickle"
    if not path.exists():
        seeds = range(number * BATCH, (number + 1) * BATCH)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_bytes(pickle.dumps([take for seed in seeds for take in _takes(seed, real)]))
        draft.replace(path)
    cached: list[Take] = pickle.loads(path.read_bytes())
    return cached


def _takes(seed: int, real: Sequence[Head]) -> list[Take]:
    """Rendering costs more than filming, so a rendered clip is filmed twice."""
    is_painted = seed % 5 < 2
    clip, rng = painted_clip(seed, real) if is_painted else rendered_clip(seed), Random(seed)
    takes = [film(clip, rng) for _ in range(1 if is_painted else 2)]
    return [take for take in takes if take]
