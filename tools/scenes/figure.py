"""One person's mesh: built from a Look, then bent by bones, an expression and a tongue."""

import functools
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from tools.scenes import accessories, complexion
from tools.scenes.accessories import FAN, PROPS, Piece
from tools.scenes.geometry import TABLE_HEIGHT, Array, length, ramp, vector, vertex_normals
from tools.scenes.people import Colour, Look
from tools.scenes.template import BONES, FACE_UNITS, MARKS, template
from tools.scenes.tongue import Tongue, TongueShape

ALL_BONES = (*BONES, *PROPS)
BONE = {name: index for index, name in enumerate(ALL_BONES)}

_ADULT_ARM = 0.5
_HAIR_DEPTH = {"bald": 0, "short": 0.011, "full": 0.026, "bun": 0.009, "bob": 0.012, "long": 0.012}
# Places on the neutral face, as X and Y from between the eyes, for a right hand to touch.
_SPOTS = {
    "nose side": (-0.011, -0.029),
    "bridge": (0, -0.02),
    "lips": (0, -0.068),
    "chin": (0, -0.104),
    "cheek": (-0.052, -0.045),
    "brow": (-0.025, 0.035),
    "eye": (-0.04, -0.012),
}


@dataclass(frozen=True)
class Pose:
    bones: Array  # (ALL_BONES, 4, 4), from the rest pose to the person's own frame
    face: Array  # (FACE_UNITS,)
    tongue_out: float
    tongue_shape: TongueShape


class Figure:
    """Sits at the origin. A fine figure has three times the triangles, for close views."""

    def __init__(self, look: Look, fine: bool = False, card_back: Colour = (170, 40, 48)) -> None:
        self.look = look
        body = template()
        shape = _blend(look)
        points, marks = shape[: len(body.face)], shape[len(body.face) :]
        self.marks: dict[str, Array] = dict(zip(MARKS, marks, strict=True))
        shoulder, elbow, wrist = (
            self.marks[f"{b}.L"] for b in ("upperarm01", "lowerarm01", "wrist")
        )
        self.size = float(length(elbow - shoulder) + length(wrist - elbow)) / _ADULT_ARM
        normals = vertex_normals(points, body.triangles)
        self._survey(points, normals)
        scalp = complexion.hairline(look)
        thickness = _HAIR_DEPTH[look.hairstyle] * ramp(-0.003, 0.03, scalp)
        points = points + normals * thickness[:, None]
        triangles = body.triangles if fine else body.coarse_triangles
        self._tongue = Tongue(look, fine)
        self._assemble(np.hstack([points, normals]), triangles, self._pieces(points, card_back))

    def _survey(self, points: Array, normals: Array) -> None:
        """Finds the places that gestures aim at, and the skin that hands must stay out of."""
        body = template()
        x, y, z = body.face.T
        off_eyes = length(np.column_stack([abs(x), y, z]) - body.eye_offset) > 0.019
        outer = (y > -0.16) & (body.mouth < 0.1) & off_eyes & ~body.teeth
        self._skin, self._skin_normals = cKDTree(points[outer]), normals[outer]
        self.spots: dict[str, tuple[Array, Array]] = {}
        front = np.flatnonzero(outer & (z > -0.03) & (normals[:, 2] > 0.1))
        for name, place in _SPOTS.items():
            nearest = front[length(body.face[front, :2] - place).argmin()]
            self.spots[name] = points[nearest], normals[nearest]
        tip = front[(z[front] - abs(x[front])).argmax()]
        self.spots["nose"] = points[tip], vector(0, 0, 1)
        self.face_width = float(np.ptp(points[(abs(y + 0.012) < 0.01) & (z > -0.052), 0]))
        jaw_drop = body.units[FACE_UNITS.index("jawOpen"), :, 1]
        midline = np.flatnonzero((abs(x) < 1e-4) & (body.lips > 0.5))
        lower = midline[jaw_drop[midline] < jaw_drop[midline].min() / 2]
        self._lip, self._lip_units = points[lower], body.units[:, lower, :3].transpose(1, 2, 0)
        self.hands = {}
        for side in "LR":
            first = BONE[f"wrist.{side}"]
            weights = body.weights[:, first : first + 16]
            sample = np.flatnonzero(weights.sum(1) > 0.99)[::5]
            self.hands[side] = points[sample], weights[sample]

    def _pieces(self, points: Array, card_back: Colour) -> list[Piece]:
        look, face = self.look, template().face
        crown = points[face[:, 1] > 0.025]
        low, high = crown.min(0), crown.max(0)
        skull = vector(0, self.marks["eye.L"][1] + 0.015, (low[2] + high[2]) / 2)
        pieces = accessories.hair(look, skull, high - skull - 0.01)
        radius = float(self.marks["eye.L"][0] / template().eye_offset[0]) ** 0.5 * 0.0148
        pieces += [accessories.eye(e, self.marks[e], radius, look.iris) for e in ("eye.L", "eye.R")]
        if look.glasses:
            pieces += accessories.glasses(self.marks["eye.L"], self.face_width / 2, look.glasses)
        for bone in (*FAN, "passed card"):
            pieces += accessories.card(bone, card_back)
        return [*pieces, accessories.cup(look.shirt[::-1]), *accessories.magazine(card_back)]

    def _assemble(self, skin: Array, triangles: Array, pieces: list[Piece]) -> None:
        """Joins the tongue, the body and the pieces, in that order, into one mesh."""
        body, tongue = template(), self._tongue
        used = np.flatnonzero(np.bincount(triangles.ravel()))
        on_head = (body.face[triangles, 1] > -0.135).all(1) & ~body.teeth[triangles[:, 0]]
        on_head &= (body.collar[triangles] < -0.004).all(1)
        renumbered = np.zeros(len(skin), int)
        renumbered[used] = tongue.count + np.arange(len(used))
        triangles = renumbered[triangles]
        textured, plain = [triangles[on_head]], [tongue.triangles, triangles[~on_head]]
        rest = [np.zeros((tongue.count, 6)), skin[used]]
        paint = [
            complexion.flat(tongue.colours, tongue.count, 0.22),
            complexion.skin(self.look, used, skin[used, 1]),
        ]
        riders: list[int] = []
        for piece in pieces:
            count = len(piece.points)
            (textured if piece.is_hair else plain).append(piece.triangles + sum(map(len, rest)))
            rest.append(np.hstack([piece.points, vertex_normals(piece.points, piece.triangles)]))
            riders += [BONE[piece.bone]] * count
            if piece.is_hair:
                paint.append(complexion.strands(self.look, piece.points - self.marks["head"]))
            else:
                paint.append(complexion.flat(piece.colours, count, piece.gloss))
        self.textured_triangles, self.plain_triangles = np.vstack(textured), np.vstack(plain)
        self.paint: Array = np.vstack(paint).astype("f4")
        self._rest = np.ascontiguousarray(np.vstack(rest).T, "f4")
        self._weights = sparse.vstack(
            [_riding([BONE["head"]] * tongue.count), _skin_weights()[used], _riding(riders)]
        )
        moving = np.flatnonzero(body.moving[used])
        self._moving = moving + tongue.count
        self._units = body.units[:, used[moving]].transpose(0, 2, 1).reshape(len(FACE_UNITS), -1)

    def depth_in_face(self, points: Array) -> Array:
        """How far each point, in the head's rest pose, lies under the skin."""
        _, nearest = self._skin.query(points)
        under = ((self._skin.data[nearest] - points) * self._skin_normals[nearest]).sum(1)
        return np.asarray(under)

    def lip_crest(self, face: Array) -> Array:
        """The top of the lower lip under an expression, in the head's rest pose."""
        lip = self._lip + self._lip_units @ face
        # A soft maximum, so that the tongue does not jump when another vertex becomes the top.
        nearness = np.exp((lip[:, 1] - lip[:, 1].max()) / 0.0008)
        return vector(0, lip[:, 1].max(), nearness @ lip[:, 2] / nearness.sum())

    def vertices(self, pose: Pose) -> Array:
        """Position, normal and shade of every vertex, (N, 7)."""
        rest = self._rest.copy()
        rest[:, self._moving] += (pose.face.astype("f4") @ self._units).reshape(6, -1)
        tongue = self._tongue.pose(pose.tongue_out, pose.tongue_shape)
        rest[:, : len(tongue)] = tongue[:, :6].T
        rest[:3, : len(tongue)] += self.lip_crest(pose.face)[:, None]
        blended = self._weights @ pose.bones[:, :3].reshape(-1, 12).astype("f4")
        matrix = np.ascontiguousarray(blended.T).reshape(3, 4, -1)
        posed = np.ones((7, rest.shape[1]), "f4")
        posed[:3] = (matrix[:, :3] * rest[:3]).sum(1) + matrix[:, 3]
        posed[3:6] = (matrix[:, :3] * rest[3:]).sum(1)
        posed[6, : len(tongue)] = tongue[:, 6]
        return np.ascontiguousarray(posed.T)


@functools.cache
def _skin_weights() -> sparse.csr_matrix:
    return sparse.csr_matrix(np.pad(template().weights, ((0, 0), (0, len(PROPS)))))


def _riding(bones: list[int]) -> sparse.csr_matrix:
    """Weights for vertices that each follow one bone."""
    return sparse.identity(len(BONE), "f4", "csr")[bones]


def _blend(look: Look) -> Array:
    body = template()
    shares = np.einsum("i,j,k->ijk", (1 - look.male, look.male), look.ages, look.ancestry)
    shape = np.tensordot(shares.ravel().astype("f4"), body.shapes, 1)
    shape += np.tensordot(np.array(look.features, "f4"), body.features, 1)
    shoulder = shape[len(body.face) + MARKS.index("upperarm01.L")]
    seated = vector(0, TABLE_HEIGHT + 0.28 - 0.07 * look.ages[0], 0)
    return np.asarray(shape + seated - shoulder * [0, 1, 1])
