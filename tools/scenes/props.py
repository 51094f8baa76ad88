"""Places the cards, cup and magazine. A prop that is out of the scene keeps a bone of zeros."""

import numpy as np

from tools.scenes import gestures
from tools.scenes.accessories import CUP_HEIGHT, FAN
from tools.scenes.figure import BONE
from tools.scenes.geometry import TABLE_HEIGHT, Array, X, Y, Z, axes, cross, placement, turn, vector
from tools.scenes.hand_motion import IN_FAN, PICKED_UP, PUT_DOWN, Hands
from tools.scenes.script import DEAL_SECONDS, Part
from tools.scenes.skeleton import ALONG, PALM, SIDES, TIP

_ORIGIN = np.zeros(3)


def _in_hand(state: Array, side: str) -> Array:
    """A frame at the fingertip: Y towards the thumb, Z out of the back of the hand."""
    along, palm, thumbwards = np.moveaxis(axes(state[:, ALONG], state[:, PALM]), -1, 0)
    rotation = np.stack([along * SIDES[side], thumbwards * SIDES[side], -palm], -1)
    return placement(rotation, _ORIGIN, state[:, TIP])


def _face_down(x: float, z: float, layer: int) -> Array:
    lying = turn(Y, 180 + 14 * layer) @ turn(X, -90)
    return placement(lying, _ORIGIN, vector(x, TABLE_HEIGHT + 0.001 * (layer + 1), z))


def _where(shown: Array, transform: Array, otherwise: Array | float = 0.0) -> Array:
    return np.where(shown[:, None, None], transform, otherwise)


def _place_fan(bones: Array, hands: Hands, part: Part, times: Array) -> None:
    side, sign = hands.holding, SIDES[hands.holding]
    grip = _in_hand(hands.states[side], side)
    raised = (hands.playing > 0.12) & (hands.busy[side] < 0.1)
    short = (hands.phase < IN_FAN) & (hands.busy[hands.free] < 0.1)
    x, _, z = hands.on_table(gestures.AT_REST, side)[TIP]
    for index, name in enumerate(FAN):
        pivot = vector(-0.022 * sign, -0.012, -0.001 - 0.001 * index)
        spread = turn(Y, 28 * sign) @ turn(Z, sign * (2 - 17 * index))
        lying = _face_down(x + sign * 0.012 * index, z - 0.04, index)
        card = _where(raised, grip @ placement(spread, _ORIGIN, pivot), lying)
        dealt = np.zeros(len(times), bool)
        for cards in part.cards:
            arrives = cards.start - DEAL_SECONDS + 0.17 * index
            dealt |= (times > arrives) & (times < cards.laid_down + 1.2)
        bones[:, BONE[name]] = _where(dealt & ~(short & (name == FAN[-1])), card)


def _place_passed_card(bones: Array, hands: Hands) -> None:
    x, _, z = hands.piles()[0][TIP]
    pinch = turn(X, -35) @ turn(Z, -90 * SIDES[hands.free])
    held = _in_hand(hands.states[hands.free], hands.free)
    held = held @ placement(turn(Y, 25 * SIDES[hands.free]) @ pinch, 0.025 * Y, -0.004 * Z)
    on_table = (hands.phase >= PUT_DOWN) & (hands.phase < PICKED_UP)
    moving = (hands.phase < IN_FAN) & (hands.busy[hands.free] < 0.1)
    bones[:, BONE["passed card"]] = _where(moving, _where(on_table, _face_down(x, z, 0), held))


def place_props(bones: Array, hands: Hands, part: Part, times: Array, camera: Array) -> None:
    _place_fan(bones, hands, part, times)
    _place_passed_card(bones, hands)
    if hands.cup is not None:
        inside = vector(-0.035 * SIDES[hands.free], CUP_HEIGHT / 2 - 0.073, -0.022)
        bones[:, BONE["cup"]] = _in_hand(hands.cup, hands.free) @ placement(
            np.eye(3), _ORIGIN, inside
        )
    centre, raised = hands.magazine
    upright = axes(cross(Y, camera - centre), np.broadcast_to(Y, centre.shape))
    bones[:, BONE["magazine"]] = _where(raised > 0, placement(upright, _ORIGIN, centre))
