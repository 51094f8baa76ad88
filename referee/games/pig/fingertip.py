"""How near a player's own fingertip is to their nose, from the hand landmarks."""

import math
from dataclasses import dataclass

import numpy as np

from referee.video.frame import Frame
from referee.vision.face import Face, Mark
from referee.vision.hands import Hand, Joint
from referee.vision.models import models
from referee.vision.region import Points, Region, distance

SEARCH_SPAN = 3.6  # face widths: the palm detector needs to see the wrist and forearm too
NEAR = 0.25  # face widths; with a fingertip this near, no other hand is looked at
# The nose is wider and taller than it is deep below its tip, where the lip begins.
SIDEWAYS_WEIGHT, UPWARD_WEIGHT, DOWNWARD_WEIGHT = 0.75, 0.8, 1.5
PAD = 0.04  # face widths from a fingertip's landmark to the skin that does the touching
# A pointing hand curls its ring finger to half the index finger's reach, and its little one too.
OPEN_RING, OPEN_LITTLE = 0.85, 1.1
FORESHORTENED = 0.62  # palms; a shorter index finger points at the face, away from the camera
PALM_SIZES = (0.2, 1.6)  # face widths; anything else is a hand far behind or near the lens

_INDEX_JOINTS = range(Joint.INDEX_KNUCKLE + 1, Joint.INDEX_TIP)
_FINGERS = (
    (Joint.INDEX_TIP, Joint.INDEX_KNUCKLE),
    (Joint.MIDDLE_TIP, Joint.MIDDLE_KNUCKLE),
    (Joint.THUMB_TIP, Joint.THUMB_KNUCKLE),
)


@dataclass(frozen=True)
class Fingertip:
    hand: Hand
    gap: float  # to the nose, in face widths
    is_own: bool
    is_open: bool  # spread over the face or round a cup, with no one finger out in front


def nearest_fingertip(frame: Frame, face: Face) -> Fingertip | None:
    hands = models().hands
    x, y = face.centre
    nose = face[Mark.NOSE_TIP]
    regions = hands.detect(frame, Region(x, y + 0.4 * face.width, SEARCH_SPAN * face.width))
    regions.sort(key=lambda region: distance(region.centre, nose))
    tips = []
    for region in regions[:2]:
        if distance(region.centre, nose) > 0.5 * region.size + 0.2 * face.width:
            continue  # no finger of that hand could reach
        hand = hands.fit(frame, region)
        if hand is not None and PALM_SIZES[0] < hand.palm / face.width < PALM_SIZES[1]:
            tips.append(_measure(hand, face))
            if tips[-1].gap < NEAR:
                break
    return min(tips, key=lambda tip: tip.gap, default=None)


def _measure(hand: Hand, face: Face) -> Fingertip:
    gap = min(_gap(hand[tip], hand[knuckle], face) for tip, knuckle in _FINGERS)
    knuckle = hand[Joint.INDEX_KNUCKLE]
    is_short = distance(hand[Joint.INDEX_TIP], knuckle) < FORESHORTENED * hand.palm
    if is_short:  # its tip is a guess, and is often put back over the hand
        gap = min(gap, *(_gap(hand.points[joint, :2], knuckle, face) for joint in _INDEX_JOINTS))
    return Fingertip(hand, gap, _is_own(hand, face), is_open=_is_open(hand) and not is_short)


def _is_open(hand: Hand) -> bool:
    index, middle, ring, little = (
        distance(hand[tip], hand[Joint.WRIST])
        for tip in (Joint.INDEX_TIP, Joint.MIDDLE_TIP, Joint.RING_TIP, Joint.LITTLE_TIP)
    )
    return ring > OPEN_RING * max(index, middle) and little > OPEN_LITTLE * hand.palm


def _gap(tip: Points, knuckle: Points, face: Face) -> float:
    across, down = _on_face(tip, face)
    pointing = _on_face(tip, face) - _on_face(knuckle, face)
    across += PAD * pointing[0] / (np.linalg.norm(pointing) + 1e-6)
    # In three-quarter view the nose runs from its tip back to between the nostrils.
    root = _on_face((face[Mark.LEFT_NOSTRIL] + face[Mark.RIGHT_NOSTRIL]) / 2, face)[0]
    across -= np.clip(across, min(root, 0), max(root, 0))
    weight = DOWNWARD_WEIGHT if down > 0 else UPWARD_WEIGHT
    return math.hypot(SIDEWAYS_WEIGHT * across, weight * down)


def _is_own(hand: Hand, face: Face) -> bool:
    """One's own wrist hangs below the nose. A neighbour's arm comes in level, or from above."""
    across, down = _on_face(hand[Joint.WRIST], face)
    return bool(down > 0.25 * abs(across))


def _on_face(point: Points, face: Face) -> Points:
    """Across and down from the tip of the nose, in face widths."""
    cos, sin = math.cos(face.roll), math.sin(face.roll)
    return np.asarray(
        np.array([[cos, sin], [-sin, cos]]) @ (point - face[Mark.NOSE_TIP]) / face.width
    )
