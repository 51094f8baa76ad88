"""Head-and-shoulders stills of rendered people, for the wall and for training."""

from random import Random

import numpy as np

from tools.scenes.figure import BONE, Figure, Pose
from tools.scenes.geometry import Array, Y, Z, carry, euler, placement, vector
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lens import Lens
from tools.scenes.lighting import Light, random_light
from tools.scenes.motion import animate
from tools.scenes.painter import Painter
from tools.scenes.people import Look
from tools.scenes.script import Action, Cards, Part

EXPRESSIONS = ("neutral", "smile", "laugh", "shout", "yawn", "pout", "talk", "bite lip")
COVERS = ("cards over mouth", "fingers over mouth", "finger on lips", "drink")
TOUCHES = ("nose", "scratch cheek", "scratch brow", "rub eye", "hand on chin")

_MOMENT = 3.0
_DISTANCE = 1.6


def framed_picture(look: Look, size: int) -> Array:
    """A smiling picture to hang on a wall."""
    rng, figure = Random(look.darkness), Figure(look)
    backdrop = np.full((size, size, 3), (112, 128, 146), np.uint8)
    pose = strike(figure, ["smile"], rng)
    return shoot(figure, pose, vector(8, 0, 0), random_light("good", rng), backdrop, 0.4)[0]


def strike(figure: Figure, kinds: list[str], rng: Random) -> Pose:
    actions = [Action(kind, 1, 9, seed=rng.randrange(10**9)) for kind in kinds]
    part = Part(figure.look, rng.randrange(10**9), actions, [Cards(0, 1, 0, 9)])
    around = Surroundings(vector(0, 1.1, _DISTANCE), {})
    return animate(figure, part, vector(_MOMENT), around).pose(0)


def shoot(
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
