"""Tiny videos in which every picture shows which way is up, and its own number."""

import io
import struct
from fractions import Fraction

import av
import cv2
import numpy as np
from PIL import Image

from referee.video.file import VideoFile

SIZE = (128, 64)
SKIN, GREEN = (200, 140, 120), (40, 160, 60)
X264 = {"preset": "veryfast", "crf": "16", "g": "10", "sc_threshold": "0"}


def picture(number, size=SIZE):
    """Skin at the top left, green at the top right, and below them the number in binary."""
    rgb = np.zeros((64, 128, 3), np.uint8)
    rgb[:32, :64], rgb[:32, 64:] = SKIN, GREEN
    for bit in range(8):
        rgb[32:, bit * 16 : bit * 16 + 16] = 240 if number >> bit & 1 else 16
    return cv2.resize(rgb, size, interpolation=cv2.INTER_NEAREST)


def number_in(frame):
    bits = cv2.resize(np.array(frame.y), SIZE)[48, 8::16] > 128
    return int(bits @ (1 << np.arange(8)))


def looks_right(frame, tolerance=8):
    """Upright, unmirrored, and with the right colours, blacks and whites."""
    spots = np.s_[16::32, 8::16]
    seen = cv2.resize(frame.rgb(), SIZE)[spots].astype(int)
    return np.abs(seen - picture(number_in(frame))[spots]).max() <= tolerance


def jpeg(number, size=SIZE):
    data = io.BytesIO()
    Image.fromarray(picture(number, size)).save(data, "JPEG", quality=90, subsampling="4:2:2")
    return data.getvalue()


def write_clip(
    path,
    numbers=range(20),
    codec="libx264",
    options=None,
    draw=picture,
    container=None,
    muxer=None,
    sound=0,
    noise=None,
    **settings,
):
    """Picture n is shown at n/30 s. `settings` are set on the encoder."""
    options = options if options is not None else X264 if codec == "libx264" else {}
    with av.open(str(path), "w", container, container_options=muxer or {}) as output:
        stream = output.add_stream(codec, rate=30, options=options)
        stream.height, stream.width = draw(0).shape[:2]
        stream.bit_rate = 0 if "crf" in options else 2_000_000
        for name, value in {"pix_fmt": "yuv420p", "thread_count": 1, **settings}.items():
            setattr(stream.codec_context, name, value)
        audio = output.add_stream("aac", rate=8000, layout="mono") if sound else None
        for number in numbers:
            image = av.VideoFrame.from_ndarray(np.ascontiguousarray(draw(number)), "rgb24")
            if settings.get("color_range") == 2:
                image = image.reformat(format="yuvj420p")
                image = av.VideoFrame.from_ndarray(image.to_ndarray(), "yuv420p")
            image.pts, image.time_base = number, Fraction(1, 30)
            output.mux(stream.encode(image))
        output.mux(stream.encode(None))
        if audio:
            add_sound(output, audio, sound, noise)
    return path


def add_sound(output, stream, seconds, noise=None):
    """Silence, or noise from that seed."""
    samples = np.random.default_rng(noise).normal(0, 0.1 * bool(noise), (1, 8000 * seconds))
    sound = av.AudioFrame.from_ndarray(samples.astype(np.float32), "fltp", "mono")
    sound.sample_rate, sound.pts = 8000, 0
    output.mux([*stream.encode(sound), *stream.encode(None)])


def tag_matrix(path, a, b, c, d):
    """Sets an MP4's display matrix, which shows the pixel (x, y) at (ax + cy, bx + dy)."""
    data = bytearray(path.read_bytes())
    matrix = [value << 16 for value in (a, b, 0, c, d, 0, 0, 0)]
    struct.pack_into(">9i", data, data.rindex(b"tkhd") + 44, *matrix, 1 << 30)
    path.write_bytes(data)


def read(path):
    with VideoFile(path) as video:
        return list(video), video.warnings
