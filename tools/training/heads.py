"""Upright cut-outs of heads with their landmarks, from the photos that we may train on."""

import csv
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from referee.video.frame import Frame, Image
from referee.video.photo import read_photo
from referee.vision.arrays import Floats
from referee.vision.face import Face, Mark
from referee.vision.models import models
from referee.vision.region import Region, transform
from referee.vision.search import faces_in_photo
from tools.scenes.cache import cached

PIXELS = 144
FACE_WIDTH = 72  # pixels of the cut-out, which is centred on the tip of the nose


@dataclass(frozen=True)
class Head:
    rgb: Image  # (PIXELS, PIXELS, 3)
    face: Face  # in the cut-out's pixels


@dataclass(frozen=True)
class Photo:
    file: str
    label: str  # the manifest's
    head: Head


def licensed_photos(folder: Path) -> list[Photo]:
    """The portraits whose row in the folder's manifest.csv allows training."""

    def find_all() -> list[Photo]:
        with (folder / "manifest.csv").open(encoding="utf-8") as manifest:
            return [
                Photo(row["file"], row["label"], head)
                for row in csv.DictReader(manifest)
                if row["licence"].startswith("CC-BY") and row["note"].startswith("TRAIN OK")
                if (head := _find_head(read_photo(folder / row["file"])))
            ]

    return cached(f"photos/{folder.resolve().name}", find_all)


def _find_head(frame: Frame) -> Head | None:
    faces = faces_in_photo(models().faces, frame)
    return _cut_head(frame, max(faces, key=lambda face: face.width)) if faces else None


def _cut_head(frame: Frame, face: Face) -> Head:
    region = Region.at(face[Mark.NOSE_TIP], face.width * PIXELS / FACE_WIDTH, face.roll)
    matrix = region.matrix(PIXELS)
    flat = transform(cv2.invertAffineTransform(matrix), face.points[:, :2])
    depth = face.points[:, 2] * FACE_WIDTH / face.width
    return Head(
        frame.cut(matrix, (PIXELS, PIXELS)), Face(np.column_stack([flat, depth]), face.presence)
    )


def turned(head: Head, rng: Generator, most: float = 0.5) -> Head:
    """A frontal head as if it had turned and nodded: nearer parts slide further.

    `most` is the tangent of the furthest turn.
    """
    points = head.face.points
    nearness = points[Mark.NOSE_TIP, 2] - points[:, 2]  # 0 at the nose, negative behind it
    columns, rows = np.clip(points[:, :2], 0, PIXELS - 1).astype(int).T
    total, count = np.zeros((2, PIXELS, PIXELS), np.float32)
    total[rows, columns], count[rows, columns] = nearness, 1
    faint = 1e-4  # away from any landmark, the picture is as far back as the ears
    relief = (cv2.GaussianBlur(total, (0, 0), 2.5) + faint * nearness.min()) / (
        cv2.GaussianBlur(count, (0, 0), 2.5) + faint
    )
    slope = np.array([rng.uniform(-most, most), rng.uniform(-0.25, 0.4)], np.float32)
    grid = np.dstack(np.meshgrid(*[np.arange(PIXELS, dtype=np.float32)] * 2))
    source = grid
    for _ in range(8):  # find, for each new pixel, the old one that slides onto it
        moved = cv2.remap(
            relief, source[..., 0], source[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        source = (source + grid - moved[..., None] * slope) / 2
    rgb = cv2.remap(
        _side_lit(head.rgb, relief, rng),
        source[..., 0],
        source[..., 1],
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REFLECT,
    )
    shifted = points + np.column_stack([nearness[:, None] * slope, np.zeros(len(points))])
    return Head(rgb, Face(shifted, head.face.presence))


def _side_lit(rgb: Image, relief: Floats, rng: Generator) -> Image:
    """Studio light is flat. A lamp at home shades one side of the nose and the lip below it."""
    down, across = np.gradient(cv2.GaussianBlur(relief, (0, 0), 1))
    slope = np.tanh(across * rng.normal(0, 0.5) + down * rng.normal(0.3, 0.4))
    return np.asarray(np.clip(rgb * np.exp(0.5 * slope)[..., None], 0, 255), np.uint8)
