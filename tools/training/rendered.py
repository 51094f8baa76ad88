"""Rendered heads for training, drawn once and cached."""

import pickle
from dataclasses import dataclass, replace

import numpy as np

from referee.video.frame import Frame
from referee.vision.face import FAINT
from referee.vision.models import models
from referee.vision.region import Region
from tools.scenes.cache import cache_folder
from tools.scenes.portraits import Portrait, portrait
from tools.training.heads import Head, cut_head

_PIXELS = 176  # makes the face a little wider than in a head's cut-out


@dataclass(frozen=True)
class RenderedHead:
    head: Head
    truth: Portrait  # without its picture


def rendered_head(seed: int, kind: str, turned: bool = False) -> RenderedHead | None:
    """None if MediaPipe finds no face, for then the product would not look either."""
    path = cache_folder() / "heads" / f"{kind}-{seed}{'-turned' * turned}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_bytes(pickle.dumps(_render(seed, kind, turned)))
        draft.replace(path)
    cached: RenderedHead | None = pickle.loads(path.read_bytes())
    return cached


def _render(seed: int, kind: str, turned: bool) -> RenderedHead | None:
    still = portrait(seed, kind, _PIXELS, turned=turned)
    frame = Frame.from_rgb(0, still.rgb)
    face = models().faces.fit(frame, Region(_PIXELS / 2, _PIXELS / 2, 1.8 * still.face_px), FAINT)
    if face is None:
        return None
    return RenderedHead(cut_head(frame, face), replace(still, rgb=np.empty((0, 0, 3), np.uint8)))
