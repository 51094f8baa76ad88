"""Cameras that are plugged in or built in, through OpenCV."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import av
import cv2

from referee.base.libraries import stderr_silenced
from referee.base.names import printable
from referee.video.frame import Frame, Image
from referee.video.limits import working_size
from referee.video.trouble import CameraError, TroubleKind
from referee.video.upright import Upright, frame_from_bgr

SYSTEM: str = sys.platform
DEVICES = Path("/dev")
DEVICE_FACTS = Path("/sys/class/video4linux")

_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
# Raw 1080p does not fit through USB 2 at more than 6 frames a second, so the format comes first.
_WISHES = (
    (cv2.CAP_PROP_FOURCC, _MJPG),
    (cv2.CAP_PROP_FRAME_WIDTH, 1920),
    (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    (cv2.CAP_PROP_FPS, 30),
)
_MOST_CAMERAS = 6
_GRAB_TRIES = 3  # some cameras miss a picture or two as they wake
_PRIVACY_SETTING = {
    "darwin": "System Settings > Privacy & Security > Camera",
    "win32": "Settings > Privacy & security > Camera",
}
_TRY_DEMO = "To see Referee work without one, run `referee demo`."


def list_cameras() -> list[tuple[str, str]]:
    """Each camera's id, as `--camera` takes it, and a label.

    Outside Linux this opens each camera for a moment, so call it on the main thread, before play.
    """
    if SYSTEM == "linux":
        return _linux_cameras()
    found = []
    for index in range(_MOST_CAMERAS):
        capture = _open_capture(index)
        is_there = capture.isOpened()
        capture.release()
        if not is_there:
            break
        found.append((str(index), f"Camera {index}"))
    return found


class Camera:
    """One camera, whose frames are dated by the clock as they arrive."""

    has_own_times = False
    runs_ahead = False
    ends = False

    def __init__(self, index: int) -> None:
        self.name = f"camera {index}"
        self._index = index
        self._capture: cv2.VideoCapture | None = None
        self._size: tuple[int, int] | None = None
        self._has_worked = False

    def open(self) -> None:
        """macOS asks the user's permission only if the first call is on the main thread."""
        capture = self._capture = _open_capture(self._index)
        if not capture.isOpened():
            self.close()
            raise self._why_not(opened=False)
        for setting, value in _WISHES:
            capture.set(setting, value)
        if SYSTEM == "linux" and capture.get(cv2.CAP_PROP_FOURCC) == _MJPG:
            # We decode the JPEGs: with some cameras, OpenCV prints a warning for every one.
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        if not _grab(capture):
            self.close()
            raise self._why_not(opened=True)
        self._has_worked = True

    def frames(self) -> Iterator[Frame]:
        jpeg = cast(av.VideoCodecContext, av.CodecContext.create("mjpeg", "r"))
        upright = Upright(self.name, self._size)
        while self._capture is not None and _grab(self._capture):
            arrived = time.perf_counter()  # before decoding, which takes an uneven time
            try:
                is_whole, image = self._capture.retrieve()
                frames = self._converted(arrived, image, jpeg, upright) if is_whole else []
            except (cv2.error, av.FFmpegError):  # one picture garbled on the cable
                continue
            for frame in frames:
                self._size = frame.width, frame.height
                yield frame
        raise self._unplugged()

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _converted(
        self, arrived: float, image: Image, jpeg: av.VideoCodecContext, upright: Upright
    ) -> list[Frame]:
        if image.ndim == 3:
            size = self._size or working_size(image.shape[1], image.shape[0])
            return [frame_from_bgr(arrived, image, size)]
        pictures = jpeg.decode(av.Packet(image.tobytes()))
        return [frame for picture in pictures for frame in upright.add(arrived, picture)]

    def _why_not(self, opened: bool) -> CameraError:
        if SYSTEM == "linux":
            return self._why_not_on_linux()
        setting = _PRIVACY_SETTING.get(SYSTEM, "the system's privacy settings")
        if opened:
            return self._busy(f" If none is, allow the camera in {setting}.")
        if self._has_worked:
            return self._unplugged()
        # OpenCV gives the same answer for a camera that is forbidden and one that is not there.
        return CameraError(
            TroubleKind.DENIED,
            f"There is no {self.name}, or access to it is denied. Plug it in, or allow your"
            f" terminal in {setting}.\n{_TRY_DEMO}",
        )

    def _why_not_on_linux(self) -> CameraError:
        device = DEVICES / f"video{self._index}"
        cameras = dict(_linux_cameras())
        if str(self._index) in cameras and device.exists():
            if os.access(device, os.R_OK | os.W_OK):
                return self._busy()
            return CameraError(
                TroubleKind.DENIED,
                f"Access to {self.name} is denied. Run `sudo usermod -aG video $USER`, then log in"
                " again.",
            )
        if self._has_worked:
            return self._unplugged()
        others = ", ".join(f"{number} ({label})" for number, label in cameras.items())
        return CameraError(
            TroubleKind.UNPLUGGED,
            f"There is no {self.name}. Give --camera one of: {others}."
            if others
            else f"No camera was found. Plug one in and try again.\n{_TRY_DEMO}",
        )

    def _busy(self, more: str = "") -> CameraError:
        return CameraError(
            TroubleKind.BUSY,
            f"Camera {self._index} is busy. Close any program that is using it, such as a video"
            f" call.{more}",
        )

    def _unplugged(self) -> CameraError:
        return CameraError(
            TroubleKind.UNPLUGGED, f"Camera {self._index} is unplugged. Plug it in again."
        )


def _linux_cameras() -> list[tuple[str, str]]:
    found = []
    for facts in DEVICE_FACTS.glob("video[0-9]*"):
        try:
            # A webcam has a second device, with index 1, that gives only metadata.
            if (facts / "index").read_text().strip() == "0":
                label = printable((facts / "name").read_text(errors="replace").strip())
                found.append((facts.name.removeprefix("video"), label))
        except OSError:  # unplugged as we looked
            continue
    return sorted(found, key=lambda camera: int(camera[0]))


def _grab(capture: cv2.VideoCapture) -> bool:
    try:
        return any(capture.grab() for _ in range(_GRAB_TRIES))
    except cv2.error:
        return False


def _open_capture(index: int) -> cv2.VideoCapture:
    if SYSTEM == "darwin":
        with stderr_silenced():
            return cv2.VideoCapture(index, cv2.CAP_AVFOUNDATION)
    return cv2.VideoCapture(index, cv2.CAP_V4L2 if SYSTEM == "linux" else cv2.CAP_ANY)
