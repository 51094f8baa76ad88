"""Stand-ins for OpenCV's capture and for the system, after the backends' own source."""

import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

from referee.video import devices, modes
from tests.video.clips import jpeg, picture

WIDTH, HEIGHT = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT


class Webcam:
    """`rates` has the frames a second of each size that it offers."""

    def __init__(self, name, rates=None, socket=None):
        self.name, self.path, self.rates = name, socket or name, rates or {(1920, 1080): 60}
        self.is_free, self.in_use, self.opened = True, 0, 0
        self.may_open = threading.Event()
        self.may_open.set()


class Computer:
    def __init__(self, monkeypatch, system, *cameras):
        self.system, self.cameras = system, list(cameras)
        self.permission, self.asked = 3, threading.Event()
        mac = SimpleNamespace(
            authorizationStatusForMediaType_=lambda _: self.permission,
            requestAccessForMediaType_completionHandler_=lambda *_: self.asked.set(),
        )
        framework = SimpleNamespace(AVCaptureDevice=mac, AVMediaTypeVideo="vide")
        monkeypatch.setitem(sys.modules, "AVFoundation", framework)
        monkeypatch.setattr(devices, "SYSTEM", system)
        monkeypatch.setattr(devices, "enumerate_cameras", self._listed)
        monkeypatch.setattr(modes, "TRIAL", 0.25)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, _: Capture(self, number))

    def _listed(self, _backend):
        return [
            SimpleNamespace(index=number, name=each.name, path=each.path)
            for number, each in enumerate(self.cameras)
        ]


class Capture:
    def __init__(self, computer, number):
        self.computer, self.camera = computer, computer.cameras[number]
        self.camera.may_open.wait(30)
        self.camera.opened += 1
        self.camera.in_use += 1
        self.camera.size, self.settings, self.count = min(self.camera.rates), {}, 0
        self.taken = time.perf_counter()

    def isOpened(self):  # noqa: N802
        return self.computer.permission == 3

    def set(self, setting, value):
        """The nearest size wins, whatever its rate."""
        self.settings[setting] = value
        width, height = self.camera.size
        wanted = {WIDTH: (value, height), HEIGHT: (width, value)}.get(setting, (width, height))
        self.camera.size = min(
            self.camera.rates, key=lambda s: np.abs(np.subtract(s, wanted)).sum()
        )

    def get(self, setting):
        if setting == cv2.CAP_PROP_POS_MSEC:
            return 0 if self.computer.system == "darwin" else 1000 * self.taken
        return self.settings[setting]

    def grab(self):
        """Pictures are taken evenly, and on Windows handed over three at a time."""
        step = 1 / self.camera.rates[self.camera.size]
        self.count, self.taken = self.count + 1, self.taken + step
        held = -self.count % 3 * step if self.computer.system == "win32" else 0
        time.sleep(max(0, self.taken + held - time.perf_counter()))
        return self.camera in self.computer.cameras and self.camera.is_free

    def retrieve(self):
        if self.settings.get(cv2.CAP_PROP_CONVERT_RGB) == 0:
            data = b"garbled" if self.count % 5 == 4 else jpeg(self.count % 256)
            return True, np.frombuffer(data, np.uint8)[None]
        return True, picture(self.count % 256)[..., ::-1].copy()

    def release(self):
        self.camera.in_use -= 1
