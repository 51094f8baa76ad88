"""Stills of rendered Spoons, from people and tables that are in no set of scenes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from tools.scenes.film import Film
from tools.scenes.geometry import Array
from tools.scenes.lighting import LIGHTS
from tools.scenes.script import Recipe
from tools.scenes.tableware import TRAINING_TOKENS
from tools.scenes.writer import write
from tools.training.spoons.painting import SIZE, Painted

_FACE = 50  # pixels; the stills are kept at this scale
_FACES_SEEN = (32, 56)  # and shown to the network at these
_STILLS, _CROPS = 9, 10  # of each scene, and of each still
_ALONG = np.array([-0.08, -0.03, 0, 0.03, 0.08, 0.25, 0.4, 0.55, 0.7, 0.85])  # bowl, then handle


@dataclass(frozen=True)
class Still:
    rgb: Array
    without_spoons: Array
    spoons: Array  # as in `Painted`


def stills(seed: int) -> Iterator[Still]:
    rng = Random(seed)
    light = rng.choice(LIGHTS)
    recipe = Recipe("", "spoons", "race", rng.randint(3, 8), "spoons-training", seed, light=light)
    tokens = rng.choice(TRAINING_TOKENS) if rng.random() < 0.45 else ""
    keepers = rng.choice((0, 0, 1, 3))
    scene = write(replace(recipe, tokens=tokens, is_cluttered=rng.random() < 0.5, keepers=keepers))
    film = Film(scene)
    first = min(scene.races[0].onsets.values())
    times = [
        rng.uniform(0, first),
        *(rng.uniform(first + 0.5, scene.seconds) for _ in range(_STILLS - 1)),
    ]
    frames = [min(int(time * scene.recipe.fps), len(film.times) - 1) for time in times]
    ends, face = film.spoon_ends(), float(np.median(film.truth()["face_px"]))
    everywhere = ends.reshape(-1, 2)
    low = np.maximum(everywhere.min(0) - face * np.array([2.5, 3.0]), 0).astype(int)
    high = (everywhere.max(0) + face * np.array([2.5, 1.8])).astype(int)
    scale = _FACE / face
    for frame, *pair in zip(frames, film.stills(frames), film.stills(frames, False), strict=True):
        shows = cv2.dilate(cv2.absdiff(*pair).max(2), np.ones((3, 3), np.uint8)) > 5
        labels = []
        for bowl, end in ends[frame]:
            columns, rows = (bowl + np.outer(_ALONG, end - bowl)).astype(int).T
            seen = shows[rows.clip(0, len(shows) - 1), columns.clip(0, shows.shape[1] - 1)]
            in_view = seen.mean() * (1 if seen[2] else 0.5)
            labels.append([*(bowl - low) * scale, *(end - bowl) * scale, in_view, not tokens])
        rgb, bare = (
            cv2.resize(
                each[low[1] : high[1], low[0] : high[0]],
                None,
                fx=scale,
                fy=scale,
                interpolation=cv2.INTER_AREA,
            )
            for each in pair
        )
        yield Still(rgb, bare, np.array(labels, np.float32))


def crops(still: Still, rng: np.random.Generator) -> Iterator[Painted]:
    for _ in range(_CROPS):
        scale = rng.uniform(*_FACES_SEEN) / _FACE
        spare = np.array(still.rgb.shape[1::-1]) * scale - SIZE
        corner = spare * rng.random(2)
        matrix = np.column_stack([scale * np.eye(2), -corner])
        rgb = cv2.warpAffine(still.rgb, matrix, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)
        _, saved = cv2.imencode(".jpg", rgb, (cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(65, 98))))
        spoons = still.spoons * [scale, scale, scale, scale, 1, 1] - [*corner, 0, 0, 0, 0]
        is_inside = ((spoons[:, :2] > 0) & (spoons[:, :2] < SIZE)).all(1)
        yield Painted(cv2.imdecode(saved, cv2.IMREAD_COLOR), spoons[is_inside])
