"""The trunk, head and face of one player over time."""

from dataclasses import dataclass
from random import Random

import numpy as np

from tools.scenes.figure import Figure
from tools.scenes.geometry import Array, mix, ramp, vector
from tools.scenes.gestures import EXPRESSIONS
from tools.scenes.script import Action, Part
from tools.scenes.skeleton import SIDES, pose_trunk
from tools.scenes.template import FACE_UNITS
from tools.scenes.timing import progress, wander
from tools.scenes.tongue import RETRACTED, TongueShape

_MOST_TURNED = 38  # from the camera: a three-quarter view
_UNIT = {name: index for index, name in enumerate(FACE_UNITS)}


@dataclass(frozen=True)
class FaceTrack:
    units: Array  # (frames, FACE_UNITS)
    tongue_out: Array  # metres past the crest of the lower lip
    tongue_shapes: list[TongueShape]


def _glances(part: Part, times: Array, camera_yaw: float) -> tuple[Array, Array]:
    """Where the head and the eyes point. The eyes get there first."""
    rng = Random(f"glances {part.seed}")
    head, eyes = np.zeros((len(times), 3)), np.zeros((len(times), 3))
    at = -2.0
    while at < times.max() + 0.2:
        playing = any(cards.start - 0.5 < at < cards.laid_down - 1.5 for cards in part.cards)
        if playing and rng.random() < 0.55:
            target = vector(rng.uniform(-8, 8), rng.uniform(14, 26), rng.uniform(-4, 4))
        else:
            target = vector(rng.uniform(-40, 40), rng.uniform(-5, 6), rng.uniform(-6, 6))
        facing = target * [0.7, 0.55, 1]
        facing[0] = np.clip(facing[0], camera_yaw - _MOST_TURNED, camera_yaw + _MOST_TURNED)
        head = mix(head, facing, ramp(at, at + rng.uniform(0.4, 0.7), times))
        eyes = mix(eyes, target, ramp(at - 0.05, at + 0.06, times))
        at += rng.uniform(0.8, 1.9)
    return head, np.clip(eyes - head, -20, 20) * [1, 1, 0]


def move_trunk(
    figure: Figure, part: Part, times: Array, camera: Array, lunge: Array | None = None
) -> tuple[Array, Array]:
    """Bones with the trunk and head set, and how far down the eyes look.

    A `lunge` is (frames, 6): a shift and a lean, both added to the rest.
    """
    rng = Random(f"trunk {part.seed}")
    look, gaze = _glances(part, times, np.degrees(np.arctan2(camera[0], camera[2])))
    look += np.column_stack([size * wander(times, rng, 0.5) for size in (1.6, 1.4, 1.0)])
    lean = np.column_stack([size * wander(times, rng, 0.2) for size in (3.0, 2.0, 1.6)])
    lean[:, 1] += rng.uniform(2, 8) + 0.4 * np.sin(times * rng.uniform(1.4, 2))
    look[:, 1] -= 4
    shift = np.zeros((len(times), 3))
    for action in part.actions:
        share = progress(action, times)[:, None]
        if action.kind == "duck":
            shift += share * [0, -0.62, -0.2]
            lean += share * [0, 30, 0]
        elif action.kind == "reach across":
            lean += share * [0, 2, 11 * SIDES[part.look.hand]]
        elif action.kind in ("drink", "yawn"):
            look = mix(look, vector(0, -14, 0), 0.8 * share[:, 0])
        elif action.kind == "laugh":
            look[:, 1] += share[:, 0] * (1.2 * np.sin(26 * times) - 6)
    if lunge is not None:
        shift, lean = shift + lunge[:, :3], lean + lunge[:, 3:]
        look -= lunge[:, 3:] * [0.7, 0.6, 0]  # The eyes stay on the table.
    return pose_trunk(figure, shift, lean, look, gaze), gaze[:, 1]


def expression(amounts: dict[str, float]) -> Array:
    units = np.zeros(len(FACE_UNITS))
    units[[_UNIT[name] for name in amounts]] = list(amounts.values())
    return units


def _tongue(figure: Figure, action: Action, shy: bool) -> tuple[float, TongueShape, Array]:
    """How far this tongue comes out, its shape, and a face whose lips part enough for it."""
    rng = Random(action.seed)
    size = rng.uniform(0 if shy else 1 / 3, 1)
    shape = TongueShape(
        thickness=0.006 + 0.003 * size + rng.uniform(0, 0.002),
        droop=rng.uniform(25, 75),
        sideways=rng.gauss(0, 0.12),
    )
    drop = figure.lip_crest(expression({})) - figure.lip_crest(expression({"jawOpen": 1}))
    gape = shape.thickness * 0.9 + rng.choice((0, 0, rng.uniform(0, 0.014))) * size
    amounts = {"jawOpen": gape / drop[1], "mouthSmile": rng.choice((0, rng.uniform(0, 0.5)))}
    return 0.01 + 0.024 * size, shape, expression(amounts)


def move_face(figure: Figure, part: Part, times: Array, eyes_down: Array) -> FaceTrack:
    rng = Random(f"face {part.seed}")
    units = np.zeros((len(times), len(FACE_UNITS)))
    units[:, _UNIT["mouthSmile"]] = rng.uniform(0.15, 0.5) + 0.15 * wander(times, rng, 0.15)
    units[:, _UNIT["browInnerUp"]] = 0.2 + 0.2 * wander(times, rng, 0.2)
    out, shapes = np.full(len(times), RETRACTED), [TongueShape()] * len(times)
    for action in sorted(part.actions, key=lambda action: action.at):
        if action.kind == "tongue":
            furthest, shape, face = _tongue(figure, action, part.shy)
            share = progress(action, times, RETRACTED / (RETRACTED - furthest))
            out += share * (furthest - RETRACTED)
            # The lips have parted by the time the tip reaches them, and close behind it.
            opening = ramp(action.start - 0.05, action.at - 0.02, times)
            parted = opening * ramp(action.end + 0.1, action.end - 0.15, times)
            units = mix(units, face, parted)
            shapes = [shape if now else old for now, old in zip(parted > 0, shapes, strict=True)]
        elif action.kind in EXPRESSIONS:
            manner, share = Random(action.seed), progress(action, times)
            amounts = EXPRESSIONS[action.kind].items()
            face = expression({name: size * manner.uniform(0.7, 1.15) for name, size in amounts})
            units = mix(units, face, share)
            beat = {"talk": 0.8, "laugh": 0.15}.get(action.kind, 0)
            units[:, _UNIT["jawOpen"]] *= 1 + beat * share * np.sin(24 * times + action.seed % 7)
            if action.kind == "tongue inside":
                out += share * manner.uniform(0.011, 0.018)
    blink = rng.uniform(0, 3)
    while blink < times.max() + 0.2:
        closed = ramp(0.11, 0.02, abs(times - blink))
        units[:, _UNIT["eyeBlink"]] = np.maximum(units[:, _UNIT["eyeBlink"]], closed)
        blink += rng.uniform(1.5, 5)
    units[:, _UNIT["eyeLookDown"]] = np.clip(eyes_down / 25, 0, 1)
    return FaceTrack(units, out, shapes)
