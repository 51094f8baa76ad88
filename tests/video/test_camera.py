"""Cameras, against a stand-in for OpenCV's capture: test machines have none."""

import os
import subprocess
import sys
import threading
import time
from itertools import islice

import cv2
import numpy as np
import pytest

from referee.base.errors import RefereeError
from referee.video import camera
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from tests.video.clips import SIZE, jpeg, looks_right, picture
from tests.video.server import watch


class Webcam:
    """Answers as cv2.VideoCapture does."""

    def __init__(self):
        self.is_there = self.is_free = True
        self.settings, self.opened_on, self.count, self.in_use = {}, [], 0, 0

    def __call__(self, index, _backend):
        self.opened_on.append(threading.current_thread())
        self.in_use += 1
        self.index = index
        return self

    def isOpened(self):  # noqa: N802
        return self.is_there and self.index == 0

    def set(self, setting, value):
        self.settings[setting] = value

    def get(self, setting):
        return self.settings[setting]

    def grab(self):
        time.sleep(0.02)
        self.count += 1
        return self.is_there and self.is_free

    def retrieve(self):
        if self.settings.get(cv2.CAP_PROP_CONVERT_RGB) == 0:
            data = b"garbled" if self.count == 4 else jpeg(self.count)
            return True, np.frombuffer(data, np.uint8)[None]
        return True, picture(self.count)[..., ::-1].copy()

    def release(self):
        self.in_use -= 1


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    for number in (0, 1):
        (tmp_path / f"video{number}").mkdir()
        (tmp_path / f"video{number}" / "index").write_text(f"{number}\n")
        (tmp_path / f"video{number}" / "name").write_text("Sofa Cam\n")
    monkeypatch.setattr(camera, "SYSTEM", "linux")
    monkeypatch.setattr(camera, "DEVICES", tmp_path)
    monkeypatch.setattr(camera, "DEVICE_FACTS", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", Webcam())
    return cv2.VideoCapture


def refusal(index="0"):
    with pytest.raises(RefereeError) as error, LiveVideo(index):
        pass
    return str(error.value)


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
def test_a_camera_opens_on_the_main_thread_as_1080p_mjpg(system, webcam, monkeypatch):
    monkeypatch.setattr(camera, "SYSTEM", system)
    with LiveVideo(" 0 ") as video:
        frames = list(islice((item for item in watch(video) if isinstance(item, Frame)), 6))
        assert (video.name, video.size) == ("camera 0", SIZE)  # what it gave, not what we asked
    assert len(frames) == 6
    assert all(map(looks_right, frames))
    assert webcam.opened_on == [threading.main_thread()]
    assert list(webcam.settings.values())[:3] == [cv2.VideoWriter.fourcc(*"MJPG"), 1920, 1080]
    assert webcam.in_use == 0


def test_an_unplugged_camera_is_named_and_picked_up_again(webcam):
    troubles = []
    with LiveVideo("0", frozen_after=1) as video:
        for item in watch(video):
            if not isinstance(item, Frame):
                troubles.append(item)
                webcam.is_there = True
            elif not troubles:
                webcam.is_there, last_time = False, item.time
            elif item.time > last_time:
                break
    assert [trouble.kind for trouble in troubles] == ["unplugged", "back"]
    assert "Camera 0 is unplugged" in troubles[0].message


def test_with_no_camera_the_error_points_to_the_demo(webcam, monkeypatch, tmp_path):
    webcam.is_there = False
    monkeypatch.setattr(camera, "DEVICE_FACTS", tmp_path / "none")
    assert "No camera was found" in refusal()
    assert "referee demo" in refusal()


def test_a_wrong_number_lists_the_cameras_there_are(webcam):
    assert refusal("1") == "There is no camera 1. Give --camera one of: 0 (Sofa Cam)."


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_a_busy_camera(system, webcam, monkeypatch):
    monkeypatch.setattr(camera, "SYSTEM", system)
    webcam.is_free = False
    assert "Camera 0 is busy" in refusal()
    assert webcam.in_use == 0


@pytest.mark.parametrize(
    ("system", "remedy"),
    [("linux", "usermod"), ("darwin", "Privacy & Security > Camera"), ("win32", "Privacy")],
)
def test_a_denied_camera_names_the_setting(system, remedy, webcam, monkeypatch):
    monkeypatch.setattr(camera, "SYSTEM", system)
    monkeypatch.setattr(os, "access", lambda *_: False)
    webcam.is_there = False
    assert "denied" in refusal()
    assert remedy in refusal()


@pytest.mark.parametrize(("system", "label"), [("linux", "Sofa Cam"), ("win32", "Camera 0")])
def test_cameras_are_listed(system, label, webcam, monkeypatch):
    monkeypatch.setattr(camera, "SYSTEM", system)
    assert camera.list_cameras() == [("0", label)]
    assert webcam.in_use == 0


def test_opencvs_switches_are_set_before_it_is_imported():
    code = (
        "import os, sys; from referee.base.environment import prepare; prepare();"
        "print('cv2' in sys.modules, os.environ['OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS'])"
    )
    bare = {name: value for name, value in os.environ.items() if "OPENCV" not in name}
    output = subprocess.check_output([sys.executable, "-c", code], env=bare, text=True)
    assert output.split() == ["False", "0"]
