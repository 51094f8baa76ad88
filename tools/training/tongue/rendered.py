"""Clips of rendered players, who stick out a tongue or do anything else with their mouth."""

from dataclasses import replace
from random import Random

import numpy as np

from tools.scenes.geometry import Array, ramp, vector
from tools.scenes.head_motion import FaceTrack, expression
from tools.scenes.people import Look, random_look
from tools.scenes.portraits import COVERS, EXPRESSIONS, TOUCHES
from tools.scenes.script import Action
from tools.scenes.template import FACE_UNITS
from tools.scenes.timing import wander
from tools.scenes.tongue import RETRACTED, TongueShape
from tools.training.gesture.clips import BEGINS, EARLY, SECONDS, Clip, moments, spell
from tools.training.gesture.close_up import POOL, CloseUp, action
from tools.training.gesture.labels import MAYBE_HIDDEN, MAYBE_SHOWN

_FACES = (*EXPRESSIONS[1:], "laugh", "talk", "pout", "tongue inside", "tongue inside")
_HANDS = (*COVERS, *COVERS, *TOUCHES[1:], "magazine")
_MOUTH_UNITS = [name for name in FACE_UNITS if name.startswith("mouth")]


def rendered_clip(seed: int) -> Clip:
    rng = Random(f"tongue clip {seed}")
    times, actions = moments(rng), _actions(rng)
    view = CloseUp(_any_look(seed, rng), actions, times, rng, shy=rng.random() < 0.3)
    face = view.motion.face
    face.units[: len(times)] += _fidgeting(times, actions, rng)
    if rng.random() < 0.7:
        _mouthing(face, times, actions, rng)
    out = face.tongue_out[: len(times)]  # metres past the crest of the lip
    clip = view.clip(out, view.figure.lip_crest(face.units[EARLY]))
    # The tongue itself comes in front of the lip, so only the script says if a hand does too.
    hands = [each for each in actions if each.kind in _HANDS]
    has_hand = np.array([any(each.start < time < each.end for each in hands) for time in times])
    clip.labels[(out > -0.004) & ~has_hand, 1] = 0
    clip.labels[(out > 0) & has_hand & (clip.labels[:, 1] > 0)] = MAYBE_SHOWN, 1
    clip.labels[(out < 0) & ~has_hand & (clip.labels[:, 1] == MAYBE_HIDDEN), 1] = 0
    return clip


def _any_look(seed: int, rng: Random) -> Look:
    """Real tongues vary more than the scenes' do, and may match the lips or the skin."""
    look = random_look(POOL, seed)
    like, share = rng.choice((look.lips, look.skin)), max(rng.uniform(-0.9, 0.8), 0)
    tongue = vector(*look.tongue) + share * (vector(*like) - look.tongue)
    return replace(
        look, tongue=tuple(tongue), tongue_width=look.tongue_width * rng.uniform(0.62, 1.25)
    )


def _actions(rng: Random) -> list[Action]:
    actions = []

    def act(kind: str, at: float, until: float, reach: float) -> None:
        actions.append(action(kind, at, until, reach, rng))

    at, has_tongue = BEGINS + SECONDS, rng.random() < 0.5
    if has_tongue:
        at, until = spell(rng)
        act("tongue", at, until, rng.uniform(0.09, 0.55))
    if rng.random() < (0.3 if has_tongue else 0.75):
        begins = rng.uniform(BEGINS - 0.7, at - 0.15)
        until = min(begins + rng.uniform(0.1, 2), at - 0.1 if has_tongue else 99)
        kind = rng.choice(_FACES[:-2] if has_tongue and until > at - 0.8 else _FACES)
        act(kind, begins, until, rng.uniform(0.15, 0.6))
    if rng.random() < (0.12 if has_tongue else 0.25):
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


def _mouthing(face: FaceTrack, times: Array, actions: list[Action], rng: Random) -> None:
    """The mouth opens, and the tongue fills it but stops behind the lip, or only pauses there."""
    tongue = next((each for each in actions if each.kind == "tongue"), None)
    at = tongue.at - rng.choice((0, 0.15, 0.6)) * rng.random() if tongue else spell(rng)[0]
    share = ramp(at - rng.uniform(0.08, 0.4), at + 0.04 * bool(tongue), times)
    if not tongue and rng.random() < 0.5:  # talk or laughter
        share *= (0.75 + 0.4 * wander(times, rng, rng.uniform(1, 4))).clip(0, 1)
    is_wide = rng.random() < 0.45  # then the tongue may lie low, with the dark throat above it
    jaw = rng.uniform(0.3, 0.6) if is_wide else rng.uniform(0.05, 0.4)
    amounts = {"jawOpen": jaw, "mouthSmile": rng.uniform(0, 0.6)}
    opened = np.outer(share, expression(amounts))
    face.units[: len(times)] = np.maximum(face.units[: len(times)], opened)
    lying = RETRACTED + share * (rng.uniform(-0.012, -0.003) - RETRACTED)
    face.tongue_out[: len(times)] = np.maximum(face.tongue_out[: len(times)], lying)
    thickness = rng.uniform(0.007, 0.01 + 0.025 * jaw * (not is_wide))
    shape = TongueShape(thickness, rng.uniform(25, 90), rng.gauss(0, 0.12))
    face.tongue_shapes[:] = [shape] * len(face.tongue_shapes)
