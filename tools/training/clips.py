"""A clean clip of one head: a rendered player, or a photo that is made to sway."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import Array, Z, carry, vector
from tools.scenes.lens import Lens
from tools.scenes.lighting import Light
from tools.scenes.motion import Motion
from tools.scenes.painter import Painter
from tools.scenes.timing import wander
from tools.training import heads

FACE_WIDTH = 64  # pixels
SIDE = 144  # pixels, of the square picture
RATES = (30, 30, 30, 30, 30, 25, 20, 15, 15, 11)  # frames a second

_GRID = np.dstack(np.meshgrid(*[np.arange(SIDE, dtype=np.float32)] * 2))


@dataclass(frozen=True)
class Clip:
    times: Array
    pictures: list[Array]  # RGB
    faces: Array  # (frames, 2): roughly where the middle of the face is
    labels: Array  # for each frame, from 0 to 1, or negative if not known
    noise: float  # that a webcam would add in this light, in grey levels


class CloseUp:
    """A lens on one player's face, from a camera at that place in the player's own frame."""

    def __init__(self, figure: Figure, motion: Motion, camera: Array) -> None:
        away, yaw = float(np.hypot(camera[0], camera[2])), np.arctan2(camera[0], camera[2])
        # The room turns and not the lens, which always looks along -Z.
        self.place = np.eye(4)
        self.place[:3:2, :3:2] = [[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]]
        self.head = self.place @ motion.bones[:, BONE["head"]]
        faces = carry(self.head, figure.spots["nose"][0] - 0.03 * Z)
        middle = np.median(faces, axis=0)
        position = vector(middle[0], camera[1], away)
        _, up, ahead = position - middle
        focal = FACE_WIDTH * float(np.hypot(up, ahead)) / figure.face_width
        self.lens = Lens(SIDE, SIDE, focal, position, float(np.degrees(np.arctan2(up, ahead))))
        self.faces = self.lens.project(faces)[:, :2]

    def draw(
        self, cast: Sequence[tuple[Figure, Motion, Array]], light: Light, seed: int
    ) -> Iterator[tuple[Array, Painter]]:
        """Each frame in RGB, and the painter that holds it. Places are in the player's frame."""
        patches = np.random.default_rng(seed).uniform(70, 250, (4, 4, 1)) * light.wall
        backdrop = cv2.resize(patches.clip(0, 255).astype("u1"), (SIDE, SIDE))
        painter = Painter(self.lens, light, backdrop, (0, SIDE), supersampling=1)
        try:
            for n in range(len(self.faces)):
                posed = [(figure, motion.pose(n), self.place @ at) for figure, motion, at in cast]
                yield cv2.cvtColor(painter.draw(posed), cv2.COLOR_RGBA2RGB), painter
        finally:
            painter.close()


def sways(times: Array, mouth: Array, rng: Random) -> list[Array]:
    """For each frame, where its pixels come from: the head sways and the lips stretch."""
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
