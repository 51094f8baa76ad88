"""Seeded head-and-shoulders stills with exact labels, for training.

    still = portrait(7)                  # a random person, pose, light and kind
    still = portrait(7, "tongue", 320)   # the same person with their tongue out, 320 px square

The people come from the pool "train", which no scene uses. A still is clean: add blur, noise
and compression after scaling it to the face size you want.
"""

from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tools.scenes.figure import BONE, Figure, Pose
from tools.scenes.geometry import Array, Y, Z, carry, euler, placement, vector
from tools.scenes.gestures import LOW_TOUCHES
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lens import Lens
from tools.scenes.lighting import LIGHTS, Light, random_light
from tools.scenes.motion import animate
from tools.scenes.painter import Painter
from tools.scenes.people import Look, random_look
from tools.scenes.script import Action, Cards, Part

EXPRESSIONS = ("neutral", "smile", "laugh", "shout", "yawn", "pout", "talk", "bite lip")
COVERS = ("cards over mouth", "fingers over mouth", "finger on lips", "drink")
TOUCHES = ("nose", "scratch cheek", "scratch brow", "rub eye", "hand on chin")
KINDS = ("tongue", "tongue inside", *EXPRESSIONS, *COVERS, *TOUCHES, *LOW_TOUCHES, "fist at mouth")

_MOMENT = 3.0
_DISTANCE = 1.6


@dataclass(frozen=True)
class Portrait:
    rgb: Array  # (size, size, 3), uint8
    kind: str  # one of KINDS; "nose" is a finger on the nose
    tongue_mm: float  # how far the tip is past the lower lip's crest; negative inside the mouth
    mouth_covered: bool  # wholly or partly, as by each of COVERS; a finger on the nose may too
    mouth: tuple[float, float]  # column and row of the lower lip's crest
    face_px: float  # cheek to cheek
    yaw: float  # of the head from the camera
    light: str
    look: Look  # has skin_tone, beard, glasses and so on

    @property
    def tongue_out(self) -> bool:
        return self.tongue_mm > 0


def portrait(
    seed: int,
    kind: str | None = None,
    size: int = 256,
    tongue_mm: float | None = None,
    turned: bool = False,
) -> Portrait:
    """The face is about 0.45 of `size` wide. With no `kind`, a third of stills are tongues.

    A tongue is 10 to 34 mm out unless `tongue_mm` says otherwise. The lip's front is about 4 mm
    past its crest, so 1 to 8 mm gives a tongue that is only just appearing. A `turned` head
    is in three-quarter view or further round, as at the ends of a horseshoe.
    """
    rng = Random(f"portrait {seed} {kind}")
    kind = kind or ("tongue" if rng.random() < 1 / 3 else rng.choice(KINDS[1:]))
    if kind not in KINDS:
        raise ValueError(f"No such kind of portrait: {kind!r}. Choose from {', '.join(KINDS)}.")
    look = random_look("train", seed)
    figure = Figure(look, fine=True, card_back=rng.choice(((170, 40, 48), (44, 70, 150))))
    pose = _strike(figure, [kind, rng.choice(EXPRESSIONS)] if kind in TOUCHES else [kind], rng)
    if tongue_mm is not None and kind == "tongue":
        pose = replace(pose, tongue_out=tongue_mm / 1000)
    light = random_light(rng.choice(("good", *LIGHTS)), rng)
    angles = vector(np.clip(rng.gauss(0, 20), -45, 45), rng.uniform(-14, 20), rng.gauss(0, 5))
    if turned:
        angles[0] = rng.choice((-1, 1)) * rng.uniform(25, 65)
    patches = np.random.default_rng(seed).uniform(40, 240, (3, 3, 1)) * light.wall
    backdrop = cv2.resize((patches * rng.uniform(0.8, 1)).clip(0, 255).astype("u1"), (size, size))
    rgb, lens, place = _shoot(figure, pose, angles, light, backdrop, 0.3)
    column, row, depth = lens.project(
        carry(place @ pose.bones[BONE["head"]], figure.lip_crest(pose.face))
    )
    return Portrait(
        rgb=rgb,
        kind=kind,
        tongue_mm=1000 * pose.tongue_out,
        mouth_covered=kind in COVERS,
        mouth=(float(column), float(row)),
        face_px=float(figure.face_width * lens.focal / depth),
        yaw=float(angles[0]),
        light=light.name,
        look=look,
    )


def framed_picture(look: Look, size: int) -> Array:
    """A smiling picture to hang on a wall."""
    rng, figure = Random(look.darkness), Figure(look)
    backdrop = np.full((size, size, 3), (112, 128, 146), np.uint8)
    pose = _strike(figure, ["smile"], rng)
    return _shoot(figure, pose, vector(8, 0, 0), random_light("good", rng), backdrop, 0.4)[0]


def _strike(figure: Figure, kinds: list[str], rng: Random) -> Pose:
    actions = [Action(kind, 1, 9, seed=rng.randrange(10**9)) for kind in kinds]
    part = Part(figure.look, rng.randrange(10**9), actions, [Cards(0, 1, 0, 9)])
    around = Surroundings(vector(0, 1.1, _DISTANCE), {})
    return animate(figure, part, vector(_MOMENT), around).pose(0)


def _shoot(
    figure: Figure, pose: Pose, angles: Array, light: Light, backdrop: Array, metres: float
) -> tuple[Array, Lens, Array]:
    """Turns the whole figure until its head is at `angles` to a camera that shows `metres`."""
    size, head = len(backdrop), pose.bones[BONE["head"]]
    nose = carry(head, figure.spots["nose"][0] - 0.05 * Z)
    place = placement(euler(angles) @ head[:3, :3].T, nose, -0.005 * Y)
    lens = Lens(size, size, size * _DISTANCE / metres, vector(0, 0, _DISTANCE), 0)
    painter = Painter(lens, light, backdrop, (0, size))
    try:
        return painter.draw([(figure, pose, place)])[..., :3].copy(), lens, place
    finally:
        painter.close()
