"""Turns whatever a decoder gives into frames of one size, upright, in 8-bit limited range."""

import struct
from collections import deque
from fractions import Fraction
from typing import Any

import av
import av.filter
import cv2
import numpy as np
from av.video.plane import VideoPlane

from referee.video.frame import Frame, Image
from referee.video.limits import LARGEST_VIDEO, check_size, even, working_size
from referee.video.tone import to_standard_range

_FULL_RANGE = 2  # FFmpeg's AVCOL_RANGE_JPEG
_SAME_SHAPE = 0.03  # a new size this near in shape is stretched; any other is kept
_PIXEL_SHAPES = (0.25, 4.0)  # a tag outside this range is damage, not anamorphic video

Step = tuple[str, str]  # an FFmpeg filter and its arguments


class Upright:
    """Ordinary video passes through without a copy. The rest goes through FFmpeg's filters."""

    def __init__(self, name: str, size: tuple[int, int] | None = None) -> None:
        self.size = size  # of every frame given out; it changes only to grow, or for another shape
        self.pixel_shape = 1.0  # width over height
        self.transfer = 0  # FFmpeg's number for the brightness curve
        self._name = name
        self._form: tuple[object, ...] = ()
        self._interlaced, self._shrunk = False, 1.0
        self._graph: av.filter.Graph | None = None
        self._times: deque[float] = deque()  # of the pictures inside the graph

    def add(self, time: float, picture: av.VideoFrame) -> list[Frame]:
        """The frames that are ready. Deinterlacing holds one back."""
        self._interlaced |= picture.interlaced_frame
        form = (picture.width, picture.height, picture.format.name, picture.color_range)
        ready = []
        if (*form, self._interlaced) != self._form:
            ready = self.flush()
            self._form = (*form, self._interlaced)
            self._plan(picture)
        if self._graph is None:
            return [*ready, self._frame(time, picture)]
        self._times.append(time)
        self._graph.push(picture)
        return ready + self._drain(self._graph)

    def flush(self) -> list[Frame]:
        graph, self._graph, self._form = self._graph, None, ()
        if graph is None:
            return []
        graph.push(None)
        ready = self._drain(graph)
        self._times.clear()
        return ready

    def _plan(self, picture: av.VideoFrame) -> None:
        check_size(self._name, picture.width, picture.height, LARGEST_VIDEO)
        turns, sideways = _turns(picture)
        is_sane = _PIXEL_SHAPES[0] <= self.pixel_shape <= _PIXEL_SHAPES[1]
        shape = self.pixel_shape if is_sane else 1.0
        # Stretch the short way, so that no detail is lost.
        natural = working_size(picture.width * max(shape, 1), picture.height / min(shape, 1))
        self._shrunk = max(picture.width * max(shape, 1) // 2 * 2 / natural[0], 1.0)
        order = -1 if sideways else 1
        size = natural[::order][0], natural[::order][1]
        if self.size is None or not _fits(size, self.size):
            self.size = size
        width, height = self.size[::order]

        steps = [("bwdif", "mode=send_frame:deint=interlaced")] if self._interlaced else []
        is_ordinary = picture.format.name == "yuv420p" and picture.color_range != _FULL_RANGE
        same_size = (even(picture.width), even(picture.height)) == (width, height)
        if not (is_ordinary and same_size) or (turns and (picture.width | picture.height) % 2):
            steps += _scaling(picture, width, height)
        steps += turns
        self._graph = _graph_of(picture, steps) if steps else None

    def _drain(self, graph: av.filter.Graph) -> list[Frame]:
        ready = []
        while self._times:
            try:
                picture = graph.vpull()
            except (BlockingIOError, EOFError):
                break
            ready.append(self._frame(self._times.popleft(), picture))
        return ready

    def _frame(self, time: float, picture: av.VideoFrame) -> Frame:
        width, height = even(picture.width), even(picture.height)
        y, u, v = picture.planes
        planes = [_view(y, width, height), *(_view(p, width // 2, height // 2) for p in (u, v))]
        luma, blue, red = to_standard_range(planes, self.transfer)
        return Frame(time, luma, blue, red, shrunk=self._shrunk)


def frame_from_bgr(time: float, bgr: Image, size: tuple[int, int]) -> Frame:
    """For OpenCV's cameras, which are always upright."""
    if (even(bgr.shape[1]), even(bgr.shape[0])) != size:
        bgr = cv2.resize(bgr, size, interpolation=cv2.INTER_AREA)
    return Frame.from_rgb(time, cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB))


def _view(plane: VideoPlane, width: int, height: int) -> Image:
    rows = np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)
    rows.flags.writeable = False  # the decoder builds later pictures from this memory
    return rows[:height, :width]


def _turns(picture: av.VideoFrame) -> tuple[list[Step], bool]:
    """The filters that apply the rotation and flip tag, and whether they swap the sides."""
    try:
        tag: Any = picture.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = struct.unpack_from("5i", bytes(tag)) if tag else (1, 0, 0, 0, 1)
    except ValueError:  # the picture also carries a kind of tag that PyAV cannot list
        angle = np.radians(picture.rotation)
        a, b, c, d = np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)
    # The tag shows the pixel (x, y) at (ax + cy, bx + dy).
    if abs(b) > abs(a):
        way = ("cclock_flip", "cclock", "clock", "clock_flip")[int(b < 0) + 2 * int(c < 0)]
        return [("transpose", way)], True
    # FFmpeg's vflip only points the rows backwards; the copy puts them in order.
    flips = [("hflip", "")] * int(a < 0) + [("vflip", ""), ("copy", "")] * int(d < 0)
    return flips, False


def _fits(size: tuple[int, int], within: tuple[int, int]) -> bool:
    across, down = within[0] / size[0], within[1] / size[1]
    return abs(across / down - 1) <= _SAME_SHAPE and across >= 1 - _SAME_SHAPE


def _scaling(picture: av.VideoFrame, width: int, height: int) -> list[Step]:
    # Naming one matrix on both sides skips a slow trip through RGB for a slight change of hue.
    options = "flags=area:in_color_matrix=bt601:out_color_matrix=bt601:out_range=tv"
    if picture.color_range == _FULL_RANGE:
        options += ":in_range=pc"
    return [("scale", f"{width}:{height}:{options}"), ("format", "yuv420p")]


def _graph_of(picture: av.VideoFrame, steps: list[Step]) -> av.filter.Graph:
    graph = av.filter.Graph()
    source = graph.add_buffer(
        width=picture.width,
        height=picture.height,
        format=picture.format,
        time_base=Fraction(1, 1000),  # unused: times travel beside the graph
    )
    filters = [graph.add(name, arguments or None) for name, arguments in steps]
    graph.link_nodes(source, *filters, graph.add("buffersink")).configure()
    return graph
