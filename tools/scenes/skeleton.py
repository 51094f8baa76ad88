"""Turns where the head and fingertips should be into bone transforms, for all frames at once."""

import numpy as np
from scipy.spatial.transform import Rotation

from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import (
    Array,
    axes,
    carry,
    cross,
    dot,
    euler,
    length,
    placement,
    rotate,
    turn,
    unit,
    vector,
)

# A hand's state is one row of numbers, so that two poses blend by mixing rows.
TIP, ALONG, PALM, CURLS = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 14)
FINGER_RADIUS = 0.0065
SIDES = {"R": 1, "L": -1}  # what a right hand's X is multiplied by

_OPEN_ANGLES, _CURL_ANGLES = (-10, -4, 0), (72, 88, 48)  # knuckle to fingertip
_THUMB_ANGLES = (16, 22, 30)


def _about(rotation: Array, pivot: Array) -> Array:
    return placement(rotation, pivot, pivot)


def pose_trunk(figure: Figure, shift: Array, lean: Array, look: Array, gaze: Array) -> Array:
    """Bones (frames, bones, 4, 4) with the spine, head and eyes set. Angles are for `euler`."""
    marks = figure.marks
    bones = np.zeros((len(shift), len(BONE), 4, 4))
    root = placement(np.eye(3), np.zeros(3), shift)
    chest = root @ _about(euler(lean), marks["spine03"])
    neck = chest @ _about(euler(0.4 * look), marks["neck02"])
    head = neck @ _about(euler(0.6 * look), marks["head"])
    for name, transform in (("root", root), ("spine03", chest), ("neck02", neck), ("head", head)):
        bones[:, BONE[name]] = transform
    for eye in ("eye.L", "eye.R"):
        bones[:, BONE[eye]] = head @ _about(euler(gaze), marks[eye])
    return bones


class Arm:
    def __init__(self, figure: Figure, side: str) -> None:
        self._figure, self._side, self._sign = figure, side, SIDES[side]
        suffix = f".{side}"
        marks = {name[:-2]: at for name, at in figure.marks.items() if name.endswith(suffix)}
        self._marks = marks
        self._along = unit(marks["finger3-1"] - marks["wrist"])
        thumbwards = marks["finger2-1"] - marks["finger5-1"]
        self._palm = unit(cross(thumbwards, self._along)) * self._sign
        # The centre of the ball that ends the index finger, in the rest pose.
        last_bone = unit(marks["index_end"] - marks["finger2-3"])
        self._fingertip = marks["index_end"] - FINGER_RADIUS * last_bone

    def _fingers(self, curls: Array) -> list[Array]:
        """The fifteen finger bones, relative to the wrist."""
        marks = self._marks
        bones: list[Array] = []
        towards = marks["finger3-2"] + 0.03 * self._palm
        for joint, angle in enumerate(_THUMB_ANGLES, 1):
            pivot = marks[f"finger1-{joint}"]
            axis = cross(marks["thumb_end"] - pivot, towards - pivot)
            bend = _about(turn(axis, angle * curls[:, 0]), pivot)
            bones.append(bend if joint == 1 else bones[-1] @ bend)
        for finger in range(2, 6):
            pivots = [marks[f"finger{finger}-{joint}"] for joint in (1, 2, 3)]
            direction = unit(pivots[1] - pivots[0])
            splay = np.degrees(cross(direction, self._along) @ self._palm)
            parent = _about(turn(self._palm, 0.7 * splay), pivots[0])
            for pivot, opened, curled in zip(pivots, _OPEN_ANGLES, _CURL_ANGLES, strict=True):
                bend = turn(cross(direction, self._palm), opened + curled * curls[:, finger - 1])
                parent = parent @ _about(bend, pivot)
                bones.append(parent)
        return bones

    def _hand(self, state: Array) -> tuple[Array, list[Array]]:
        fingers = self._fingers(state[:, CURLS])
        rotation = axes(state[:, ALONG], state[:, PALM]) @ axes(self._along, self._palm).T
        return placement(rotation, carry(fingers[5], self._fingertip), state[:, TIP]), fingers

    def skin(self, state: Array) -> Array:
        """A sample of the hand's skin, for one state."""
        wrist, fingers = self._hand(state[None])
        points, weights = self._figure.hands[self._side]
        bones = np.concatenate([wrist, *(wrist @ finger for finger in fingers)])
        return carry(np.tensordot(weights, bones, 1), points)

    def fingertip(self, bones: Array) -> Array:
        return carry(bones[:, BONE[f"finger2-3.{self._side}"]], self._fingertip)

    def pose(self, bones: Array, state: Array) -> None:
        """Fills in this arm's bones. A fingertip out of reach falls short along the arm."""
        shoulder0, elbow0, wrist0 = (self._marks[b] for b in ("upperarm01", "lowerarm01", "wrist"))
        upper, fore = length(elbow0 - shoulder0), length(wrist0 - elbow0)
        hand, fingers = self._hand(state)
        shoulder = carry(bones[:, BONE["spine03"]], shoulder0)
        wanted = carry(hand, wrist0) - shoulder
        span, out = np.minimum(length(wanted), 0.99 * (upper + fore))[:, None], unit(wanted)
        wrist = shoulder + out * span
        to_bend = (upper**2 - fore**2 + span**2) / (2 * span)
        droop = vector(-0.6 * self._sign, -1, -0.1)
        aside = unit(droop - out * dot(out, droop)) * np.sqrt(np.maximum(upper**2 - to_bend**2, 0))
        elbow = shoulder + out * to_bend + aside

        hinge0, hinge = cross(elbow0 - shoulder0, wrist0 - elbow0), cross(elbow - shoulder, wanted)
        upper_turn = axes(elbow - shoulder, hinge) @ axes(elbow0 - shoulder0, hinge0).T
        fore_turn = axes(wrist - elbow, hinge) @ axes(wrist0 - elbow0, hinge0).T
        hand = placement(hand[:, :3, :3], wrist0, wrist)
        # The forearm takes half of the hand's twist, or the wrist would pinch.
        relative = Rotation.from_matrix(fore_turn.swapaxes(1, 2) @ hand[:, :3, :3]).as_quat(
            canonical=True
        )
        twist = np.degrees(np.arctan2(relative[:, :3] @ unit(wrist0 - elbow0), relative[:, 3]))
        chain = [
            placement(upper_turn, shoulder0, shoulder),
            placement(fore_turn, elbow0, elbow),
            placement(fore_turn @ turn(wrist0 - elbow0, twist), elbow0, elbow),
            hand,
            *(hand @ finger for finger in fingers),
        ]
        first = BONE[f"upperarm01.{self._side}"]
        bones[:, first : first + len(chain)] = np.stack(chain, 1)


def attach(transform: Array, state: Array) -> Array:
    """Carries one hand state, given in a bone's rest pose, along with that bone."""
    rotation = transform[:, :3, :3]
    parts = [carry(transform, state[TIP]), rotate(rotation, state[ALONG])]
    parts += [rotate(rotation, state[PALM]), np.tile(state[CURLS], (len(transform), 1))]
    return np.hstack(parts)
