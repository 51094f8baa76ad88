"""A clean clip as a cheap camera, a chat app or a slow-motion export would deliver it."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import av
import cv2
import numpy as np

from referee.video.frame import Frame
from tools.scenes.geometry import Array
from tools.scenes.sensor import Sensor
from tools.training.gesture.clips import EARLY, FACE_WIDTH, SIDE, Clip

_SMALLEST_FACE = 26  # pixels


def retimed(clip: Clip, rng: Random) -> Clip:
    """Now and then frames are smeared into each other, or slowed down with blends in between."""
    share, last = rng.random(), len(clip.times) - 1
    if share < 0.08:
        thrice = (clip.pictures[max(n - 1, EARLY) : n + 2] for n in range(EARLY, last + 1))
        smeared = [np.mean(each, axis=0).round().astype("u1") for each in thrice]
        clip = replace(clip, pictures=clip.pictures[:EARLY] + smeared)
    if not 0.04 < share < 0.16:
        return clip
    slowed = rng.choice((2, 3, 4))
    onsets = np.flatnonzero(np.diff(clip.labels[EARLY:, 0] > 0))
    middle = EARLY + (onsets[0] if len(onsets) else rng.randrange(last - EARLY))
    places = middle + (np.arange(-18, 22) + rng.random()) / slowed
    places = np.concatenate([np.arange(EARLY), places[(places >= EARLY) & (places < last)]])
    times = np.concatenate([clip.times[:EARLY], clip.times[EARLY] + np.arange(40) / 30])
    steps = [(int(place), place % 1) for place in places]

    def between(values: Array) -> Array:
        return np.array([(1 - on) * values[n] + on * values[n + 1] for n, on in steps])

    pictures = list(between(np.array(clip.pictures)).round().astype("u1"))
    faces, spots, labels = map(between, (clip.faces, clip.spots, clip.labels))
    return Clip(times[: len(steps)], pictures, faces, spots, labels, clip.noise)


def record(clip: Clip, rng: Random) -> list[Frame]:
    width = _SMALLEST_FACE * (FACE_WIDTH / _SMALLEST_FACE) ** rng.random() ** 0.6
    side = 2 * round(SIDE * width / FACE_WIDTH / 2)
    grey = np.tile([0.3, 0.59, 0.11], (3, 1))
    exposure = rng.uniform(0.7, 1.2) if rng.random() < 0.9 else rng.uniform(0.5, 1.7)
    tint = np.exp([rng.gauss(0, 0.06) for _ in "rgb"]) * exposure
    colours = tint[:, None] * (grey + rng.uniform(0.6, 1.3) * (np.eye(3) - grey))
    tones = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.85, 1.15)).round().astype("u1")
    shrink = rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR))
    small = [cv2.resize(each, (side, side), interpolation=shrink) for each in clip.pictures]
    small = [cv2.LUT(cv2.transform(each, colours), tones) for each in small]
    if rng.random() < 0.07:
        small = _flickering(small, rng)
    softness, seed = rng.choice((0, 0.5, 0.7)), rng.randrange(10**9)
    sensor = Sensor(small[0], clip.noise * rng.uniform(0.3, 1.1), softness, seed)
    planes = [sensor.capture(cv2.cvtColor(each, cv2.COLOR_RGB2RGBA), 0) for each in small]
    frames = []
    for time, packed in zip(clip.times, _compressed(planes, side, rng), strict=True):
        u, v = packed[side:].reshape(2, side // 2, side // 2)
        frames.append(Frame(float(time), packed[:side], u, v))
    return frames


def _flickering(pictures: list[Array], rng: Random) -> list[Array]:
    """A mains lamp rolls bands down the picture."""
    rows = np.linspace(0, rng.uniform(2, 20), len(pictures[0]))[:, None, None]
    depth, roll = rng.uniform(0.05, 0.3), rng.uniform(-3, 3)
    return [
        (each * (1 + depth * np.sin(rows + roll * n))).clip(0, 255).astype("u1")
        for n, each in enumerate(pictures)
    ]


def _compressed(planes: list[Array], side: int, rng: Random) -> list[Array]:
    name = rng.choice(("libx264",) * 7 + ("mpeg2video",))
    encoder = av.CodecContext.create(name, "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt = side, side, "yuv420p"
    encoder.time_base, encoder.framerate, encoder.thread_count = Fraction(1, 30), Fraction(30), 1
    if name == "libx264":
        preset = rng.choice(("ultrafast", "ultrafast", "veryfast"))
        coarseness = rng.randint(17, 29) if rng.random() < 0.8 else rng.randint(30, 36)
        encoder.options = {"preset": preset, "qp": str(coarseness)}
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
