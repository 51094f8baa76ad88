"""One player's hands over time: card play underneath, and each action blended over it."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from tools.scenes import gestures
from tools.scenes.accessories import MAGAZINE_HEIGHT
from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import (
    TABLE_HEIGHT,
    Array,
    X,
    Y,
    Z,
    carry,
    cross,
    length,
    mix,
    ramp,
    rotate,
    turn,
    unit,
    vector,
)
from tools.scenes.gestures import Hold
from tools.scenes.script import Action, Part
from tools.scenes.skeleton import ALONG, FINGER_RADIUS, PALM, SIDES, TIP, Arm, attach
from tools.scenes.timing import progress, progress_at_touch, wander

# Shares of one pass: the card goes down on the left, then another comes up from the right.
PUT_DOWN, PICKED_UP, IN_FAN = 0.3, 0.58, 0.88
_SWING = vector(0, -0.01, 0.06)  # a hand swings out on its way, and so meets the face from in front
_GIVE = 0.002  # how far skin gives under a finger


@dataclass(frozen=True)
class Surroundings:
    """Places in the player's own frame."""

    camera: Array
    neighbours: dict[str, Array]  # the nose of whoever sits on side L and on side R


class Hands:
    """`times` must include the time of every nose action: the touch is solved at that sample."""

    def __init__(
        self, figure: Figure, part: Part, times: Array, bones: Array, around: Surroundings
    ) -> None:
        self._figure, self._part, self._times, self._around = figure, part, times, around
        self._head, self._sunk = bones[:, BONE["head"]], bones[:, BONE["root"], :3, 3]
        self.free = part.look.hand
        self.holding = "L" if self.free == "R" else "R"
        self.arms = {side: Arm(figure, side) for side in SIDES}
        self.playing, self.phase = self._card_play()
        self.states = self._playing_states()
        self.busy = {side: np.zeros(len(times)) for side in SIDES}  # how far from the cards
        self.cup: Array | None = None  # the state of a hand that held the cup all the time
        self.magazine = np.zeros((len(times), 3)), np.zeros(len(times))  # its centre, and raised
        self.touches: dict[Action, Array] = {}  # where the fingertip rests, in the head's rest pose
        for action in sorted(part.actions, key=lambda action: (action.kind == "nose", action.at)):
            self._perform(action)

    def on_table(self, hold: Hold, side: str) -> Array:
        state = _mirrored(hold, side)
        state[TIP] = state[TIP] * self._figure.size ** vector(1, 0.5, 0.8) + TABLE_HEIGHT * Y
        return state

    def piles(self) -> tuple[Array, Array]:
        """The free hand's states at the cards to the player's left and right."""
        near, far = gestures.AT_NEAR_PILE, gestures.AT_FAR_PILE
        left, right = (far, near) if self.free == "R" else (near, far)
        return self.on_table(left, self.free), self.on_table(right, self.free)

    def _card_play(self) -> tuple[Array, Array]:
        """How far the cards are raised, and the share of the current pass that is done."""
        times = self._times
        playing, phase = np.zeros(len(times)), np.ones(len(times))
        for cards in self._part.cards:
            raised = ramp(cards.start - 0.55, cards.start - 0.05, times)
            playing += raised * ramp(cards.laid_down + 0.6, cards.laid_down, times)
            beats = (times - cards.start) / cards.beat
            passes = min(cards.passes, int((cards.laid_down - cards.start) / cards.beat))
            phase = np.where((beats >= 0) & (beats < passes), beats % 1, phase)
        return playing, phase

    def _playing_states(self) -> dict[str, Array]:
        times, rng = self._times, Random(f"hands {self._part.seed}")
        at_fan = self.on_table(gestures.AT_FAN, self.free)
        passing = np.tile(at_fan, (len(times), 1))
        marks = (0, PUT_DOWN, PICKED_UP, IN_FAN)
        for start, end, goal in zip(marks, marks[1:], (*self.piles(), at_fan), strict=False):
            passing = mix(passing, goal, ramp(start, end, self.phase))
        fan = self.on_table(gestures.HOLDING_FAN, self.holding)
        states = {}
        for side, active in ((self.free, passing), (self.holding, fan)):
            states[side] = mix(self.on_table(gestures.AT_REST, side), active, self.playing)
            drift = np.column_stack([wander(times, rng, 0.3) for _ in range(3)])
            states[side][:, TIP] += 0.007 * drift * self.playing[:, None]
        return states

    def _on_face(self, hold: Hold, side: str, rng: Random) -> Array:
        """A state in the head's rest pose, moved or tilted until the hand is clear of the skin."""
        spot, normal = (v * [SIDES[side], 1, 1] for v in self._figure.spots[hold.spot])
        state = _mirrored(hold, side)
        state[TIP] += spot + normal * (FINGER_RADIUS - 0.001)
        state[3:9] += [rng.uniform(-0.1, 0.1) for _ in range(6)]
        stays_put = hold.spot in ("nose", "nose side", "bridge")
        for _ in range(12):
            skin = self.arms[side].skin(state)
            if stays_put:
                skin = skin[length(skin - state[TIP]) > 2 * FINGER_RADIUS]
            depth = self._figure.depth_in_face(skin).max()
            if depth < _GIVE:
                break
            if stays_put:
                state[ALONG], state[PALM] = turn(X, -5) @ state[ALONG], turn(X, -5) @ state[PALM]
            else:
                state[TIP] += unit(normal + Z) * depth
        return state

    def _blend(self, side: str, goal: Array, share: Array, swing: Array | None = None) -> None:
        before = self.states[side]
        state = mix(before, goal, ramp(0, 0.9, share))  # The hand is shaped before it arrives.
        state[:, TIP] = mix(before[:, TIP], goal[..., TIP], share)
        if swing is not None:
            state[:, TIP] += swing * (4 * share * (1 - share))[:, None]
        self.states[side] = state
        self.busy[side] = np.maximum(self.busy[side], share)

    def _perform(self, action: Action) -> None:
        rng, share = Random(action.seed), progress(action, self._times)
        swing = rotate(self._head[:, :3, :3], _SWING)
        if action.kind == "nose":
            self._touch_nose(action, swing, rng)
        elif action.kind in gestures.FREE_HAND:
            hold = gestures.FREE_HAND[action.kind]
            goal = attach(self._head, self._on_face(hold, self.free, rng))
            goal[:, 1] += hold.rub * np.sin(rng.uniform(16, 26) * self._times)
            self._blend(self.free, goal, share, swing)
        elif action.kind == "cards over mouth":
            goal = attach(self._head, self._on_face(gestures.CARDS_OVER_MOUTH, self.holding, rng))
            self.states[self.holding] = mix(self.states[self.holding], goal, share)
        elif action.kind == "drink":
            self._drink(action, rng)
        elif action.kind == "reach across":
            self._reach_across(action, share)
        elif action.kind == "magazine":
            self._raise_magazine(share)
        elif action.kind == "duck":
            for side in SIDES:
                lap = np.tile(self.on_table(gestures.IN_LAP, side), (len(share), 1))
                lap[:, TIP] += self._sunk
                self._blend(side, lap, ramp(0, 0.4, share))

    def _touch_nose(self, action: Action, swing: Array, rng: Random) -> None:
        touch = self._on_face(action.hold or rng.choice(gestures.NOSE_TOUCHES), self.free, rng)
        self.touches[action] = touch[TIP]
        goal = attach(self._head, touch)
        goal[:, 3] += 0.04 * wander(self._times, rng, 0.5)  # The hand rocks about the fingertip.
        onset = int(np.flatnonzero(self._times == action.at)[0])
        away = self.states[self.free][onset, TIP] - goal[onset, TIP]
        mark = progress_at_touch(lambda s: (1 - s) * float(length(away + 4 * s * swing[onset])))
        self._blend(self.free, goal, progress(action, self._times, mark), swing)

    def _drink(self, action: Action, rng: Random) -> None:
        if self.cup is None:
            self.cup = np.tile(self.on_table(gestures.AT_CUP, self.free), (len(self._times), 1))
        at_lips = attach(self._head, self._on_face(gestures.DRINKING, self.free, rng))
        self.cup = mix(self.cup, at_lips, progress(action, self._times))
        fetch = replace(action, at=action.start, until=action.end - 0.1, reach=0.3)
        self._blend(self.free, self.cup, progress(fetch, self._times))

    def _reach_across(self, action: Action, share: Array) -> None:
        nose = self._around.neighbours[self.free]
        wave = Hold((-0.06, 0, 0), (-0.8, 0.55, 0.2), (0.2, 0, 1), gestures.RELAXED)
        goal = np.tile(_mirrored(wave, self.free), (len(share), 1))
        goal[:, TIP] += nose + 0.2 * unit(self._around.camera - nose)
        goal[:, 1] += 0.09 * np.sin(7 * (self._times - action.at))
        self._blend(self.free, goal, share, 0.1 * Z)

    def _raise_magazine(self, share: Array) -> None:
        nose = carry(self._head, self._figure.spots["nose"][0])
        facing = unit(self._around.camera - nose)
        lap = vector(0, TABLE_HEIGHT - MAGAZINE_HEIGHT / 2 - 0.03, 0.18)
        centre = mix(lap, nose + 0.22 * facing - 0.02 * Y, share)
        self.magazine = centre, share
        inwards = cross(Y, facing) * SIDES[self.holding]
        tip = centre - 0.13 * inwards - 0.13 * Y + 0.015 * facing
        curls = np.tile(gestures.RELAXED, (len(share), 1))
        grip = np.hstack([tip, 0.4 * inwards + Y, -facing, curls])
        self._blend(self.holding, grip, ramp(0, 0.5, share))


def _mirrored(hold: Hold, side: str) -> Array:
    vectors = np.array([hold.tip, hold.along, hold.palm], float) * [SIDES[side], 1, 1]
    return np.concatenate([vectors.ravel(), hold.curls])
