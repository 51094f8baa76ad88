"""A clean clip of one head, and the moments that it is made of."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tools.scenes.geometry import Array
from tools.scenes.timing import wander
from tools.training import heads
from tools.training.camera import relight

FACE_WIDTH = 64  # pixels
SIDE = 144  # pixels, of the square picture
RATES = (30, 30, 30, 30, 30, 30, 25, 20, 15, 15, 11)  # frames a second
BEGINS, SECONDS = 4.0, 1.2  # the part that is learnt from
GLIMPSES = (0.8, 1.9, 3.0)  # two frames at each of these times show the same face at rest
EARLY = 2 * len(GLIMPSES)  # frames

_GRID = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))


@dataclass(frozen=True)
class Clip:
    times: Array
    pictures: list[Array]  # RGB
    faces: Array  # (frames, 2): roughly where the middle of the face is
    spots: Array  # (frames, 2): exactly where the nose or lips are, or NaN if that is not known
    labels: Array  # (frames, 2): a `Label` for each
    noise: float  # that a webcam would add in this light, in grey levels


def moments(rng: Random) -> Array:
    rate = rng.choice(RATES)
    early = [at + frame / rate for at in GLIMPSES for frame in range(2)]
    return np.concatenate([early, BEGINS + np.arange(round(SECONDS * rate)) / rate])


def spell(rng: Random) -> tuple[float, float]:
    """When a movement arrives and starts back: mostly it arrives during the clip."""
    if rng.random() < 0.82:
        at = BEGINS + rng.uniform(0.25, SECONDS - 0.25)
        return at, at + (rng.uniform(0.1, 0.35) if rng.random() < 0.1 else 9)
    return BEGINS - 0.15, BEGINS + (rng.uniform(0, 0.6) if rng.random() < 0.4 else 9)


def swaying(times: Array, paintings: list[Array], labels: Array, mouth: Array, rng: Random) -> Clip:
    """Paintings of one photo, as a clip in which the head sways and the lips stretch."""
    light = relight(np.ones_like(paintings[0]), np.random.default_rng(rng.randrange(10**9)))
    middle = paintings[0][SIDE // 3 : -SIDE // 3, SIDE // 3 : -SIDE // 3]
    exposure, pictures = min(rng.uniform(60, 170) / (middle.mean() + 1), 2), []
    for painting, places in zip(paintings, _sways(times, mouth, rng), strict=True):
        columns, rows = cv2.split(places)
        moved = cv2.remap(painting, columns, rows, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        pictures.append(cv2.convertScaleAbs(cv2.multiply(moved, light), alpha=exposure))
    faces = np.full((len(times), 2), SIDE / 2)
    return Clip(times, pictures, faces, faces * np.nan, labels, rng.uniform(0.5, 3))


def _sways(times: Array, mouth: Array, rng: Random) -> list[Array]:
    """For each frame, where its pixels come from."""
    sizes = np.array([3, 3, 0.05, 2, 1.5]) * rng.uniform(0.2, 1.2)
    drifts = [size * wander(times, rng, rng.uniform(0.3, 1)) for size in sizes]
    drifts += [rng.uniform(0, 0.25) * wander(times, rng, rng.uniform(0.3, 2.5)) for _ in "xy"]
    centre = np.float32((SIDE - 1) / 2)
    still = (_GRID - centre) * np.float32(heads.FACE_WIDTH / FACE_WIDTH) + centre
    from_centre, from_mouth = still - centre, still - np.add(mouth, [0, 4]).astype("f4")
    on_face = np.exp(-((from_centre / 40) ** 2).sum(axis=2, keepdims=True))
    on_lips = np.exp(-((from_mouth / np.array([22, 12], "f4")) ** 2).sum(axis=2, keepdims=True))
    across, down = np.eye(2, dtype="f4")
    ways = np.stack(
        [
            *(0 * still + across, 0 * still + down, from_centre[..., ::-1] * (down - across)),
            *(on_face * across, on_face * down),
            *(on_lips * from_mouth * across, on_lips * from_mouth * down),
        ]
    )
    return list(still + np.tensordot(np.array(drifts, "f4").T, ways, 1))
