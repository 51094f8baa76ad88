"""Draws one rendered player's head for a clip, and says when a spot on the face is hidden."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import Array, X, Z, carry, placement, vector
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lens import Lens
from tools.scenes.lighting import LIGHTS, random_light
from tools.scenes.motion import Motion, animate
from tools.scenes.painter import Painter, hand_centres
from tools.scenes.people import Look, random_look
from tools.scenes.script import Action, Cards, Part
from tools.scenes.sensor import smear
from tools.scenes.skeleton import SIDES
from tools.training.gesture.clips import BEGINS, FACE_WIDTH, SECONDS, SIDE, Clip
from tools.training.gesture.labels import MAYBE_HIDDEN

POOL = "train clips"  # of people, whom no scene uses
_WIDEST_TURN = 65  # degrees
_FROM_BELOW = 0.25  # of the clips
_IN_FRONT = 0.011  # metres
_HAND_RADIUS = 0.11
_ROWS, _COLUMNS = np.ogrid[:SIDE, :SIDE]


def action(kind: str, at: float, until: float, reach: float, rng: Random) -> Action:
    return Action(
        kind, at, until, reach, rng.choice((0, rng.uniform(0.3, 1))), rng.randrange(10**9)
    )


class CloseUp:
    def __init__(
        self, look: Look, actions: Sequence[Action], times: Array, rng: Random, shy: bool = False
    ) -> None:
        self._times, self._rng = times, rng
        figure = Figure(look, rng.random() < 0.1, rng.choice(((170, 40, 48), (44, 70, 150))))
        cards = Cards(rng.random(), rng.uniform(1.1, 1.4), 9, 99)
        part = Part(look, rng.randrange(10**9), list(actions), [cards], shy=shy)
        away = rng.uniform(1.5, 3.5)
        yaw = np.radians(rng.uniform(-_WIDEST_TURN, _WIDEST_TURN) * rng.choice((0.4, 0.6, 0.9)))
        # From high up, it is as if the head were lowered. A phone on the table looks up at it.
        height = 1.15 + away * rng.uniform(-0.12, 0.25 if rng.random() < 0.8 else 0.6)
        height = 1.15 - away * rng.uniform(0.1, 0.35) if rng.random() < _FROM_BELOW else height
        self._camera = vector(away * np.sin(yaw), height, away * np.cos(yaw))
        self.figure = figure
        self.motion = animate(figure, part, times, Surroundings(self._camera, {}))
        self._light = random_light(rng.choice(("good", *LIGHTS)), rng)

        # The room turns and not the lens, which always looks along -Z.
        self._place = np.eye(4)
        self._place[:3:2, :3:2] = [[np.cos(yaw), -np.sin(yaw)], [np.sin(yaw), np.cos(yaw)]]
        self._head = self._place @ self.motion.bones[:, BONE["head"]]
        faces = carry(self._head, figure.spots["nose"][0] - 0.03 * Z)
        middle = np.median(faces, axis=0)
        position = vector(middle[0], height, away)
        _, up, ahead = position - middle
        focal = FACE_WIDTH * float(np.hypot(up, ahead)) / figure.face_width
        self._lens = Lens(SIDE, SIDE, focal, position, float(np.degrees(np.arctan2(up, ahead))))
        self._faces = self._lens.project(faces)[:, :2]

    def clip(self, shown: Array, spot: Array, daub: Array | None = None) -> Clip:
        """`spot` is on the head at rest. `daub` is the colour of face paint to put there."""
        rng, cast = self._rng, [(self.figure, self.motion, np.eye(4))]
        if rng.random() < 0.12 and shown.max() < 0:
            cast.append(self._neighbour(spot))
        patches = np.random.default_rng(rng.randrange(10**9)).uniform(70, 250, (4, 4, 1))
        backdrop = cv2.resize((patches * self._light.wall).clip(0, 255).astype("u1"), (SIDE, SIDE))
        hands = self._lens.project(carry(self._place, hand_centres(self.figure, self.motion.bones)))
        travel = np.gradient(hands[..., :2], self._times, axis=0) * self._light.shutter
        painter = Painter(self._lens, self._light, backdrop, (0, SIDE), supersampling=1)
        pictures, hidden, daub_size = [], [], rng.uniform(0.06, 0.13)
        spots = self._lens.project(carry(self._head, spot))
        try:
            for n, (x, y, depth) in enumerate(spots):
                posed = [(figure, motion.pose(n), self._place @ at) for figure, motion, at in cast]
                picture = cv2.cvtColor(painter.draw(posed), cv2.COLOR_RGBA2RGB)
                away = np.hypot(_COLUMNS + 0.5 - x, _ROWS + 0.5 - y) / FACE_WIDTH
                in_front = painter.depths() < depth - _IN_FRONT
                if daub is not None:
                    picture[(away < daub_size) & ~in_front] = daub
                for hand, moved in zip(hands[n], travel[n], strict=True):
                    smear(picture, hand[:2], _HAND_RADIUS * self._lens.focal / hand[2], moved)
                pictures.append(picture)
                is_covered = 2 * in_front[away < 0.05].sum() >= (away < 0.05).sum()
                hidden.append(1 if is_covered else MAYBE_HIDDEN * in_front[away < 0.1].any())
        finally:
            painter.close()
        labels = np.column_stack([shown, hidden])
        return Clip(self._times, pictures, self._faces, spots[:, :2], labels, self._light.noise)

    def _neighbour(self, spot: Array) -> tuple[Figure, Motion, Array]:
        """Someone in the next seat, who waves a hand in front of this face."""
        rng, seed = self._rng, self._rng.randrange(10**9)
        look, at = random_look(POOL, seed), BEGINS + rng.uniform(-0.3, SECONDS)
        seat = SIDES[look.hand] * rng.uniform(0.5, 0.65) * X
        wave = Action("reach across", at, at + rng.uniform(0.1, 1.5), seed=seed)
        target = carry(self.motion.bones[-1, BONE["head"]], spot) - seat
        figure, around = Figure(look), Surroundings(self._camera - seat, {look.hand: target})
        motion = animate(figure, Part(look, seed, [wave]), self._times, around)
        return figure, motion, placement(np.eye(3), np.zeros(3), seat)
