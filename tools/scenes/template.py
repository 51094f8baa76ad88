"""The clothed upper body that every figure is blended from. It is prepared once and cached."""

import functools
import itertools
import os
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tools.scenes.cache import cache_folder
from tools.scenes.geometry import Array, length, ramp, split_quads, unit, vertex_normals
from tools.scenes.makehuman import MakeHuman
from tools.scenes.people import AGES, ANCESTRIES, FEATURES, SEXES
from tools.scenes.simplify import simplify

VERSION = 4  # Raise it when anything here changes, so that the cached copy is made again.
COARSE_TRIANGLES = 4400  # Drawing time goes with triangles; a 70 px face looks the same at this.

FINGERS = tuple(f"finger{finger}-{joint}" for finger in range(1, 6) for joint in range(1, 4))
ARM = ("upperarm01", "lowerarm01", "lowerarm02", "wrist", *FINGERS)
BONES = ("root", "spine03", "neck02", "head", *(f"{b}.{side}" for side in "LR" for b in ARM))
MARKS = (*BONES, "thumb_end.L", "thumb_end.R", "index_end.L", "index_end.R", "eye.L", "eye.R")
FACE_UNITS = (
    *("jawOpen", "mouthSmile", "mouthPucker", "mouthFunnel", "mouthStretch", "mouthUpperUp"),
    *("mouthLowerDown", "mouthPress", "mouthFrown", "mouthRollLower", "mouthShrugLower"),
    *("eyeBlink", "eyeSquint", "eyeLookDown", "cheekSquint", "browInnerUp", "browDown"),
)


@dataclass(frozen=True)
class Template:
    """N vertices. Shapes have the positions of MARKS appended, so that joints follow a blend."""

    shapes: Array  # (sexes x ages x ancestries, N + marks, 3)
    features: Array  # (FEATURES, N + marks, 3), offsets
    units: Array  # (FACE_UNITS, N, 6), offsets of position and normal
    moving: Array  # (N,), whether any face unit moves the vertex
    weights: Array  # (N, BONES)
    triangles: Array
    coarse_triangles: Array
    face: Array  # (N, 3), the neutral shape's position from between the eyes
    eye_offset: Array  # the neutral shape's left eye, in the same terms
    lips: Array  # (N,), 0 to 1, as are the masks below
    mouth: Array
    nails: Array
    eyelids: Array
    teeth: Array
    hollows: Array
    collar: Array  # (N,), metres below the neckline
    sleeve: Array  # (N,), metres down the arm from the elbow


@functools.cache
def template() -> Template:
    path = cache_folder() / f"body-{VERSION}.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"body-{os.getpid()}.npz")
        np.savez(partial, **vars(_Tailor(MakeHuman()).template()))
        partial.replace(path)
    with np.load(path) as arrays:
        return Template(**arrays)


class _Tailor:
    """Cuts the source mesh at the hips and dresses it."""

    def __init__(self, source: MakeHuman) -> None:
        self.source = source
        weights = source.weights(BONES)
        in_arm = weights[:, 4:].sum(1)
        self.hip = source.joint(source.points, "spine05")[1]
        wanted = (source.points[:, 1] > self.hip) | (in_arm > 0.5)
        body = source.quads("body")
        teeth = np.vstack([source.quads(f"helper-{row}-teeth") for row in ("upper", "lower")])
        quads = np.vstack([body[wanted[body].all(1)], teeth])
        self.kept = np.unique(quads)
        self.triangles = np.searchsorted(self.kept, split_quads(quads))
        self.points, self.weights = source.points[self.kept], weights[self.kept]
        self.in_arm, self.teeth = in_arm[self.kept], np.isin(self.kept, teeth)
        ends = (self.triangles.ravel(), np.roll(self.triangles, 1, 1).ravel())
        edges = sparse.csr_matrix((np.ones(self.triangles.size), ends))
        edges = ((edges + edges.T) > 0).astype(float)
        self.average = sparse.diags(1 / np.asarray(edges.sum(1)).ravel()) @ edges
        self.collar, self.sleeve = self._hems()

    def _hems(self) -> tuple[Array, Array]:
        neck, elbow, wrist = (
            self.source.joint(self.source.points, bone)
            for bone in ("neck01", "lowerarm01.L", "wrist.L")
        )
        folded = np.column_stack([abs(self.points[:, 0]), self.points[:, 1:]])
        x, y, z = (folded - neck).T
        collar = 0.006 - y - 0.5 * z + np.maximum(x - 0.062, 0) * (y < 0.02)
        collar = np.where(self.weights[:, BONES.index("head")] > 0.5, -0.05, collar)
        sleeve = np.where(self.in_arm > 0.3, (folded - elbow) @ unit(wrist - elbow), -0.25)
        return collar, sleeve

    def _marks(self, points: Array) -> Array:
        source = self.source
        groups = [source.joint_vertices(bone) for bone in BONES]
        groups += [source.joint_vertices(f"finger{n}-3.{s}", "tail") for n in "12" for s in "LR"]
        groups += [source.vertices(f"helper-{side}-eye") for side in "lr"]
        return np.array([points[group].mean(0) for group in groups])

    def _dressed(self, whole: Array) -> Array:
        """Swaps the trunk for a loose tube that shows nothing of the body, down past the seat."""
        points, marks = whole[self.kept], self._marks(whole)
        shoulder = marks[MARKS.index("upperarm01.L")]
        cloth = ramp(0, 0.03, self.collar) * ramp(0.1, -0.05, self.sleeve)
        trunk = cloth * ramp(0.5, 0.05, self.in_arm) * ramp(0.04, -0.05, points[:, 1] - shoulder[1])
        front, back = np.percentile(points[trunk > 0.9, 2], [93, 1])
        centre = np.array([0, (front + back) / 2])
        radii = np.array([shoulder[0] * 0.92, (front - back) / 2])
        hem = ramp(self.hip + 0.07, self.hip + 0.02, self.points[:, 1]) * trunk
        freedom = np.outer(0.12 * cloth + 0.88 * trunk, np.ones(3))
        freedom[:, 1] *= 1 - hem
        for _ in range(120):
            points = points + 0.9 * freedom * (self.average @ points - points)
            across = points[:, ::2] - centre
            outwards = ((abs(across / radii) ** 2.3).sum(1, keepdims=True) + 1e-9) ** (-1 / 2.3)
            points[:, ::2] += 0.4 * trunk[:, None] ** 3 * across * (outwards - 1)
        points += vertex_normals(points, self.triangles) * (0.009 * cloth)[:, None]
        points[:, 1] -= 0.8 * hem**2
        points[self.teeth, 1] -= 0.003  # A smile shows the upper teeth, and little of the lower.
        return np.vstack([points, marks])

    def _archetype(self, sex: str, age: str, ancestry: str) -> Array:
        build = self.source.morph(f"macrodetails/universal-{sex}-{age}-averagemuscle-averageweight")
        kind = self.source.morph(f"macrodetails/{ancestry}-{sex}-{age}")
        return self._dressed(self.source.points + build + kind)

    def _feature(self, name: str) -> Array:
        offsets = self.source.morph(name)
        return np.vstack([offsets[self.kept], self._marks(offsets)])

    def _unit(self, name: str, face: Array) -> Array:
        # The nose keeps still, so that a finger placed on it stays exactly there.
        off_nose = ramp(0.017, 0.026, length(face - face[face[:, 2].argmax()]))
        offsets = self.source.face_unit(name)[self.kept] * off_nose[:, None]
        before = vertex_normals(self.points, self.triangles)
        after = vertex_normals(self.points + offsets / 2, self.triangles)
        return np.hstack([offsets, 2 * (after - before)])

    def _hollows(self) -> Array:
        smoothed = self.average @ (self.average @ (self.average @ self.points))
        depth = ((smoothed - self.points) * vertex_normals(self.points, self.triangles)).sum(1)
        return ramp(0, 0.0024, self.average @ depth)

    def _importance(self, face: Array, lips: Array, mouth: Array) -> Array:
        head = self.weights[:, BONES.index("head")]
        front = head * ramp(-0.05, -0.01, face[:, 2]) * (1 - 0.97 * mouth * (1 - lips))
        mouth_parts = 90 * lips + 400 * self.teeth * (face[:, 2] > 0.005)
        neckline = 12 * (abs(self.collar) < 0.02)
        return np.asarray(
            1 + neckline + 2 * head + 22 * front + mouth_parts + 2 * (self.sleeve > 0.2)
        )

    def template(self) -> Template:
        neutral = self._dressed(self.source.points)
        left_eye = neutral[len(self.kept) + MARKS.index("eye.L")]
        face = self.points - left_eye * [0, 1, 1]
        lips, mouth, nails, eyelids = (
            self.source.mask(name)[self.kept]
            for name in ("lips", "inside-mouth", "fingernails", "eyelids")
        )
        kinds = itertools.product(SEXES, AGES, ANCESTRIES)
        units = np.array([self._unit(name, face) for name in FACE_UNITS], "f4")
        importance = self._importance(face, lips, mouth)
        return Template(
            shapes=np.array([self._archetype(*kind) for kind in kinds], "f4"),
            features=np.array([self._feature(name) for name in FEATURES], "f4"),
            units=units,
            moving=abs(units[..., :3]).max((0, 2)) > 0.0001,
            weights=self.weights.astype("f4"),
            triangles=self.triangles,
            coarse_triangles=simplify(
                neutral[: len(self.kept)], self.triangles, importance, COARSE_TRIANGLES
            ),
            face=face,
            eye_offset=left_eye * [1, 0, 0],
            lips=lips,
            mouth=mouth,
            nails=nails,
            eyelids=eyelids,
            teeth=self.teeth,
            hollows=self._hollows(),
            collar=self.collar,
            sleeve=self.sleeve,
        )
