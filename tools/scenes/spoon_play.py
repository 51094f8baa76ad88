"""Where the spoons lie, and how each grab in the script moves them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from tools.scenes.cutlery import MATERIALS, Ware, arm_shadow, spoons
from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import (
    TABLE_HEIGHT,
    Array,
    X,
    Y,
    Z,
    carry,
    length,
    mix,
    placement,
    turn,
    unit,
    vector,
)
from tools.scenes.lighting import Light
from tools.scenes.reaching import Errand
from tools.scenes.script import KEPT, Grab, Scene
from tools.scenes.skeleton import SIDES, Arm
from tools.scenes.stage import MOST_ROUND_ONE_PILE, Stage
from tools.scenes.tableware import CLUTTER, ware

_SURFACES = ("wood", "wood", "wood", "plain cloth", "plain cloth", "checked cloth", "striped cloth")
_FINGERS = 0.018 * Y  # from a spoon on the table to the fingertip that holds it
_SLIDE = 0.25  # seconds for which a knocked spoon moves
_TOLERANCE = 0.002  # of a fingertip from the spoon that it lifts


@dataclass(frozen=True, eq=False)
class _Lie:
    bowl: Array  # in the room
    yaw: float  # of the handle, in degrees

    def point(self, along: float) -> Array:
        return np.asarray(self.bowl + along * turn(Y, self.yaw) @ X)


@dataclass(frozen=True)
class _Move:
    seat: int
    errand: Errand
    before: _Lie
    after: _Lie
    grip: float  # how far along the handle it is held


class SpoonPlay:
    def __init__(self, scene: Scene, stage: Stage, figures: Sequence[Figure]) -> None:
        recipe = scene.recipe
        assert stage.middle is not None
        self._rng = rng = Random(f"spoons {recipe.pool} {recipe.seed}")
        self._stage, self._middle, self._figures = stage, stage.middle, figures
        self.surface = "plain cloth" if recipe.showpiece else rng.choice(_SURFACES)
        material = "metal" if recipe.showpiece else rng.choice(MATERIALS)
        self._cutlery = ware(recipe.tokens, rng) if recipe.tokens else spoons(material, rng)
        self._layout = "row" if recipe.showpiece else rng.choice(("row", "star", "scatter"))
        self._layout = "row" if len(figures) > MOST_ROUND_ONE_PILE else self._layout
        self._closest = 0.55 if recipe.is_cluttered else 1.0  # of the usual space between two
        self._piles = {count: self._lay_out(count) for count in range(2, len(figures))}
        self._first = self._piles[len(figures) - 1]
        self._clutter = self._scatter(rng.randint(5, 9)) if recipe.is_cluttered else []
        self._lies = list(self._first)
        self._taken_from = list(self._first)
        self._moves: list[_Move] = []
        self.errands: list[list[Errand]] = [[] for _ in figures]
        grabs = [
            (seat, action)
            for seat, part in enumerate(scene.parts)
            for action in part.actions
            if isinstance(action, Grab)
        ]
        for seat, grab in sorted(grabs, key=lambda pair: (pair[1].at, pair[1].kind)):
            over = sum(max(race.onsets.values()) < grab.at for race in scene.races)
            self._plan(seat, grab, len(figures) - 1 - over)

    def _lay_out(self, count: int) -> list[_Lie]:
        """From left to right."""
        rng, handle = self._rng, self._cutlery.handle
        lies: list[_Lie] = []
        step, facing = rng.uniform(0.07, 0.095), rng.choice((90, -90)) + rng.uniform(-30, 30)
        step *= 0.6 if self._closest < 1 and count <= MOST_ROUND_ONE_PILE else 1
        while len(lies) < count:
            if self._layout == "row":
                yaw = facing + rng.gauss(0, 7)
                offset = (len(lies) - (count - 1) / 2) * step * X + rng.gauss(0, 0.012) * Z
                offset -= handle / 2 * turn(Y, yaw) @ X
            elif self._layout == "star":
                yaw = facing + 360 * len(lies) / count + rng.gauss(0, 8)
                offset = (0.035 + 0.007 * count) * turn(Y, yaw) @ X
            else:
                yaw = rng.uniform(0, 360)
                offset = vector(rng.uniform(-1, 1), 0, rng.uniform(-0.6, 0.6)) * 0.085 * count**0.5
                offset -= handle / 2 * turn(Y, yaw) @ X
            lie = _Lie(self._middle + offset + 0.0007 * len(lies) * Y, yaw)
            if self._layout != "scatter" or all(
                length(lie.bowl - o.bowl) > 0.07 * self._closest for o in lies
            ):
                lies.append(lie)
        return sorted(lies, key=lambda lie: float(lie.point(handle / 2)[0]))

    def _scatter(self, count: int) -> list[tuple[Ware, Array]]:
        """Anywhere on the table but on the pile, or under the players' hands."""
        rng, seats = self._rng, self._stage.places[:, :3, 3] + TABLE_HEIGHT * Y
        taken = [lie.point(self._cutlery.handle / 2) for lie in self._first]
        clutter: list[tuple[Ware, Array]] = []
        for _ in range(200):
            spoke = seats[rng.randrange(len(seats))] - self._middle
            way = self._middle + rng.uniform(-0.5, 0.7) * spoke
            place = way + vector(rng.uniform(-0.2, 0.2), 0, rng.uniform(-0.2, 0.2))
            is_free = (
                min(length(place - np.array(taken))) > 0.2 and min(length(place - seats)) > 0.58
            )
            if is_free and len(clutter) < count:
                pose = placement(turn(Y, rng.uniform(0, 360)), 0 * X, place)
                clutter.append((ware(rng.choice(CLUTTER), rng), pose))
                taken.append(place)
        return clutter

    def _plan(self, seat: int, grab: Grab, next_count: int) -> None:
        rng, place, figure = Random(grab.seed), self._stage.places[seat], self._figures[seat]
        to_own, inwards = np.linalg.inv(place), SIDES[figure.look.hand]
        grip = self._cutlery.handle * rng.uniform(0.15, 0.8)
        before = self._lies[grab.spoon]
        after, aloft = None, None
        if grab.kind == "take":
            own = vector(
                inwards * rng.uniform(-0.13, 0.06), 0, rng.uniform(0.38, 0.5) * figure.size**0.6
            )
            after = self._lying(
                carry(place, own + TABLE_HEIGHT * Y), before.yaw + rng.uniform(-50, 50)
            )
            if grab.waves_for:
                aloft = vector(-0.22 * inwards, TABLE_HEIGHT + 0.33, 0.33)
            if grab.waves_for > KEPT and rng.random() < 0.6:  # in a fist, and not held up
                aloft = vector(-0.1 * inwards, TABLE_HEIGHT + rng.uniform(0.04, 0.14), 0.32)
        elif grab.kind in ("tug", "tug too"):
            before = self._taken_from[grab.spoon] if grab.kind == "tug too" else before
            grip = self._cutlery.handle * (0.85 if grab.kind == "tug" else 0.2)
            after = replace(before, bowl=before.bowl + vector(0.02, 0.09, -0.03))
        elif grab.kind == "put back":
            after = self._piles[next_count][grab.spoon]
        elif grab.kind == "put away":
            after = self._lying(carry(place, vector(0, TABLE_HEIGHT - 0.1, 0.1)), before.yaw)
        elif grab.kind == "miss" and self._is_gone(grab.spoon):
            before = self._taken_from[grab.spoon]
        source = (
            before.point(grip)
            + _FINGERS
            + (rng.uniform(0, 0.04) * Y if grab.kind == "feint" else 0)
        )
        goal = None if after is None else carry(to_own, after.point(grip) + _FINGERS)
        errand = Errand(grab, carry(to_own, source), goal, aloft)
        self.errands[seat].append(errand)
        if grab.kind == "knock":
            way = turn(Y, rng.uniform(-70, 70)) @ unit((before.bowl - place[:3, 3]) * [1, 0, 1])
            after = _Lie(
                before.bowl + rng.uniform(0.07, 0.16) * way, before.yaw + rng.uniform(-70, 70)
            )
        if after is not None and grab.kind != "tug too":
            self._moves.append(_Move(seat, errand, before, after, grip))
            self._taken_from[grab.spoon], self._lies[grab.spoon] = before, after

    def _is_gone(self, spoon: int) -> bool:
        kinds = [m.errand.grab.kind for m in self._moves if m.errand.grab.spoon == spoon]
        return kinds[-1:] == ["take"]

    def _lying(self, centre: Array, yaw: float) -> _Lie:
        return _Lie(_Lie(centre, yaw).point(-self._cutlery.handle / 2), yaw)

    def _poses(self, times: Array, bones: Sequence[Array]) -> Array:
        """(spoons, frames, 4, 4). Raises AssertionError if a hand is not on the spoon it lifts."""
        poses = np.array(
            [[placement(turn(Y, lie.yaw), 0 * X, lie.bowl)] * len(times) for lie in self._first]
        )
        for move in self._moves:
            errand, before, after = move.errand, move.before, move.after
            if errand.goal is None:
                begins = errand.lands
                share = 1 - (1 - np.clip((times - begins) / _SLIDE, 0, 1)) ** 2
                held = mix(before.point(move.grip), after.point(move.grip), share)
            else:
                begins, share = errand.leaves, errand.carried(times)
                place, figure = self._stage.places[move.seat], self._figures[move.seat]
                held = carry(place, errand.fingertip(times)) - _FINGERS
                fingertip = carry(place, Arm(figure, figure.look.hand).fingertip(bones[move.seat]))
                onset = min(int(np.searchsorted(times, errand.grab.at)), len(times) - 1)
                if length(fingertip - _FINGERS - held)[onset] > _TOLERANCE:
                    raise AssertionError(f"The motion does not match the script: {errand.grab}")
                in_hand = (times < errand.lets_go)[:, None]
                held = np.where(in_hand, fingertip - _FINGERS, held)
            swing = (after.yaw - before.yaw + 180) % 360 - 180
            raised = np.clip(held[:, 1] - TABLE_HEIGHT - 0.01, 0, 0.3)
            rotation = turn(Y, before.yaw + swing * share) @ turn(Z, -170 * raised)
            moved = placement(rotation, move.grip * X, held)
            poses[errand.grab.spoon, times >= begins] = moved[times >= begins]
        return poses

    def film(
        self, times: Array, bones: Sequence[Array], light: Light
    ) -> Callable[[int, bool], Array]:
        """Gives the painter a frame's shadows, and its spoons if they are wanted."""
        poses, eye = self._poses(times, bones), self._stage.lens.position
        forearms = [
            [
                carry(place @ own[:, BONE[name]], figure.marks[name])
                for name in (f"lowerarm01.{figure.look.hand}", f"wrist.{figure.look.hand}")
            ]
            for figure, place, own in zip(self._figures, self._stage.places, bones, strict=True)
        ]

        clutter = [thing.triangles(0, pose, light, eye) for thing, pose in self._clutter]

        def things(frame: int, has_spoons: bool) -> Array:
            shadows = [
                arm_shadow(elbows[frame], wrists[frame], light, seat)
                for seat, (elbows, wrists) in enumerate(forearms)
                if length(elbows[frame] - self._stage.places[seat, :3, 3] - elbows[frame, 1] * Y)
                > 0.35
            ]
            lit = (
                self._cutlery.triangles(n, pose, light, eye)
                for n, pose in enumerate(poses[:, frame])
            )
            return np.vstack([np.zeros((3, 7)), *shadows, *clutter, *(lit if has_spoons else ())])

        return things

    def ends(self, times: Array, bones: Sequence[Array]) -> Array:
        own = np.array([0.007 * Y, 0.007 * Y + self._cutlery.handle * X])
        points = carry(self._poses(times, bones).swapaxes(0, 1)[:, :, None], own)
        return self._stage.lens.project(points)[..., :2]

    def truth(self) -> dict[str, Any]:
        lens = self._stage.lens
        bowls = lens.project(np.array([lie.bowl + 0.007 * Y for lie in self._first]))[:, :2]
        down = lens.position - self._middle
        return {
            "spoons": self._cutlery.name,
            "surface": self.surface,
            "layout": self._layout,
            "clutter": [thing.name for thing, _ in self._clutter],
            "camera_degrees": round(float(np.degrees(np.arcsin(unit(down)[1])))),
            "bowls": bowls.round().tolist(),
        }
