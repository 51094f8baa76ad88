"""A hand's trip to a spoon and away from it, and the lunge that gets it there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq

from tools.scenes import gestures
from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import Array, Y, carry, length, mix, ramp, unit, vector
from tools.scenes.hand_motion import Hands
from tools.scenes.script import Grab
from tools.scenes.skeleton import SIDES, TIP, pose_trunk

LIFTED = 0.005  # a take begins when the fingers have carried the spoon this far
LETTING_GO, GOING_HOME = 0.06, 0.4  # seconds
_ARM_AND_HAND = 0.6  # of an adult, with the elbow not quite straight
_ARC = 0.07  # how high a hand rises on its way
_LOWERING = 0.35  # seconds to lay down a spoon that was held up


@dataclass(frozen=True, eq=False)
class Errand:
    """Places are the fingertip's, in the player's own frame."""

    grab: Grab
    source: Array
    goal: Array | None = None  # where it lets go; None if the hand comes away empty
    aloft: Array | None = None  # where it pauses on the way

    @property
    def lands(self) -> float:
        return self.grab.at - self.grab.dwell

    @cached_property
    def leaves(self) -> float:
        """A little before the onset, by which time the spoon has moved."""
        if self.goal is None:
            return self.grab.at
        share = brentq(
            lambda s: float(length(self._on_the_way(np.array([s]))[0] - self.source)) - LIFTED,
            0,
            0.5,
        )
        return float(self.grab.at - share * self.grab.carry)

    @property
    def lets_go(self) -> float:
        return self.grab.until + LETTING_GO + (_LOWERING if self.aloft is not None else 0)

    def _on_the_way(self, elapsed: Array) -> Array:
        stop = self.goal if self.aloft is None else self.aloft
        assert stop is not None
        share = ramp(0, 1, elapsed)
        return mix(self.source, stop, share) + np.outer(4 * share * (1 - share), _ARC * Y)

    def carried(self, times: Array) -> Array:
        return ramp(self.leaves, self.leaves + self.grab.carry, times)

    def fingertip(self, times: Array) -> Array:
        if self.goal is None:
            return np.tile(self.source, (len(times), 1))
        path = self._on_the_way((times - self.leaves) / self.grab.carry)
        if self.aloft is not None:
            path = mix(path, self.goal, ramp(self.grab.until, self.grab.until + _LOWERING, times))
        return path

    def engaged(self, times: Array) -> Array:
        """From 0, at the cards, to 1 and back."""
        coming = ramp(self.grab.start, self.lands, times)
        if self.goal is None:
            return np.asarray(coming * ramp(self.grab.until, self.grab.at, times))
        return np.asarray(coming * ramp(self.lets_go + GOING_HOME, self.lets_go, times))


def _lunge_to(figure: Figure, place: Array) -> Array:
    """The least shift and lean that bring a place within reach. Far ones need standing up."""
    side, way = figure.look.hand, unit(place * [1, 0, 1])
    twist = np.degrees(np.arctan2(way[0], way[2])) * 0.6 + 16 * SIDES[side]
    effort = np.linspace(0, 4.2, 85)[:, None]
    bend = np.minimum(effort, 1.25)
    shift = effort**2 * 0.07 * way + np.minimum(effort**2 * 0.05, 0.16) * Y
    lean = bend * vector(twist, 40, 0)
    chest = pose_trunk(figure, shift, lean, 0 * lean, 0 * lean)[:, BONE["spine03"]]
    spans = length(carry(chest, figure.marks[f"upperarm01.{side}"]) - place)
    enough = np.flatnonzero(spans <= _ARM_AND_HAND * figure.size)
    return np.asarray(np.hstack([shift, lean])[enough[0] if len(enough) else spans.argmin()])


def lunge(figure: Figure, errands: Sequence[Errand], times: Array) -> Array:
    """(frames, 6): the trunk's shift and lean."""
    total = np.zeros((len(times), 6))
    for errand in errands:
        wanted = np.tile(_lunge_to(figure, errand.source), (len(times), 1))
        if errand.goal is not None:
            wanted = mix(wanted, _lunge_to(figure, errand.goal), errand.carried(times))
        total = mix(total, wanted, errand.engaged(times))
    return total


def run_errand(hands: Hands, errand: Errand, times: Array) -> None:
    side, share, tip = hands.free, errand.engaged(times), errand.fingertip(times)
    inwards = vector(SIDES[side], 0, 0)
    along = unit((tip + 0.2 * inwards) * [1, 0, 1]) - 0.22 * Y
    closing = ramp(errand.lands - 0.1, errand.lands + 0.06, times)
    curls = mix(np.array(gestures.RELAXED), np.array(gestures.PINCHING), closing)
    goal = np.hstack([tip, along, np.tile(0.2 * inwards - Y, (len(times), 1)), curls])
    state = mix(hands.states[side], goal, share)
    state[:, TIP] += np.outer(4 * share * (1 - share), _ARC * Y)
    hands.states[side] = state
    hands.busy[side] = np.maximum(hands.busy[side], share)
