"""Several views of each of many heads: rendered siblings, and real photos turned by their mesh."""

from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.random import Generator

from referee.video.frame import Frame, Image
from referee.vision.describing import head_region
from referee.vision.face import FAINT, Face
from referee.vision.models import models
from referee.vision.region import Region, transform
from tools.scenes.figure import Figure
from tools.scenes.geometry import vector
from tools.scenes.lighting import LIGHTS, random_light
from tools.scenes.people import Look, random_look, sibling_of
from tools.scenes.portraits import COVERS, EXPRESSIONS, shoot, strike
from tools.training.heads import Head, licensed_photos, turned

PIXELS, SPAN = 64, 2.1  # of a view, which leaves room to shift and scale it
REAL_VIEWS, RENDERED_VIEWS, FAMILY = 4, 8, 3
_DRAWN = 144  # pixels


def real_people(photos: Path) -> Image:
    """(people, views, PIXELS, PIXELS, 3)."""
    rng = np.random.default_rng(0)
    heads = (photo.head for photo in licensed_photos(photos))
    return np.array([[_real_view(head, rng) for _ in range(REAL_VIEWS)] for head in heads])


def rendered_families(count: int) -> Image:
    """(families, FAMILY, views, PIXELS, PIXELS, 3). A family shares colouring, shirt and room."""
    families = []
    for number in range(count):
        first, *others = (random_look("train", FAMILY * number + n) for n in range(FAMILY))
        looks = [replace(sibling_of(first, one), shirt=first.shirt) for one in (first, *others)]
        families.append([_rendered_views(look, LIGHTS[number % len(LIGHTS)]) for look in looks])
    return np.array(families)


def _real_view(head: Head, rng: Generator) -> Image:
    """The photo's own background would give the answer away, so it is painted over."""
    head = turned(head, rng, most=0.7)
    view = _view(Frame.from_rgb(0, head.rgb), head.face)
    to_view = cv2.invertAffineTransform(head_region(head.face, SPAN).matrix(PIXELS))
    outline = transform(to_view, head.face.points[:, :2])
    chin = outline[outline[:, 1].argmax()]
    with_hair = chin + (outline - chin) * (rng.uniform(1.1, 1.3), rng.uniform(1.15, 1.35))
    hull = cv2.convexHull(np.vstack([outline, with_hair]).astype(np.int32))
    inside = cv2.fillConvexPoly(np.zeros((PIXELS, PIXELS), np.float32), hull, (1.0,))
    inside = cv2.GaussianBlur(inside, (0, 0), 1.0)
    return cv2.blendLinear(view, _backdrop(PIXELS, rng), inside, 1 - inside)


def _rendered_views(look: Look, light_name: str) -> list[Image]:
    rng, figure = Random(look.darkness + look.fringe), Figure(look)
    noise = np.random.default_rng(rng.randrange(10**9))
    kinds = "neutral", rng.choice(EXPRESSIONS), "nose", rng.choice(("tongue", *COVERS))
    poses, views = [strike(figure, [kind], rng) for kind in kinds], list[Image]()
    lamp = random_light(light_name, rng)
    while len(views) < RENDERED_VIEWS:
        light = replace(lamp, direction=random_light(light_name, rng).direction)
        angles = vector(np.clip(rng.gauss(0, 32), -70, 70), rng.uniform(-14, 26), rng.gauss(0, 5))
        backdrop = (_backdrop(_DRAWN, noise) * light.wall).clip(0, 255).astype(np.uint8)
        frame = Frame.from_rgb(0, shoot(figure, rng.choice(poses), angles, light, backdrop, 0.4)[0])
        guess = Region(_DRAWN / 2, _DRAWN / 2, 0.68 * _DRAWN)
        if face := models().faces.fit(frame, guess, FAINT):
            views.append(_view(frame, face))
    return views


def _view(frame: Frame, face: Face) -> Image:
    return frame.cut(head_region(face, SPAN).matrix(PIXELS), (PIXELS, PIXELS))


def _backdrop(size: int, rng: Generator) -> Image:
    cells = (*rng.integers(1, 9, 2), 1)
    colours = rng.uniform(20, 240, cells) * rng.uniform(0.7, 1.05, (*cells[:2], 3))
    edges = cv2.INTER_NEAREST if rng.random() < 0.5 else cv2.INTER_LINEAR
    return cv2.resize(colours.clip(0, 255).astype(np.uint8), (size, size), interpolation=edges)
