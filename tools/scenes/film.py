"""Films a scene: stages it, moves everyone, draws each frame and writes the video."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import av
import cv2
import numpy as np

from tools.scenes.disturbance import Disturbance
from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import TABLE_HEIGHT, Array, Y, carry, placement, turn, vector
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lighting import random_light
from tools.scenes.motion import Motion, animate
from tools.scenes.painter import Painter, hand_centres
from tools.scenes.people import Look
from tools.scenes.portraits import framed_picture
from tools.scenes.room import paint_room, table_mask
from tools.scenes.script import Part, Scene
from tools.scenes.sensor import Sensor, smear
from tools.scenes.spoon_play import SpoonPlay
from tools.scenes.stage import set_spoons_stage, set_stage
from tools.scenes.walking import STANDING, whereabouts

_WALKING_SPEED = 1.0
_HAND_RADIUS = 0.11  # with its fingers or cards


@dataclass(frozen=True)
class _Actor:
    figure: Figure
    motion: Motion
    places: Array  # (frames, 4, 4)

    def track(self, bone: str, point: Array) -> Array:
        return carry(self.places @ self.motion.bones[:, BONE[bone]], point)


class Film:
    def __init__(self, scene: Scene) -> None:
        self.scene, recipe = scene, scene.recipe
        self._rng = rng = Random(f"film {recipe.pool} {recipe.seed}")
        self.times = np.arange(round(scene.seconds * recipe.fps)) / recipe.fps
        back = rng.choice(((170, 40, 48), (44, 70, 150)))
        figures = [Figure(part.look, recipe.showpiece, back) for part in scene.parts]
        widths = np.array([figure.face_width for figure in figures])
        is_spoons = recipe.game == "spoons"
        self._stage = (set_spoons_stage if is_spoons else set_stage)(widths, rng, recipe.showpiece)
        self._spoons = SpoonPlay(scene, self._stage, figures) if is_spoons else None
        self._light = random_light(recipe.light, rng)
        noses = carry(self._stage.places, np.array([f.spots["nose"][0] for f in figures]))
        self._players = [self._seat(seat, figure, noses) for seat, figure in enumerate(figures)]
        self._cast = self._players + ([self._walk(scene.passer_by)] if scene.passer_by else [])
        self._hands = self._track_hands()
        self._rows = self._moving_rows()
        picture = framed_picture(scene.wall_portrait, 192) if scene.wall_portrait else None
        surface = self._spoons.surface if self._spoons else "wood"
        self._room = paint_room(self._stage, self._light, rng, picture, surface)
        self._softness = 0 if recipe.showpiece else rng.choice((0, 0.5, 0.7))
        self._crf = recipe.crf or rng.randint(19, 26)

    def _seat(self, seat: int, figure: Figure, noses: Array) -> _Actor:
        place = self._stage.places[seat]
        to_own = np.linalg.inv(place)
        neighbours = {
            side: carry(to_own, noses[other])
            if 0 <= other < len(noses)
            else vector(0.6 * (other - seat), TABLE_HEIGHT + 0.3, 0.1)
            for side, other in (("R", seat - 1), ("L", seat + 1))
        }
        around = Surroundings(carry(to_own, self._stage.lens.position), neighbours)
        errands = self._spoons.errands[seat] if self._spoons else []
        part = self.scene.parts[seat]
        motion = animate(figure, part, self.times, around, errands=errands)
        if part.walks:
            places, on_feet = whereabouts(self._stage, seat + 1, part, self.times)
            walking = animate(figure, Part(part.look, part.seed), self.times, around, True)
            bones = np.where(on_feet[:, None, None, None], walking.bones, motion.bones)
            return _Actor(figure, replace(motion, bones=bones), places)
        return _Actor(figure, motion, np.broadcast_to(place, (len(self.times), 4, 4)))

    def _walk(self, look: Look) -> _Actor:
        """Someone crosses behind the players, passing the middle late in the scene."""
        figure, way = Figure(look), self._rng.choice((-1, 1))
        x = way * _WALKING_SPEED * (self.times - self._rng.uniform(0.5, 0.8) * self.scene.seconds)
        y = STANDING - 0.25 * look.ages[0] + 0.012 * np.sin(11 * self.times)
        path = np.column_stack([x, y, np.full(len(x), self._stage.wall_z + 0.5)])
        around = Surroundings(vector(-way, 1, 0.8), {})
        motion = animate(figure, Part(look, self.scene.recipe.seed), self.times, around, True)
        return _Actor(figure, motion, placement(turn(Y, 75.0 * way), np.zeros(3), path))

    def _track_hands(self) -> Array:
        """Column, row and depth of each player's hands, (frames, hands, 3)."""
        centres = [
            carry(actor.places[:, None], hand_centres(actor.figure, actor.motion.bones))
            for actor in self._players
        ]
        return self._stage.lens.project(np.concatenate(centres, 1))

    def _moving_rows(self) -> tuple[int, int]:
        """The band of the picture in which anything moves."""
        lens, hands = self._stage.lens, self._hands
        heads = [actor.track("head", actor.figure.marks["head"]) + 0.27 * Y for actor in self._cast]
        marks = np.vstack([lens.project(np.vstack(heads)), hands.reshape(-1, 3)])
        top = marks[:, 1].min()
        lowest_hand = (hands[..., 1] + 0.07 * lens.focal / hands[..., 2]).max()
        beside_table = np.flatnonzero((table_mask(self._stage) < 255).any(1)).max()
        bottom = lens.height if self._spoons else max(lowest_hand, beside_table)
        return max(int(top) // 4 * 4, 0), min(int(bottom) // 4 * 4 + 4, lens.height)

    def bands(self, only: list[int] | None = None, spoons: bool = True) -> Iterator[Array]:
        """The moving rows of each frame in RGBA, before the sensor's softness and noise."""
        lens, hands = self._stage.lens, self._hands
        travel = np.gradient(hands[..., :2], self.times, axis=0) * self._light.shutter
        supersampling = 2 if self.scene.recipe.showpiece else 1.5
        painter = Painter(
            lens, self._light, self._room, self._rows, self._stage.table, supersampling
        )
        bones = [actor.motion.bones for actor in self._players]
        things = self._spoons.film(self.times, bones, self._light) if self._spoons else None
        try:
            for index in only or range(len(self.times)):
                cast = [(a.figure, a.motion.pose(index), a.places[index]) for a in self._cast]
                band = painter.draw(cast, things(index, spoons) if things else None)
                for hand, moved in zip(hands[index], travel[index], strict=True):
                    smear(
                        band,
                        hand[:2] - [0, self._rows[0]],
                        _HAND_RADIUS * lens.focal / hand[2],
                        moved,
                    )
                yield band
        finally:
            painter.close()

    def stills(self, frames: list[int], spoons: bool = True) -> list[Array]:
        """Whole pictures in RGB. The noise is the same with the spoons and without them."""
        sensor = Sensor(self._room, self._light.noise, self._softness, self.scene.recipe.seed)
        planes = (sensor.capture(band, self._rows[0]) for band in self.bands(frames, spoons))
        return [cv2.cvtColor(each, cv2.COLOR_YUV2RGB_I420) for each in planes]

    def spoon_ends(self) -> Array:
        """(frames, spoons, 2, 2): the pixels of each bowl and of the end of its handle."""
        assert self._spoons is not None
        return self._spoons.ends(self.times, [actor.motion.bones for actor in self._players])

    def save(self, path: Path) -> None:
        recipe, lens = self.scene.recipe, self._stage.lens
        sensor = Sensor(self._room, self._light.noise, self._softness, recipe.seed)
        disturbance = self._disturbance()
        preset = "medium" if recipe.showpiece else "ultrafast"
        options = {"preset": preset, "crf": str(self._crf), "threads": "1"}
        with av.open(str(path), "w", format="mp4", options={"movflags": "faststart"}) as video:
            stream = video.add_stream("libx264", rate=recipe.fps, options=options)
            assert isinstance(stream, av.VideoStream)
            stream.width, stream.height, stream.pix_fmt = lens.width, lens.height, "yuv420p"
            for index, band in enumerate(self.bands()):
                planes = disturbance.apply(index, sensor.capture(band, self._rows[0]))
                video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
            video.mux(stream.encode())

    def _disturbance(self) -> Disturbance:
        lens = self._stage.lens
        columns = lens.project(carry(self._stage.places, vector(0, 1.15, 0.1)))[:, 0]
        widths = self._stage.face_px(np.array([actor.figure.face_width for actor in self._players]))
        heads = np.column_stack([columns, widths])
        return Disturbance(self.scene.camera_changes, self.times, heads, (lens.width, lens.height))

    def truth(self) -> dict[str, Any]:
        lens, widths = self._stage.lens, []
        for actor in self._players:
            cheeks = actor.figure.marks["eye.L"] * [0, 1, 1] - [0, 0, 0.04]
            depth = np.median(lens.project(actor.track("head", cheeks))[:, 2])
            widths.append(round(float(actor.figure.face_width * lens.focal / depth), 1))
        tips = [actor.track("head", actor.figure.spots["nose"][0])[0] for actor in self._players]
        noses = lens.project(np.array(tips))[:, :2].round().tolist()
        picture = {"face_px": widths, "noses": noses, "size": [lens.width, lens.height]}
        return self.scene.truth() | picture | (self._spoons.truth() if self._spoons else {})
