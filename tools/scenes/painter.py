"""Draws figures over a finished picture of the room. The only module that uses OpenGL."""

import functools
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from tools.scenes import shaders
from tools.scenes.complexion import head_texture
from tools.scenes.figure import BONE, Figure, Pose
from tools.scenes.geometry import TABLE_HEIGHT, Array, carry, ramp, unit, vector
from tools.scenes.lens import Lens
from tools.scenes.lighting import Light


@functools.cache
def _opengl() -> tuple[Any, dict[str, Any]]:
    import moderngl

    headless: dict[str, Any] = {"backend": "egl"}
    context = moderngl.create_standalone_context(**headless)
    context.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    context.front_face = "cw"  # The picture is drawn upside down.
    programs = {
        "head": context.program(shaders.FIGURE_VERTEX, shaders.HEAD_FRAGMENT),
        "body": context.program(shaders.FIGURE_VERTEX, shaders.BODY_FRAGMENT),
        "table": context.program(shaders.TABLE_VERTEX, shaders.TABLE_FRAGMENT),
        "thing": context.program(shaders.THING_VERTEX, shaders.THING_FRAGMENT),
    }
    detail = head_texture()
    context.texture((len(detail), len(detail)), 4, detail.tobytes()).use(0)
    return context, programs


def hand_centres(figure: Figure, bones: Array) -> Array:
    """The left and right hands' middle knuckles, in the person's own frame."""
    knuckles = [
        carry(bones[..., BONE[f"wrist.{s}"], :, :], figure.marks[f"finger3-1.{s}"]) for s in "LR"
    ]
    return np.stack(knuckles, -2)


class Painter:
    """Draws only the band of `rows`, which is all that moves. Close it to free its buffers."""

    def __init__(
        self,
        lens: Lens,
        light: Light,
        room: Array,
        rows: tuple[int, int],
        table_outline: Array | None = None,
        supersampling: float = 2,
    ) -> None:
        self._context, self._programs = _opengl()
        self._lens, self._light = lens, light
        self._room = cv2.cvtColor(room[slice(*rows)], cv2.COLOR_RGB2RGBA)
        self._to_clip = lens.clip_matrix(*rows)
        self._owned: list[Any] = []
        self._meshes: dict[Figure, tuple[Any, Any, Any]] = {}
        size = round(lens.width * supersampling), round((rows[1] - rows[0]) * supersampling)
        colour = self._own(self._context.renderbuffer(size))
        depth = self._own(self._context.depth_renderbuffer(size))
        self._target = self._own(self._context.framebuffer(colour, depth))
        self._pixels = np.empty((size[1], size[0], 4), np.uint8)
        self._table = None if table_outline is None else _fan(table_outline, 0.0)
        self._table_buffer = self._own(self._context.buffer(reserve=1 << 17, dynamic=True))
        layout = [(self._table_buffer, "3f 1f", "position", "darkness")]
        self._table_mesh = self._own(self._context.vertex_array(self._programs["table"], layout))
        self._things_buffer = self._own(self._context.buffer(reserve=1 << 20, dynamic=True))
        layout = [(self._things_buffer, "3f 4f", "position", "colour")]
        self._things_mesh = self._own(self._context.vertex_array(self._programs["thing"], layout))

    def close(self) -> None:
        for resource in reversed(self._owned):
            resource.release()

    def _own(self, resource: Any) -> Any:
        self._owned.append(resource)
        return resource

    def draw(
        self, cast: Sequence[tuple[Figure, Pose, Array]], things: Array | None = None
    ) -> Array:
        """The band in RGBA, with figures, each with its pose and its 4x4 place in the room.

        `things` are triangles that are already lit, as rows of X, Y, Z and RGBA.
        """
        self._target.use()
        self._target.clear()
        if self._table is not None:
            shadows = [_hand_shadows(figure, pose, place) for figure, pose, place in cast]
            triangles = np.vstack([self._table, *shadows]).astype("f4")
            self._table_buffer.write(triangles)
            self._programs["table"]["to_clip"].write(self._to_clip.T.astype("f4").tobytes())
            self._table_mesh.render(vertices=len(triangles))
        if things is not None:
            self._things_buffer.write(things.astype("f4"))
            self._programs["thing"]["to_clip"].write(self._to_clip.T.astype("f4").tobytes())
            self._things_mesh.render(vertices=len(things))
        for figure, pose, place in cast:
            self._draw_figure(figure, pose, place)
        self._target.read_into(self._pixels, components=4)
        people = cv2.resize(self._pixels, self._room.shape[1::-1])
        clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(people, 3)), cv2.COLOR_GRAY2RGBA)
        return cv2.add(cv2.multiply(self._room, clear, scale=1 / 255), people)

    def depths(self) -> Array:
        """How far off each pixel of the latest drawing is, before it was scaled down."""
        buffer = np.frombuffer(self._target.read(attachment=-1, components=1, dtype="f4"), "f4")
        return self._lens.depths(buffer.reshape(self._pixels.shape[:2]))

    def _mesh(self, figure: Figure) -> tuple[Any, Any, Any]:
        context = self._context
        moving = self._own(context.buffer(reserve=len(figure.paint) * 7 * 4, dynamic=True))
        paint = self._own(context.buffer(figure.paint))

        def part(name: str, triangles: Array, layout: str) -> Any:
            content = [
                (moving, "3f 3f 1f", "position", "normal", "shade"),
                (paint, layout, "colour", f"on_{name}"),
            ]
            indices = self._own(context.buffer(_near_neighbours(triangles)))
            return self._own(context.vertex_array(self._programs[name], content, indices))

        head = part("head", figure.textured_triangles, "4f 4f 3x4")
        return moving, head, part("body", figure.plain_triangles, "4f 4x4 3f")

    def _draw_figure(self, figure: Figure, pose: Pose, place: Array) -> None:
        if figure not in self._meshes:
            self._meshes[figure] = self._mesh(figure)
        moving, head, body = self._meshes[figure]
        moving.write(figure.vertices(pose))
        light, to_own = self._light, place[:3, :3].T
        skull = carry(pose.bones[BONE["head"]], figure.marks["eye.L"] * [0, 1, 1] - [0, 0.02, 0.05])
        side = figure.look.hand
        finger = carry(pose.bones[BONE[f"finger2-2.{side}"]], figure.marks[f"finger2-3.{side}"])
        centres = np.vstack(
            [skull, hand_centres(figure, pose.bones)[:: 1 if side == "R" else -1], finger]
        )
        uniforms = {
            "to_clip": (self._to_clip @ place).T,
            "eye": to_own @ (self._lens.position - place[:3, 3]),
            "lamp": to_own @ light.direction,
            "behind": to_own @ unit(vector(-light.direction[0], 0.5, -1)),
            "key": light.key,
            "fill": light.fill,
            "rim": light.rim,
            "blockers": np.column_stack([centres, vector(0.095, 0.045, 0.045, 0.017)]),
        }
        look = figure.look
        head_only = {"hair": vector(*look.hair) / 255, "brows": vector(look.brows)}
        for mesh, extra in ((head, head_only), (body, {"shirt": vector(*look.shirt) / 255})):
            for name, value in (uniforms | extra).items():
                mesh.program[name].write(value.astype("f4").tobytes())
            mesh.render()


def _near_neighbours(triangles: Array) -> Array:
    """Mesa shades a vertex again when its triangles are far apart in the list."""
    return np.asarray(triangles[np.argsort(triangles.min(1), kind="stable")], "i4")


def _fan(outline: Array, darkness: float) -> Array:
    """Triangles of X, Y, Z and darkness, which fades from the middle to the outline."""
    rim = np.column_stack([outline, np.zeros(len(outline))])
    middle = np.broadcast_to([*outline.mean(0), darkness], rim.shape)
    return np.asarray(np.stack([middle, rim, np.roll(rim, -1, 0)], 1).reshape(-1, 4))


@functools.cache
def _shadow_disc() -> Array:
    angle = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    return _fan(0.085 * np.column_stack([np.sin(angle), 0 * angle, np.cos(angle)]), 1)


def _hand_shadows(figure: Figure, pose: Pose, place: Array) -> Array:
    hands = hand_centres(figure, pose.bones)
    darkness = 0.4 * ramp(0.22, 0, abs(hands[:, 1] - TABLE_HEIGHT)) * ramp(0.2, 0.26, hands[:, 2])
    hands[:, 1] = TABLE_HEIGHT + 0.0002, TABLE_HEIGHT + 0.0004
    hands[:, 2] = np.maximum(hands[:, 2], 0.29)  # so that the disc stays on the table
    discs = np.tile(_shadow_disc(), (2, 1, 1))
    discs[..., :3] += carry(place, hands)[:, None]
    discs[..., 3] *= darkness[:, None]
    return discs.reshape(-1, 4)
