"""The kinds of light a room can have, and what each does to a webcam's picture."""

from dataclasses import dataclass
from random import Random

from tools.scenes.geometry import Array, unit, vector

LIGHTS = ("good", "warm", "dim", "back")


@dataclass(frozen=True)
class Light:
    name: str
    direction: Array  # towards the main lamp
    key: Array  # linear RGB, as are the next two
    fill: Array
    rim: Array  # from behind
    wall: Array  # what the room's sRGB colours are multiplied by
    noise: float  # the sensor's, in grey levels
    shutter: float  # seconds


def random_light(name: str, rng: Random) -> Light:
    tint, key, fill, rim, wall, noise, shutter = {
        "good": ((1.0, 0.98, 0.95), 0.66, 0.5, 0.12, 1.0, 1.5, 1 / 100),
        "warm": ((1.0, 0.74, 0.46), 0.78, 0.38, 0.05, 0.75, 3.0, 1 / 50),
        "dim": ((1.0, 0.86, 0.7), 0.24, 0.13, 0.02, 0.25, 5.0, 1 / 30),
        "back": ((0.92, 0.96, 1.0), 0.14, 0.22, 0.9, 1.0, 2.5, 1 / 100),
    }[name]
    colour = vector(*tint) * rng.uniform(0.88, 1.1)
    direction = unit(vector(rng.uniform(-0.8, 0.8), rng.uniform(0.4, 1.0), 0.8))
    shown = (colour * wall) ** (1 / 2.2)
    return Light(name, direction, key * colour, fill * colour, rim * colour, shown, noise, shutter)
