"""Clips of rendered players, who stick out a tongue or do anything else with their mouth."""

from dataclasses import replace
from random import Random

import numpy as np
from scipy.special import expit

from tools.scenes.figure import Figure
from tools.scenes.geometry import Array, ramp, vector
from tools.scenes.hand_motion import Surroundings
from tools.scenes.head_motion import expression
from tools.scenes.lighting import LIGHTS, random_light
from tools.scenes.motion import animate
from tools.scenes.people import Look, random_look
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES
from tools.scenes.script import Action, Cards, Part
from tools.scenes.template import FACE_UNITS
from tools.training.clips import Clip, CloseUp
from tools.training.tongue_motion.clip import BEGINS, SECONDS, moments, tongue_spell

_FACES = (*EXPRESSIONS[1:], "laugh", "talk", "pout", "tongue inside", "tongue inside")
_HANDS = (*COVERS, *TOUCHES[1:])
_MOUTH_UNITS = [name for name in FACE_UNITS if name.startswith("mouth")]
_EDGE = 0.0015  # metres either side of the lip over which a tongue goes from in to out


def rendered_clip(seed: int) -> Clip:
    rng = Random(f"clip {seed}")
    times, look = moments(rng), _any_look(seed, rng)
    figure = Figure(look, rng.random() < 0.1, rng.choice(((170, 40, 48), (44, 70, 150))))
    actions = _actions(rng)
    cards = Cards(rng.random(), rng.uniform(1.1, 1.4), 9, 99)
    part = Part(look, seed, actions, [cards], shy=rng.random() < 0.45)
    away, yaw = rng.uniform(1.5, 3.5), np.radians(rng.uniform(-55, 55) * rng.random() ** 0.3)
    camera = vector(away * np.sin(yaw), 1.15 + away * rng.uniform(-0.12, 0.25), away * np.cos(yaw))
    motion = animate(figure, part, times, Surroundings(camera, {}))
    motion.face.units[: len(times)] += _fidgeting(times, actions, rng)

    view, light = CloseUp(figure, motion, camera), random_light(rng.choice(("dim", *LIGHTS)), rng)
    pictures = [picture for picture, _ in view.draw([(figure, motion, np.eye(4))], light, seed)]
    tongue = expit(motion.face.tongue_out[: len(times)] / _EDGE)
    return Clip(times, pictures, view.faces, tongue, light.noise)


def _any_look(seed: int, rng: Random) -> Look:
    """Real tongues vary more than the scenes' do, and may match the lips or the skin."""
    look = random_look("train clips", seed)
    like, share = rng.choice((look.lips, look.skin)), max(rng.uniform(-1.2, 0.7), 0)
    tongue = vector(*look.tongue) + share * (vector(*like) - look.tongue)
    return replace(
        look, tongue=tuple(tongue), tongue_width=look.tongue_width * rng.uniform(0.9, 1.1)
    )


def _actions(rng: Random) -> list[Action]:
    actions = []

    def act(kind: str, at: float, until: float, reach: float) -> None:
        brisk = rng.choice((0, rng.uniform(0.3, 1)))
        actions.append(Action(kind, at, until, reach, brisk, rng.randrange(10**9)))

    at, has_tongue = BEGINS + SECONDS, rng.random() < 0.62
    if has_tongue:
        at, until = tongue_spell(rng)
        act("tongue", at, until, rng.uniform(0.09, 0.45))
    if rng.random() < (0.3 if has_tongue else 0.75):
        begins = rng.uniform(BEGINS - 0.7, at - 0.15)
        until = min(begins + rng.uniform(0.1, 2), at - 0.1 if has_tongue else 99)
        kind = rng.choice(_FACES[:-2] if has_tongue and until > at - 0.8 else _FACES)
        act(kind, begins, until, rng.uniform(0.15, 0.6))
    if rng.random() < (0.1 if has_tongue else 0.3):
        begins = BEGINS + rng.uniform(-0.5, SECONDS)
        act(rng.choice(_HANDS), begins, begins + rng.uniform(0.1, 1), 0.5)
    if rng.random() < 0.2:
        act(rng.choice(_FACES), 1, 1.8, 0.5)
    return actions


def _fidgeting(times: Array, actions: list[Action], rng: Random) -> Array:
    """Lips that part or twitch with no tongue to follow, so that they are not taken for one."""
    units = np.zeros((len(times), len(FACE_UNITS)))
    tongues = [action for action in actions if action.kind == "tongue"]
    for _ in range(rng.choice((0, 0, 1, 2) if tongues else (0, 1, 1, 2, 3))):
        amounts = {rng.choice(_MOUTH_UNITS): rng.uniform(0, 0.4), "jawOpen": rng.uniform(0, 0.2)}
        at, reach = BEGINS + rng.uniform(-0.5, SECONDS), rng.uniform(0.07, 0.3)
        until = at + rng.uniform(0.1, 1.5)
        share = ramp(at - reach, at, times) * ramp(until + reach, until, times)
        for tongue in tongues:
            share *= ramp(tongue.at + 0.05, tongue.at - 0.15, times)
        units += np.outer(share, expression(amounts))
    return units
