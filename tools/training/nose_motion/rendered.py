"""Clips of rendered players, who touch their nose or do anything else near their face."""

from random import Random

import numpy as np
from scipy.special import expit

from tools.scenes.figure import Figure
from tools.scenes.geometry import Array, X, carry, length, placement, vector
from tools.scenes.gestures import LOW_TOUCHES
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lighting import LIGHTS, random_light
from tools.scenes.motion import Motion, animate
from tools.scenes.painter import hand_centres
from tools.scenes.people import random_look
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES
from tools.scenes.script import Action, Cards, Part
from tools.scenes.sensor import smear
from tools.scenes.skeleton import SIDES, Arm
from tools.scenes.timing import progress
from tools.training.clips import FACE_WIDTH, SIDE, Clip, CloseUp
from tools.training.nose.data import UNKNOWN
from tools.training.nose_motion.clip import BEGINS, SECONDS, hand_spell, moments

_DECOYS = (*COVERS, *TOUCHES[1:], "finger on lips", "rub eye", "fist at mouth", "magazine")
_TOUCHES = ("nose", *LOW_TOUCHES)
_LANDED = 0.985  # of the way to the nose
_EDGE = 0.008  # seconds either side of an onset over which a nose goes from bare to touched
_IN_FRONT, _CLEAR_OF = 0.009, 0.035  # metres from the tip of the nose
_HAND_RADIUS = 0.11
_ROWS, _COLUMNS = np.ogrid[:SIDE, :SIDE]


def rendered_clip(seed: int) -> Clip:
    """Its labels are `covered` and `touched`."""
    rng = Random(f"nose clip {seed}")
    times, look = moments(rng), random_look("train clips", seed)
    figure = Figure(look, rng.random() < 0.05, rng.choice(((170, 40, 48), (44, 70, 150))))
    actions = _actions(rng)
    part = Part(look, seed, actions, [Cards(rng.random(), rng.uniform(1.1, 1.4), 9, 99)])
    away, yaw = rng.uniform(1.5, 3.5), np.radians(rng.uniform(-68, 68) * rng.random() ** 0.2)
    camera = vector(away * np.sin(yaw), 1.15 + away * rng.uniform(-0.1, 0.25), away * np.cos(yaw))
    motion = animate(figure, part, times, Surroundings(camera, {}))
    view, light = CloseUp(figure, motion, camera), random_light(rng.choice(("dim", *LIGHTS)), rng)
    nose = carry(view.head, figure.spots["nose"][0])
    cast = [(figure, motion, np.eye(4))]
    if rng.random() < 0.06:
        cast.append(_neighbour(seed, times, camera, carry(view.place.T, nose[0]), rng))

    hands = view.lens.project(carry(view.place, hand_centres(figure, motion.bones)))
    travel = np.gradient(hands[..., :2], times, axis=0) * light.shutter
    pictures, covered, tips = [], [], view.lens.project(nose)
    for n, (picture, painter) in enumerate(view.draw(cast, light, seed)):
        for hand, moved in zip(hands[n], travel[n], strict=True):
            smear(picture, hand[:2], _HAND_RADIUS * view.lens.focal / hand[2], moved)
        pictures.append(picture)
        covered.append(_cover(painter.depths(), tips[n]))
    finger = carry(view.place, Arm(figure, look.hand).fingertip(motion.bones))
    is_unsure = (length(finger - nose) < _CLEAR_OF) & (np.array(covered) == 0)
    touched = _touched(actions, times)
    cover = np.where(touched > 0.5, 1, np.where(is_unsure, UNKNOWN, covered))
    return Clip(times, pictures, view.faces, np.column_stack([cover, touched]), light.noise)


def _actions(rng: Random) -> list[Action]:
    actions = []

    def act(kind: str, at: float, until: float, reach: float) -> None:
        brisk = rng.choice((0, rng.uniform(0.3, 1)))
        actions.append(Action(kind, at, until, reach, brisk, rng.randrange(10**9)))

    share, (at, until), reach = rng.random(), hand_spell(rng), rng.uniform(0.22, 0.95)
    if share < 0.6:
        act("nose" if share < 0.52 else rng.choice(_TOUCHES[1:]), at, until, reach)
        if rng.random() < 0.15:  # the hand comes from elsewhere on the face
            act(rng.choice(_DECOYS[:-1]), 2, at - reach - rng.uniform(0.2, 0.5), 0.5)
    elif share < 0.96:
        act(rng.choice(_DECOYS), at, until, reach)
    if rng.random() < 0.45:
        begins = BEGINS + rng.uniform(-1, SECONDS)
        act(rng.choice(EXPRESSIONS[1:]), begins, begins + rng.uniform(0.1, 2), 0.4)
    return actions


def _neighbour(
    seed: int, times: Array, camera: Array, nose: Array, rng: Random
) -> tuple[Figure, Motion, Array]:
    """Someone in the next seat, who waves a hand in front of this face."""
    look, at = random_look("train neighbours", seed), BEGINS + rng.uniform(-0.3, SECONDS)
    seat = SIDES[look.hand] * rng.uniform(0.5, 0.65) * X
    wave = Action("reach across", at, at + rng.uniform(0.1, 1.5), seed=seed)
    figure, around = Figure(look), Surroundings(camera - seat, {look.hand: nose - seat})
    motion = animate(figure, Part(look, seed + 1, [wave]), times, around)
    return figure, motion, placement(np.eye(3), np.zeros(3), seat)


def _cover(depths: Array, tip: Array) -> float:
    """Whether anything is in front of the nose. Something just beside it is left unlabelled."""
    away = np.hypot(_COLUMNS + 0.5 - tip[0], _ROWS + 0.5 - tip[1]) / FACE_WIDTH
    if not (away < 0.04).any():
        return UNKNOWN
    in_front = depths < tip[2] - _IN_FRONT
    return 1 if in_front[away < 0.04].mean() > 0.5 else UNKNOWN * in_front[away < 0.12].any()


def _touched(actions: list[Action], times: Array) -> Array:
    for action in actions:
        if action.kind in _TOUCHES:
            fine = np.arange(action.start, action.end, 0.002)
            landed = fine[progress(action, fine) > _LANDED]
            at = action.at if action.kind == "nose" else landed[0]
            return np.asarray(expit((times - at) / _EDGE) * expit((landed[-1] - times) / _EDGE))
    return np.zeros(len(times))
