"""Cameras, against stand-ins: test machines have none."""

import _thread
import os
import subprocess
import sys
import threading
from itertools import islice

import numpy as np
import pytest

from referee.base.errors import RefereeError
from referee.video import devices
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from referee.web.play.cameras import Cameras
from tests.video.clips import SIZE, looks_right
from tests.video.server import watch
from tests.video.webcams import Computer, Webcam

on_every_system = pytest.mark.parametrize("system", ["linux", "darwin", "win32"])


def some_frames(camera="0", count=6):
    with LiveVideo(camera) as video:
        return list(islice((item for item in watch(video) if isinstance(item, Frame)), count))


def refusal(camera="0"):
    with pytest.raises(RefereeError) as error, LiveVideo(camera):
        pass
    return str(error.value)


@on_every_system
@pytest.mark.parametrize("wanted", [" 1 ", "sofa cam"])
def test_a_camera_is_found_by_number_or_name_and_no_other_is_opened(system, wanted, monkeypatch):
    laptop, sofa = Webcam("Laptop"), Webcam("Sofa Cam")
    Computer(monkeypatch, system, laptop, sofa)
    frames = some_frames(wanted)
    assert [(frame.width, frame.height) for frame in frames] == [SIZE] * 6
    assert all(map(looks_right, frames))
    assert (laptop.opened, sofa.opened) == (0, 1)


@pytest.mark.parametrize(
    ("rates", "size"),
    [
        ({(1920, 1080): 30, (1280, 720): 60}, (1920, 1080)),
        ({(1920, 1080): 10, (1280, 720): 30, (640, 480): 30}, (1280, 720)),
        ({(1920, 1080): 15, (640, 480): 16}, (1920, 1080)),
    ],
    ids=["fast", "slow when large", "a dim room"],
)
def test_it_steps_down_in_size_only_if_that_is_faster(rates, size, monkeypatch):
    webcam = Webcam("Cam", rates)
    Computer(monkeypatch, "win32", webcam)
    some_frames(count=1)
    assert webcam.size == size


def test_frames_that_windows_has_queued_keep_their_own_times(monkeypatch):
    Computer(monkeypatch, "win32", Webcam("Cam", {(1920, 1080): 30}))
    assert np.diff([frame.time for frame in some_frames(count=9)]) == pytest.approx([1 / 30] * 8)


@pytest.mark.parametrize("other", ["Laptop", "USB Cam"])
def test_no_camera_stands_in_for_one_that_is_unplugged(other, monkeypatch):
    ours, theirs = Webcam("USB Cam", socket="left"), Webcam(other, socket="right")
    computer, troubles = Computer(monkeypatch, "win32", ours, theirs), []
    with LiveVideo("0", frozen_after=1) as video:
        for item in watch(video):
            if not isinstance(item, Frame):
                troubles.append(item)
                if item.kind == "back":
                    break
                ours.path = "behind"
                threading.Timer(0.6, computer.cameras.append, [ours]).start()
            elif not troubles:
                computer.cameras[:] = [theirs]
    assert [trouble.kind for trouble in troubles] == ["unplugged", "back"]
    assert troubles[0].message.startswith("USB Cam is unplugged")
    assert theirs.opened == 0


def test_the_page_lists_cameras_by_name_and_the_next_evening_knows_the_choice(monkeypatch):
    laptop, first, second = Webcam("Laptop"), Webcam("USB Cam"), Webcam("USB Cam", socket="b")
    computer, cameras = Computer(monkeypatch, "darwin", laptop, first, second), Cameras(["0"])
    cameras.look()
    assert (cameras.labels, cameras.in_use) == (["Laptop", "USB Cam", "USB Cam (2)"], ["Laptop"])
    assert (devices.usual_camera(), cameras.choose(1)) == ("0", True)
    assert (devices.usual_camera(), laptop.opened) == ("USB Cam", 0)
    computer.cameras[:] = [laptop]
    assert refusal(devices.usual_camera()) == (
        "I cannot find USB Cam. Plug it in, or give --camera one of: 0 (Laptop)."
    )


@pytest.mark.parametrize("answer", [3, 2], ids=["allow", "do not allow"])
def test_a_mac_waits_for_the_answer_to_its_dialog(answer, monkeypatch):
    mac = Computer(monkeypatch, "darwin", Webcam("FaceTime"))
    mac.permission = 0
    threading.Timer(0.3, lambda: mac.asked.wait(20) and setattr(mac, "permission", answer)).start()
    if answer == 3:
        assert len(some_frames()) == 6
    else:
        assert "Privacy & Security > Camera" in refusal()


def test_ctrl_c_is_answered_while_a_camera_is_still_opening(monkeypatch):
    webcam = Webcam("Slow")
    Computer(monkeypatch, "win32", webcam)
    webcam.may_open.clear()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt), LiveVideo("0"):
        pass
    assert webcam.opened == 0
    webcam.may_open.set()


def test_with_no_camera_the_error_points_to_the_demo(monkeypatch):
    Computer(monkeypatch, "linux")
    assert "No camera was found" in refusal()
    assert "referee demo" in refusal()


@on_every_system
def test_a_busy_camera(system, monkeypatch):
    webcam = Webcam("Sofa Cam")
    Computer(monkeypatch, system, webcam)
    webcam.is_free = False
    assert "Sofa Cam is busy" in refusal()
    assert webcam.in_use == 0


@pytest.mark.parametrize(("system", "remedy"), [("linux", "usermod"), ("win32", "Privacy")])
def test_a_denied_camera_names_the_setting(system, remedy, monkeypatch):
    Computer(monkeypatch, system, Webcam("Sofa Cam")).permission = 2
    assert remedy in refusal()


def test_opencvs_switches_are_set_before_it_is_imported():
    code = (
        "import os, sys; from referee.base.environment import prepare; prepare();"
        "print('cv2' in sys.modules, os.environ['OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS'])"
    )
    bare = {name: value for name, value in os.environ.items() if "OPENCV" not in name}
    output = subprocess.check_output([sys.executable, "-c", code], env=bare, text=True)
    assert output.split() == ["False", "0"]
