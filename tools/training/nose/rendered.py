"""Clips of rendered players, who touch their nose or do anything else near their face."""

from dataclasses import replace
from random import Random

import numpy as np

from tools.scenes.geometry import Array
from tools.scenes.gestures import NOSE_TOUCHES, Hold
from tools.scenes.people import random_look
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES
from tools.scenes.script import Action
from tools.scenes.timing import progress
from tools.training.gesture.clips import BEGINS, SECONDS, Clip, moments, spell
from tools.training.gesture.close_up import POOL, CloseUp, action

_DECOYS = (*COVERS, *TOUCHES[1:], "finger on lips", "rub eye", "fist at mouth", "magazine")
_UNDER_THE_NOSE = ("finger on lips", "fingers over mouth", "fist at mouth")
_ALMOST, _LANDED = 0.9, 0.985  # of the way there
_IN_FLIGHT = 0.45  # seconds


def rendered_clip(seed: int) -> Clip:
    rng = Random(f"nose clip {seed}")
    times, actions = moments(rng), _actions(rng)
    view, shown = CloseUp(random_look(POOL, seed), actions, times, rng), _shown(actions, times)
    red = np.array([1, rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.4)]) * rng.uniform(90, 230)
    clip = view.clip(shown, view.figure.spots["nose"][0], red if rng.random() < 0.05 else None)
    for each in actions:  # a touch from below looks much the same, so these must prove nothing
        if each.kind in _UNDER_THE_NOSE:
            clip.labels[progress(each, times) > _ALMOST, 1] = 1
    # A finger that is seen on its way in or out is proof that it is not there yet.
    clip.labels[shown > -_IN_FLIGHT, 1] = 0
    return clip


def _actions(rng: Random) -> list[Action]:
    actions, share, (at, until), reach = [], rng.random(), spell(rng), rng.uniform(0.22, 0.95)
    if share < 0.6:
        touch = action("nose", at, until, reach, rng)
        actions.append(touch if share < 0.15 else replace(touch, hold=_any_hold(rng)))
        if rng.random() < 0.15:  # the hand comes from elsewhere on the face
            leaves = at - reach - rng.uniform(0.2, 0.5)
            actions.append(action(rng.choice(_DECOYS[:-1]), 2, leaves, 0.5, rng))
    elif share < 0.96:
        actions.append(action(rng.choice(_DECOYS), at, until, reach, rng))
    if rng.random() < 0.45:
        begins = BEGINS + rng.uniform(-1, SECONDS)
        kind = rng.choice(EXPRESSIONS[1:])
        actions.append(action(kind, begins, begins + rng.uniform(0.1, 2), 0.4, rng))
    return actions


def _any_hold(rng: Random) -> Hold:
    """Far more ways than the scenes have: bent or straight, from any side, fist or not."""
    usual, bent, rest = rng.choice(NOSE_TOUCHES), rng.uniform(0, 0.55), rng.uniform(0.3, 1)
    inwards = max(rng.uniform(-1, 1), 0)  # the hand is held out in front, and points back
    return Hold(
        tip=(rng.gauss(0, 0.003), rng.uniform(-0.011, 0.003), rng.uniform(-0.003, 0)),
        along=(rng.uniform(-0.1, 0.8), 0.9, rng.uniform(-0.4, 0.3) - inwards),
        palm=(rng.uniform(-0.3, 1), rng.uniform(-0.4, 0.1) - inwards, rng.uniform(-1, -0.1)),
        curls=(rng.uniform(0.1, 1), bent, *(min(rng.gauss(rest, 0.12), 1) for _ in range(3))),
        spot=usual.spot,
    )


def _shown(actions: list[Action], times: Array) -> Array:
    """Seconds to the nearer end of the touch: positive within it."""
    for touch in actions:
        if touch.kind == "nose":
            fine = np.arange(touch.start, touch.end, 0.002)
            landed = fine[progress(touch, fine) > _LANDED]
            return np.asarray(np.minimum(times - touch.at, landed[-1] - times))
    return np.full(len(times), -1.0)
