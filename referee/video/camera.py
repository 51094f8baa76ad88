"""Cameras that are plugged in or built in, through OpenCV."""

import math
import os
import time
from collections.abc import Iterator
from typing import cast

import av
import cv2

from referee.base.names import printable
from referee.base.wording import phrase
from referee.video import devices, modes
from referee.video.frame import Frame, Image
from referee.video.limits import working_size
from referee.video.trouble import CameraError, TroubleKind
from referee.video.upright import Upright, frame_from_bgr

_PRIVACY_SETTING = {
    "darwin": "System Settings > Privacy & Security > Camera",
    "win32": "Settings > Privacy & security > Camera",
}
_TRY_DEMO = phrase("To see Referee work without one, run `referee demo`.")


class Camera:
    """One camera, given by number or name. No other ever takes its place."""

    runs_ahead = False
    ends = False

    def __init__(self, wanted: str) -> None:
        self._wanted, self._beside = wanted, devices.list_cameras()
        self._device = devices.find(wanted, self._beside)
        unfound = (
            phrase("camera {wanted}", wanted=wanted) if wanted.isdecimal() else printable(wanted)
        )
        self.name = self._device.label if self._device else unfound
        self.warnings: list[str] = []
        self._mode: modes.Mode | None = None
        self._capture: cv2.VideoCapture | None = None
        self._size: tuple[int, int] | None = None

    @property
    def has_own_times(self) -> bool:
        return self._mode is not None and self._mode.has_own_times

    def open(self) -> None:
        """It can take half a minute, so keep it off the main thread."""
        device = self._find()
        if not devices.is_allowed():
            raise self._denied()
        capture = self._capture = cv2.VideoCapture(device.number, devices.backend())
        if not capture.isOpened():
            self.close()
            is_forbidden = devices.SYSTEM == "linux" and not os.access(device.path, os.W_OK)
            raise self._denied() if is_forbidden else self._busy()
        if self._mode:
            modes.ask_for(capture, self._mode.size)
        self._mode = self._mode or modes.best_mode(capture)
        if devices.SYSTEM == "linux" and capture.get(cv2.CAP_PROP_FOURCC) == modes.MJPG:
            # We decode the JPEGs: with some cameras, OpenCV prints a warning for every one.
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        if not (self._mode and modes.grab(capture)):
            self.close()
            raise self._busy()

    def frames(self) -> Iterator[Frame]:
        jpeg = cast(av.VideoCodecContext, av.CodecContext.create("mjpeg", "r"))
        upright, last = Upright(self.name, self._size), -math.inf
        while self._capture is not None and modes.grab(self._capture):
            # Before decoding, which takes an uneven time.
            taken = modes.own_time(self._capture) if self.has_own_times else time.perf_counter()
            if taken < last:
                raise CameraError(
                    TroubleKind.FROZEN, phrase("The clock of {name} has jumped.", name=self.name)
                )
            try:
                is_whole, image = self._capture.retrieve()
                is_new = is_whole and taken > last
                frames = self._converted(taken, image, jpeg, upright) if is_new else []
            except (cv2.error, av.FFmpegError):  # one picture garbled on the cable
                continue
            for frame in frames:
                self._size, last = (frame.width, frame.height), taken
                yield frame
        raise self._unplugged()

    def close(self) -> None:
        if self._capture is not None:
            self._capture.release()
            self._capture = None

    def _converted(
        self, taken: float, image: Image, jpeg: av.VideoCodecContext, upright: Upright
    ) -> list[Frame]:
        if image.ndim == 3:
            size = self._size or working_size(image.shape[1], image.shape[0])
            return [frame_from_bgr(taken, image, size)]
        pictures = jpeg.decode(av.Packet(image.tobytes()))
        return [frame for picture in pictures for frame in upright.add(taken, picture)]

    def _find(self) -> devices.Device:
        cameras = devices.list_cameras()
        if self._device is None:
            self._device, self._beside = devices.find(self._wanted, cameras), cameras
        if self._device is None:
            others = ", ".join(f"{each.number} ({each.label})" for each in cameras)
            raise CameraError(
                TroubleKind.UNPLUGGED,
                phrase(
                    "I cannot find {name}. Plug it in, or give --camera one of: {others}.",
                    name=self.name,
                    others=others,
                )
                if others
                else phrase("No camera was found. Plug one in and try again.") + "\n" + _TRY_DEMO,
            )
        if device := devices.find_again(self._device, self._beside, cameras):
            return device
        raise self._unplugged()

    def _denied(self) -> CameraError:
        remedy = phrase("Run `sudo usermod -aG video $USER`, then log in again.")
        if setting := _PRIVACY_SETTING.get(devices.SYSTEM):
            remedy = phrase("Allow your terminal in {setting}.", setting=setting)
        return CameraError(
            TroubleKind.DENIED, phrase("Access to {name} is denied.", name=self.name) + " " + remedy
        )

    def _busy(self) -> CameraError:
        words = phrase(
            "{name} is busy. Close any program that is using it, such as a video call.",
            name=self.name,
        )
        if devices.SYSTEM == "win32":  # where OpenCV says the same of a forbidden camera
            setting = _PRIVACY_SETTING["win32"]
            words += " " + phrase("If none is, allow desktop apps in {setting}.", setting=setting)
        return CameraError(TroubleKind.BUSY, words)

    def _unplugged(self) -> CameraError:
        return CameraError(
            TroubleKind.UNPLUGGED, phrase("{name} is unplugged. Plug it in again.", name=self.name)
        )
