"""A clean clip as a webcam would film it, cut by the product's own tracker and trail."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import av
import cv2
import numpy as np

from referee.signals.protocol import LOOK_EVERY
from referee.signals.tongue.trail import MouthTrail
from referee.video.frame import Frame
from referee.vision.faces import FAINT
from referee.vision.models import models
from referee.vision.region import Region
from referee.vision.tracks import Track
from tools.scenes.geometry import Array
from tools.scenes.sensor import Sensor
from tools.tongue_motion.clip import EARLY, FACE_WIDTH, GLIMPSE_FRAMES, SIDE, Clip

_FACE_WIDTHS = (28, FACE_WIDTH)
_SHORTEST = 10  # frames after the early ones


@dataclass(frozen=True)
class Take:
    times: Array
    crops: Array  # (frames, PIXELS, PIXELS, 3), beginning with the EARLY ones
    tongue: Array


def film(clip: Clip, rng: Random) -> Take | None:
    """None if the face is not found, for then the product would not look either."""
    least, most = _FACE_WIDTHS
    side = 2 * round(SIDE * least * (most / least) ** rng.random() ** 1.3 / FACE_WIDTH / 2)
    frames, scale = _record(clip, side, rng), side / SIDE
    crops: list[Array] = []
    starts = range(0, EARLY + 1, GLIMPSE_FRAMES)
    for start, end in zip(starts, [*starts[1:], len(frames)], strict=True):
        region = Region.at(clip.faces[start] * scale, 1.95 * FACE_WIDTH * scale)
        crops += _trail(frames[start:end], region)
        if len(crops) < min(end, EARLY + _SHORTEST):
            return None
    count = len(crops)
    return Take(clip.times[:count], np.stack(crops), clip.tongue[:count].astype("f4"))


def _trail(frames: Sequence[Frame], region: Region) -> list[Array]:
    """It ends where the face is last seen."""
    first = models().faces.fit(frames[0], region, FAINT)
    if first is None:
        return []
    track, trail = Track(frames[0], first), MouthTrail()
    track.is_seated = True
    cuts, looked_at = trail.extend(frames[:1], first), frames[0].time
    for count, frame in enumerate(frames, 1):
        if frame.time - looked_at > 0.85 * LOOK_EVERY or count == len(frames):
            looked_at = frame.time
            if face := track.follow(models().faces, frame, []):
                cuts += trail.extend(frames[:count], face)
    return [cut.rgb for cut in cuts]


def _record(clip: Clip, side: int, rng: Random) -> list[Frame]:
    grey = np.tile([0.3, 0.59, 0.11], (3, 1))
    tint = np.exp([rng.gauss(0, 0.05) for _ in "rgb"]) * rng.uniform(0.7, 1.2)
    colours = tint[:, None] * (grey + rng.uniform(0.6, 1.3) * (np.eye(3) - grey))
    tones = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.85, 1.15)).round().astype("u1")
    shrink = rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR))
    small = [cv2.resize(each, (side, side), interpolation=shrink) for each in clip.pictures]
    small = [cv2.LUT(cv2.transform(each, colours), tones) for each in small]
    softness, seed = rng.choice((0, 0.5, 0.7)), rng.randrange(10**9)
    sensor = Sensor(small[0], clip.noise * rng.uniform(0.5, 1.3), softness, seed)
    planes = [sensor.capture(cv2.cvtColor(each, cv2.COLOR_RGB2RGBA), 0) for each in small]
    frames = []
    for time, packed in zip(clip.times, _compressed(planes, side, rng), strict=True):
        u, v = packed[side:].reshape(2, side // 2, side // 2)
        frames.append(Frame(float(time), packed[:side], u, v))
    return frames


def _compressed(planes: list[Array], side: int, rng: Random) -> list[Array]:
    name = rng.choice(("libx264",) * 7 + ("mpeg2video",))
    encoder = av.CodecContext.create(name, "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt = side, side, "yuv420p"
    encoder.time_base, encoder.framerate, encoder.thread_count = Fraction(1, 30), Fraction(30), 1
    if name == "libx264":
        preset = rng.choice(("ultrafast", "ultrafast", "veryfast"))
        encoder.options = {"preset": preset, "qp": str(rng.randint(17, 31))}
    else:
        encoder.qmin = encoder.qmax = rng.randint(2, 7)
    decoder = av.CodecContext.create("h264" if name == "libx264" else name, "r")
    assert isinstance(decoder, av.VideoCodecContext)
    decoder.thread_count = 1
    packets = []
    for number, each in enumerate(planes):
        picture = av.VideoFrame.from_ndarray(each, format="yuv420p")
        picture.pts = number
        packets += encoder.encode(picture)
    packets += encoder.encode()
    return [
        picture.to_ndarray() for packet in (*packets, None) for picture in decoder.decode(packet)
    ]
