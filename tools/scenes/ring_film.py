"""Films one round from several cameras, each with its own start, rate, colours and sound."""

from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import av
import numpy as np

from referee.base.files import camera_files
from tools.scenes.figure import BONE, Figure
from tools.scenes.geometry import TABLE_HEIGHT, Array, carry, vector
from tools.scenes.hand_motion import Surroundings
from tools.scenes.lighting import Light, random_light
from tools.scenes.motion import animate
from tools.scenes.painter import Painter, hand_centres
from tools.scenes.ring_stage import HEIGHT, WIDTH, Standpoint, set_ring
from tools.scenes.room import paint_room
from tools.scenes.script import Scene
from tools.scenes.sensor import Sensor, smear
from tools.scenes.sound import RATE, as_heard, table_talk

OPENING = (2.6, 4.0)  # seconds by which a camera starts before the script does
LIGHTS_OUT = (-2.2, -1.7)  # by the script's clock
_HAND_RADIUS, _NEAREST = 0.11, 0.4  # metres


@dataclass(frozen=True)
class _Camera:
    view: Standpoint
    times: Array  # by the script's clock
    fps: int
    light: Light


class RingFilm:
    def __init__(self, scene: Scene) -> None:
        self.scene, recipe = scene, scene.recipe
        self._rng = rng = Random(f"ring {recipe.pool} {recipe.seed}")
        self._figures = [Figure(part.look, recipe.showpiece) for part in scene.parts]
        self._in_chair = self._seating()
        light = random_light(recipe.light, rng)
        self._cameras = [
            self._camera(view, light) for view in set_ring(recipe.players, recipe.cameras, rng)
        ]
        self.times = np.unique(np.concatenate([camera.times for camera in self._cameras]))
        beside = {side: vector(x, TABLE_HEIGHT + 0.3, 0.2) for side, x in (("R", -0.6), ("L", 0.6))}
        around = Surroundings(vector(0, 1.1, 1.5), beside)
        self._motions = [
            animate(figure, part, self.times, around)
            for figure, part in zip(self._figures, scene.parts, strict=True)
        ]

    def _seating(self) -> list[int]:
        """The part in each chair. The last two sit opposite, where no camera sees both."""
        onsets = self.scene.races[0].onsets
        *others, before, last = sorted(range(len(onsets)), key=lambda part: onsets[part + 1])
        self._rng.shuffle(others)
        across = len(onsets) // 2 - 1
        return [last, *others[:across], before, *others[across:]]

    def _camera(self, view: Standpoint, light: Light) -> _Camera:
        rng = self._rng
        start, fps = -rng.uniform(*OPENING), rng.choice((self.scene.recipe.fps,) * 2 + (24,))
        times = start + np.arange(round((self.scene.seconds + 0.3 - start) * fps)) / fps
        cast = np.exp([rng.gauss(0, 0.1) for _ in "rgb"]) * rng.uniform(0.75, 1.25)
        tinted = {name: getattr(light, name) * cast for name in ("key", "fill", "rim")}
        return _Camera(view, times, fps, replace(light, wall=light.wall * cast**0.45, **tinted))

    def save(self, first: Path) -> None:
        recipe, paths = self.scene.recipe, camera_files(first, len(self._cameras))
        talk = table_talk(-OPENING[1] - 1, self.scene.seconds + 2, self._rng)
        preset = "medium" if recipe.showpiece else "ultrafast"
        options = {"preset": preset, "crf": str(recipe.crf or 22), "threads": "1"}
        for camera, path in zip(self._cameras, paths, strict=True):
            with av.open(str(path), "w", format="mp4", options={"movflags": "faststart"}) as video:
                stream = video.add_stream("libx264", rate=camera.fps, options=options)
                assert isinstance(stream, av.VideoStream)
                stream.width, stream.height, stream.pix_fmt = WIDTH, HEIGHT, "yuv420p"
                if recipe.tie == "sound":
                    since = camera.times[0] + OPENING[1] + 1
                    _add_sound(video, as_heard(talk, since, np.ptp(camera.times), self._rng))
                self._shoot(camera, video, stream)

    def _shoot(
        self, camera: _Camera, video: av.container.OutputContainer, stream: av.VideoStream
    ) -> None:
        stage, light, recipe = camera.view.stage, camera.light, self.scene.recipe
        room, lens = paint_room(stage, light, self._rng, None), stage.lens
        sensor = Sensor(room, light.noise, self._rng.choice((0, 0.5, 0.7)), recipe.seed)
        frames = np.searchsorted(self.times, camera.times)
        cast = [
            (self._figures[part], self._motions[part], stage.places[chair])
            for chair in camera.view.drawn
            for part in [self._in_chair[chair]]
        ]
        centres = [carry(at, hand_centres(one, own.bones[frames])) for one, own, at in cast]
        hands = lens.project(np.concatenate(centres, 1))
        travel = np.gradient(hands[..., :2], camera.times, axis=0) * light.shutter
        painter = Painter(lens, light, room, (0, HEIGHT), stage.table, 2 if recipe.showpiece else 1)
        try:
            for n, (index, time) in enumerate(zip(frames, camera.times, strict=True)):
                picture = painter.draw([(one, own.pose(index), at) for one, own, at in cast])
                for hand, moved in zip(hands[n], travel[n], strict=True):
                    if hand[2] > _NEAREST and 0 < hand[0] < WIDTH:
                        smear(picture, hand[:2], _HAND_RADIUS * lens.focal / hand[2], moved)
                if recipe.tie == "lights" and LIGHTS_OUT[0] < time < LIGHTS_OUT[1]:
                    picture //= 3
                planes = sensor.capture(picture, 0)
                video.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
            video.mux(stream.encode())
        finally:
            painter.close()

    def truth(self) -> dict[str, Any]:
        """Its times are the script's. `faces` has each seat's nose, wherever it is in a picture."""
        faces: list[list[dict[str, float]]] = [[] for _ in self._figures]
        for number, camera in enumerate(self._cameras, 1):
            stage = camera.view.stage
            for chair in camera.view.drawn:
                part = self._in_chair[chair]
                figure, heads = self._figures[part], self._motions[part].bones[:, BONE["head"]]
                noses = carry(stage.places[chair] @ heads, figure.spots["nose"][0])
                x, y, depth = np.median(stage.lens.project(noses), axis=0).tolist()
                width = round(figure.face_width * stage.lens.focal / depth)
                if depth > _NEAREST and -width < x < WIDTH + width:
                    faces[part].append(
                        {"camera": number, "x": round(x), "y": round(y), "width": width}
                    )
        starts = [round(float(camera.times[0]), 4) for camera in self._cameras]
        return self.scene.truth() | {"tie": self.scene.recipe.tie, "starts": starts, "faces": faces}


def _add_sound(video: av.container.OutputContainer, samples: Array) -> None:
    stream = video.add_stream("aac", rate=RATE, layout="mono")
    assert isinstance(stream, av.AudioStream)
    stream.bit_rate = 32_000
    sound = av.AudioFrame.from_ndarray(samples[None].astype("f4"), "fltp", "mono")
    sound.sample_rate, sound.pts = RATE, 0
    video.mux(stream.encode(sound))
    video.mux(stream.encode(None))
