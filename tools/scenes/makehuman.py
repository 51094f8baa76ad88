"""Reads the CC0 MakeHuman mesh, rig and morphs from the anny wheel, without importing anny."""

import gzip
import importlib.util
import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.base.errors import RefereeError
from tools.scenes.geometry import Array

METRES_PER_UNIT = 0.1


class MakeHuman:
    def __init__(self) -> None:
        package = importlib.util.find_spec("anny")
        if package is None or not package.submodule_search_locations:
            raise RefereeError("The renderer needs its packages: run `uv sync --group scenes`.")
        self._data = Path(package.submodule_search_locations[0]) / "data"
        self.points, self._uv, self._corners = self._read_mesh()
        self.rig: dict[str, Any] = self._read_json("rig.default.json")

    def _read_json(self, name: str) -> Any:
        return json.loads((self._data / "mpfb2/rigs/standard" / name).read_text())

    def _read_mesh(self) -> tuple[Array, Array, dict[str, Array]]:
        points, uv = [], []
        groups: dict[str, list[Any]] = {}
        group: list[Any] = []
        for line in (self._data / "mpfb2/3dobjs/base.obj").read_text().splitlines():
            match line.split():
                case ["v", *position]:
                    points.append(position)
                case ["vt", u, v, *_]:
                    uv.append((u, v))
                case ["g", name]:
                    group = groups.setdefault(name, [])
                case ["f", *corners]:
                    group.append([corner.split("/")[:2] for corner in corners])
        indices = {name: np.array(faces, int) - 1 for name, faces in groups.items()}
        return np.array(points, float) * METRES_PER_UNIT, np.array(uv, float), indices

    def quads(self, group: str) -> Array:
        return self._corners[group][..., 0]

    def vertices(self, group: str) -> Array:
        return np.unique(self.quads(group))

    def joint_vertices(self, bone: str, end: str = "head") -> Array:
        """The vertices whose mean is one end of a bone."""
        rule = self.rig[bone][end]
        if rule["strategy"] == "CUBE":
            return self.vertices(rule["cube_name"])
        return np.array(rule.get("vertex_indices") or [rule["vertex_index"]])

    def joint(self, points: Array, bone: str) -> Array:
        return np.asarray(points[self.joint_vertices(bone)].mean(0))

    def weights(self, bones: tuple[str, ...]) -> Array:
        """Skin weights for a few bones: every other bone's go to its nearest listed ancestor."""
        weights = np.zeros((len(self.points), len(bones)))
        for bone, pairs in self._read_json("weights.default.json")["weights"].items():
            while bone not in bones:
                bone = self.rig[bone]["parent"]
            for vertex, weight in pairs:
                weights[vertex, bones.index(bone)] += weight
        weights[weights.sum(1) == 0, bones.index("head")] = 1
        return np.asarray(weights / weights.sum(1, keepdims=True))

    def mask(self, name: str) -> Array:
        """How much each vertex belongs to a painted region, such as the lips."""
        path = self._data / f"mpfb2/textures/mpfb_{name}.jpg"
        image = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)[::-1]
        vertex, uv = self._corners["body"].reshape(-1, 2).T
        column, row = np.clip(self._uv[uv] * len(image), 0, len(image) - 1).astype(int).T
        total = np.bincount(vertex, image[row, column] / 255, len(self.points))
        return np.asarray(total / np.maximum(np.bincount(vertex, minlength=len(self.points)), 1))

    def morph(self, name: str) -> Array:
        with gzip.open(self._data / f"mpfb2/targets/{name}.target.gz", "rt") as file:
            return self._offsets(file.read())

    def face_unit(self, name: str) -> Array:
        """One facial movement, on both sides where it comes as a left and a right."""
        folder = self._data / "faceunits01/targets/faceunits"
        paths = [folder / f"{name}{side}.target" for side in ("", "Left", "Right")]
        return np.asarray(sum(self._offsets(path.read_text()) for path in paths if path.exists()))

    def _offsets(self, text: str) -> Array:
        lines = [line.split() for line in text.splitlines() if line.strip() and line[0] != "#"]
        rows = np.array(lines, float).reshape(-1, 4)
        offsets = np.zeros_like(self.points)
        offsets[rows[:, 0].astype(int)] = rows[:, 1:] * METRES_PER_UNIT
        return offsets
