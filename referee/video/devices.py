"""Which cameras are plugged in, by name. Their numbers shift as they come and go."""

import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from referee.base.errors import RefereeError
from referee.base.files import data_folder, make_folder, whole_file
from referee.base.names import printable

SYSTEM: str = sys.platform
PERMISSION_WAIT = 120.0  # seconds for someone to answer the dialog
_BACKENDS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}
_NOT_ASKED, _ALLOWED = 0, 3  # AVFoundation's numbers


class Device(NamedTuple):
    number: int
    name: str
    path: str  # where it is plugged in
    label: str  # its name, with a number if an earlier camera has the same


def backend() -> int:
    return _BACKENDS.get(SYSTEM, cv2.CAP_V4L2)


def list_cameras() -> list[Device]:
    """It opens none of them."""
    found: list[Device] = []
    counts: Counter[str] = Counter()
    for each in sorted(enumerate_cameras(backend()), key=lambda each: each.index):
        name = printable(each.name or "Camera").strip()
        counts[name] += 1
        label = name if counts[name] == 1 else f"{name} ({counts[name]})"
        found.append(Device(each.index, name, each.path or "", label))
    return found


def find(wanted: str, cameras: list[Device]) -> Device | None:
    """By its number or its label."""
    if wanted.isdecimal():
        return next((each for each in cameras if each.number == int(wanted)), None)
    return next((each for each in cameras if each.label.casefold() == wanted.casefold()), None)


def find_again(device: Device, before: list[Device], cameras: list[Device]) -> Device | None:
    """It may be in another socket, but it is not its twin that was there `before`."""
    twins = {each.path for each in before if each.name == device.name} - {device.path}
    alike = (each for each in cameras if each.name == device.name and each.path not in twins)
    return min(alike, key=lambda each: each.path != device.path, default=None)


def is_allowed() -> bool:
    """On a Mac this asks, and waits for the answer. OpenCV would ask and fail at once."""
    if SYSTEM != "darwin":
        return True
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    def status() -> int:
        return int(AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo))

    if status() == _NOT_ASKED:
        AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            AVMediaTypeVideo, lambda _: None
        )
    deadline = time.monotonic() + PERMISSION_WAIT
    while status() == _NOT_ASKED and time.monotonic() < deadline:
        time.sleep(0.1)
    return status() == _ALLOWED


def hear_of_changes() -> None:
    """A Mac tells only the main thread that a camera has come or gone, as it lists them."""
    if SYSTEM == "darwin":
        list_cameras()


def usual_camera() -> str:
    """The one that was last picked on the page, or else the first."""
    with suppress(OSError, RefereeError):
        return printable(_memo().read_text("utf-8", "replace").strip()) or "0"
    return "0"


def remember_camera(label: str) -> None:
    with suppress(RefereeError):  # it can be picked again
        make_folder(_memo().parent)
        with whole_file(_memo()) as draft:
            draft.write_text(label, encoding="utf-8")


def _memo() -> Path:
    return data_folder() / "camera.txt"
