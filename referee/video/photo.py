"""A photo as a single frame."""

import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from referee.base.errors import RefereeError
from referee.base.files import open_input
from referee.base.names import printable
from referee.video.frame import Frame
from referee.video.limits import check_size, working_size

LARGEST_PHOTO = (12_800, 9_600)  # takes a phone's 108 megapixels

_HEIC = rb".{4}ftyp(heic|heix|mif1)"
_PHOTO = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftypavif|" + _HEIC, re.DOTALL
)
HEAD = 4_000_000  # bytes by which a file is told
_NEXT_JPEG, _MOST_JPEGS = b"\xff\xd9\xff\xd8\xff", 5
_BACKDROP = (128, 128, 128, 255)  # behind transparent parts: unlike any skin or hair


def is_photo(path: Path) -> bool:
    """By content, as names lie. A file that cannot be read is no photo."""
    try:
        with open_input(path, "photo") as file:
            return looks_like_photo(file.read(HEAD))
    except RefereeError:
        return False


def looks_like_photo(head: bytes) -> bool:
    """Many JPEGs in a row are a video. A phone's photo has a few, for its depth and its HDR."""
    return _PHOTO.match(head) is not None and head.count(_NEXT_JPEG) < _MOST_JPEGS


def read_photo(path: Path) -> Frame:
    """The photo upright, at time 0, and no larger than a frame of video."""
    name = printable(path)
    with open_input(path, "photo") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow's remarks on odd EXIF data and large sizes
        head = file.read(64)
        try:
            return _upright(file, name)
        except (OSError, ValueError, SyntaxError, EOFError):
            if re.match(_HEIC, head, re.DOTALL):
                fault = "is a HEIC photo, which we cannot read. Export it as JPEG."
            else:
                fault = "is not a photo, or is damaged. Use a JPEG, PNG or WebP picture."
            raise RefereeError(f"{name} {fault}") from None


def _upright(file: BinaryIO, name: str) -> Frame:
    # Imported here to keep it off the start-up of a replay. OpenCV's readers print warnings.
    from PIL import Image as Pillow
    from PIL import ImageOps

    try:
        photo = Pillow.open(file)
    except Pillow.DecompressionBombError:
        limit = "x".join(map(str, LARGEST_PHOTO))
        raise RefereeError(f"{name} is too large: the limit is {limit}. Shrink it.") from None
    check_size(name, photo.width, photo.height, LARGEST_PHOTO)
    longest = max(photo.size)
    photo.draft("RGB", working_size(*photo.size))  # a large JPEG decodes straight to a smaller size
    photo = ImageOps.exif_transpose(photo)
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        photo = Pillow.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        backdrop = Pillow.new("RGBA", photo.size, _BACKDROP)
        photo = Pillow.alpha_composite(backdrop, photo.convert("RGBA"))
    photo = photo.convert("RGB")
    size = working_size(*photo.size)
    if size[0] < photo.width - 1:
        photo = photo.resize(size, Pillow.Resampling.HAMMING)
    return replace(Frame.from_rgb(0.0, np.asarray(photo)), shrunk=longest / max(photo.size))
