"""A clean clip as a webcam would film it, cut by the product's own tracker and cropping."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import av
import cv2
import numpy as np
from numpy.random import Generator

from referee.games.gesture.steady_crops import Framing, SteadyCrops
from referee.games.protocols import LOOK_EVERY
from referee.people.sighting import TrackId
from referee.people.track import Track
from referee.video.frame import Frame
from referee.vision.face import FAINT
from referee.vision.following import FaceFollower
from referee.vision.models import models
from referee.vision.region import Region
from tools.scenes.cache import cache_folder
from tools.scenes.geometry import Array
from tools.scenes.sensor import Sensor
from tools.training.clips import FACE_WIDTH, SIDE, Clip

BATCH = 100  # clips
_FACE_WIDTHS = (28, FACE_WIDTH)


@dataclass(frozen=True)
class Take:
    times: Array
    crops: Array  # (frames, pixels, pixels, 3)
    labels: Array


def cached_takes(name: str, batch: int, make: Callable[[int], list[Take | None]]) -> list[Take]:
    """The takes of one batch of seeds."""
    path = cache_folder() / "takes" / name / f"{batch}.pickle"
    if not path.exists():
        seeds = range(batch * BATCH, (batch + 1) * BATCH)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_bytes(pickle.dumps([take for seed in seeds for take in make(seed) if take]))
        draft.replace(path)
    cached: list[Take] = pickle.loads(path.read_bytes())
    return cached


def varied(crops: Array, rng: Generator) -> Array:
    """The same small change to every crop, so that no take is seen twice alike."""
    pixels = crops.shape[1]
    middle = (pixels - 1) / 2
    turn, zoom = rng.normal(0, 3), rng.uniform(0.96, 1.12)
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), turn, zoom)
    matrix[:, 2] += rng.normal(0, 0.7, 2)
    if rng.random() < 0.5:
        matrix[0] = [0, 0, pixels - 1] - matrix[0]
    if rng.random() < 0.35:
        return crops[:, :, :: rng.choice((1, -1))]
    stacked = crops.transpose(1, 2, 0, 3).reshape(pixels, pixels, -1)
    moved = cv2.warpAffine(stacked, matrix, (pixels, pixels), borderMode=cv2.BORDER_REPLICATE)
    colours = np.diag(np.exp(rng.normal(0, 0.05, 3))) + rng.normal(0, 0.03, (3, 3))
    coloured = cv2.transform(moved.reshape(pixels * pixels, -1, 3), colours)
    return coloured.reshape(pixels, pixels, -1, 3).transpose(2, 0, 1, 3)


def follow(frames: Sequence[Frame], middle: Array, framing: Framing) -> list[Array]:
    """Crops until the face is last seen. `middle` is its place in the clean clip at first."""
    scale = frames[0].width / SIDE
    region = Region.at(middle * scale, 1.95 * FACE_WIDTH * scale)
    first = models().faces.fit(frames[0], region, FAINT)
    if first is None:
        return []
    follower, steady = FaceFollower(frames[0], first), SteadyCrops(framing)
    track = Track(TrackId(1, 1), frames[0], follower.first)
    cuts, looked_at = steady.extend(frames[:1], first), frames[0].time
    for count, frame in enumerate(frames, 1):
        if frame.time - looked_at > 0.85 * LOOK_EVERY or count == len(frames):
            looked_at = frame.time
            track.update(frame.time, follower.follow(frame, track.wanted([])))
            if track.last_seen == frame.time:
                cuts += steady.extend(frames[:count], track.face)
    return [cut.rgb for cut in cuts]


def record(clip: Clip, rng: Random) -> list[Frame]:
    least, most = _FACE_WIDTHS
    side = 2 * round(SIDE * least * (most / least) ** rng.random() ** 1.3 / FACE_WIDTH / 2)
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
