"""The heads that examples are made from: CC-BY photos and rendered people."""

import pickle
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator

from referee.video.frame import Frame
from referee.vision.models import models
from referee.vision.region import Region
from tools.scenes.cache import cache_folder
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES, portrait
from tools.training import heads
from tools.training.heads import Head
from tools.training.rendered import RenderedHead, rendered_head

_TURNS = (0.4, 0.6, 0.9) * 4  # for each photo
_PORTRAIT_PIXELS = 176
_FIRST_TONGUE_SEED, _FIRST_MOUTH_SEED = 10_000, 100_000
_BARE_KINDS = (*EXPRESSIONS, "tongue")
_DECOY_KINDS = (*COVERS, *(kind for kind in TOUCHES if kind != "nose"))


@dataclass(frozen=True)
class Stock:
    real: list[Head]
    bare: list[RenderedHead] = field(default_factory=list)  # any expression, with no tongue out
    tongues: list[RenderedHead] = field(default_factory=list)  # from inside to far out
    hands: list[RenderedHead] = field(default_factory=list)  # or cards or a cup, near the face


def gather(photos: Path, others: int, tongues: int, rng: Generator) -> Stock:
    """`others` and `tongues` are how many people to render without and with a tongue."""
    found = [heads.find_head(models().faces, frame) for frame in heads.licensed_photos(photos)]
    real = [head for head in found if head]
    turned = [heads.turned(head, rng, most) for head in real for most in _TURNS]
    stock = Stock(real * 3 + turned)
    stills = [_other_head(seed) for seed in range(others)]
    stills += [_tongue_head(_FIRST_TONGUE_SEED + number) for number in range(tongues)]
    stills += [_mouth_head(_FIRST_MOUTH_SEED + number) for number in range(2 * tongues)]
    for still in filter(None, stills):
        if still.truth.kind in EXPRESSIONS:
            stock.bare.append(still)
        else:
            (stock.tongues if "tongue" in still.truth.kind else stock.hands).append(still)
    return stock


def _other_head(seed: int) -> RenderedHead | None:
    """The same heads as the nose model's, so that they are rendered once for both."""
    kinds = (("nose",), _BARE_KINDS, _DECOY_KINDS, (), _BARE_KINDS)[seed % 5]
    return rendered_head(seed, kinds[seed // 5 % len(kinds)]) if kinds else None


def _mouth_head(seed: int) -> RenderedHead | None:
    """A tongue or an expression, on a head that is turned two times in five."""
    kind = "tongue" if seed % 2 else EXPRESSIONS[seed // 2 % len(EXPRESSIONS)]
    return rendered_head(seed, kind, turned=seed % 5 < 2)


def _tongue_head(seed: int) -> RenderedHead | None:
    """Half are out, a third are just coming, and the rest lie in an open mouth."""
    if seed % 6 == 5:
        return rendered_head(seed, "tongue inside")
    if seed % 6 < 3:
        return rendered_head(seed, "tongue")
    path = cache_folder() / "heads" / f"tongue coming-{seed}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_bytes(pickle.dumps(_render_coming(seed)))
        draft.replace(path)
    cached: RenderedHead | None = pickle.loads(path.read_bytes())
    return cached


def _render_coming(seed: int) -> RenderedHead | None:
    still = portrait(seed, "tongue", _PORTRAIT_PIXELS, Random(seed).uniform(-18, 12))
    frame, middle = Frame.from_rgb(0, still.rgb), _PORTRAIT_PIXELS / 2
    face = models().faces.fit(frame, Region(middle, middle, 1.8 * still.face_px))
    if face is None:
        return None
    truth = replace(still, rgb=np.empty((0, 0, 3), np.uint8))
    return RenderedHead(heads.cut_head(frame, face), truth)
