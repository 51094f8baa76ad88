"""The real live path: files played at their own pace, and a network camera on loopback."""

import _thread
import base64
import os
import socket
import threading
import time
import traceback
from itertools import groupby, islice, pairwise

import pytest

from referee.base.errors import RefereeError
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from referee.video.stream import safe_name
from referee.video.trouble import Trouble, TroubleKind
from tests.video.clips import SIZE, number_in, picture, read, write_clip
from tests.video.server import camera_server, steady, watch

SECRETS = "hunter2", "pathkey", "token9"


def with_secrets(host):
    return f"http://admin:hunter2@{host}/pathkey/video?token=token9"


def until(video, is_enough):
    items = []
    for item in watch(video):
        items.append(item)
        if is_enough(items):
            return items
    pytest.fail(f"The video ended after {story(items)}")


def story(items):
    """What happened, in order, with each run of frames as one word."""
    kinds = (item.kind if isinstance(item, Trouble) else "frames" for item in items)
    return [kind for kind, _ in groupby(kinds)]


def test_a_paced_file_gives_what_a_replay_gives_and_takes_as_long(tmp_path):
    # Still, slow and with a long gap: in a camera, each would be a trouble.
    path = write_clip(tmp_path / "a.mp4", [0, 1, 2, 14, 15], draw=lambda _: picture(0))
    started = time.perf_counter()
    with LiveVideo(str(path), frozen_after=0.1) as video:
        items = list(watch(video))
    assert time.perf_counter() - started >= 0.49
    assert story(items) == ["frames"]
    assert [item.time for item in items] == [frame.time for frame in read(path)[0]]
    assert (video.size, video.rate, video.dropped) == (SIZE, pytest.approx(8), 0)


def test_a_paced_file_passes_on_its_warnings(tmp_path):
    path = write_clip(tmp_path / "a.mkv", range(30))
    os.truncate(path, path.stat().st_size * 6 // 10)
    with LiveVideo(str(path)) as video:
        assert list(watch(video))
    assert "breaks off" in video.warnings[0]


def test_a_reader_that_falls_behind_costs_old_frames_and_not_memory(tmp_path):
    path = write_clip(tmp_path / "a.mp4", range(20))
    with LiveVideo(str(path), max_bytes=5 * read(path)[0][0].nbytes) as video:
        items = watch(video)
        next(items)
        deadline = time.monotonic() + 20
        while video.dropped < 14 and time.monotonic() < deadline:
            time.sleep(0.01)
        assert video.backlog == pytest.approx(4 / 30)
        assert [number_in(frame) for frame in items] == [15, 16, 17, 18, 19]
        assert (video.dropped, video.backlog) == (14, 0)


def test_a_stream_that_freezes_drops_and_comes_back(capfd):
    noticed = threading.Event()

    def stalls_then_drops(viewer):
        viewer.begin()
        viewer.show(range(20))
        noticed.wait(20)

    def busy(viewer):
        viewer.send_error(503)

    def has_recovered(items):
        if story(items)[-2:] == ["frames", "frozen"]:
            noticed.set()
        return story(items)[-3:] == ["busy", "back", "frames"]

    with (
        camera_server(stalls_then_drops, busy, steady) as server,
        LiveVideo(with_secrets(server.host), frozen_after=0.6) as video,
    ):
        items = until(video, has_recovered)

    assert story(items)[-6:] == ["frames", "frozen", "unplugged", "busy", "back", "frames"]
    frames = [item for item in items if isinstance(item, Frame)]
    assert all(a.time < b.time for a, b in pairwise(frames))
    assert all(a.time <= b.time for a, b in pairwise(items))
    assert frames[-1].time - frames[-2].time > 0.6
    for trouble in (item for item in items if isinstance(item, Trouble)):
        assert server.host in trouble.message
        assert not any(secret in repr(trouble) for secret in SECRETS)
    assert capfd.readouterr().err == ""


def test_the_same_picture_over_and_over_is_frozen():
    noticed = threading.Event()

    def sticks(viewer):
        viewer.begin()
        viewer.show(range(15))
        while not noticed.is_set():
            viewer.show([15])
        viewer.show(range(16, 1000))

    def has_recovered(items):
        if story(items)[-2:] == ["frames", "frozen"]:
            noticed.set()
        return noticed.is_set() and isinstance(items[-1], Frame) and number_in(items[-1]) > 16

    with camera_server(sticks) as server, LiveVideo(server.url, frozen_after=0.6) as video:
        items = until(video, has_recovered)
    assert story(items)[-3:] == ["frozen", "back", "frames"]
    assert all(a < b for a, b in pairwise(number_in(i) for i in items if isinstance(i, Frame)))


def test_mjpeg_is_dated_by_arrival_and_not_at_ffmpegs_25_a_second():
    def ten_a_second(viewer):
        viewer.begin()
        viewer.show(range(200), step=0.1)

    with camera_server(ten_a_second) as server, LiveVideo(server.url) as video:
        frames = [item for item in islice(watch(video), 9) if isinstance(item, Frame)]
        assert frames[-1].time > 0.06 * (len(frames) - 1)
        assert 0 < video.rate < 17
        assert video.size == SIZE


def test_a_stream_with_its_own_times_keeps_them_through_a_burst(tmp_path):
    numbers = [number for number in range(60) if number % 7 != 3]
    data = write_clip(tmp_path / "a.ts", numbers).read_bytes()

    def all_at_once(viewer):
        viewer.begin("video/mp2t")
        viewer.wfile.write(data)

    with camera_server(all_at_once) as server, LiveVideo(server.url) as video:
        *frames, lost = until(video, lambda items: isinstance(items[-1], Trouble))
    assert [frame.time * 30 for frame in frames] == pytest.approx(numbers)
    assert lost.kind == "unplugged"


def test_a_recording_on_a_web_server_plays_once_at_its_own_pace(tmp_path):
    data = write_clip(tmp_path / "a.mp4", range(10), muxer={"movflags": "+faststart"}).read_bytes()

    def download(viewer):
        viewer.begin("video/mp4", len(data))
        viewer.wfile.write(data)

    started = time.perf_counter()
    with camera_server(download) as server, LiveVideo(server.url) as video:
        assert [number_in(frame) for frame in watch(video)] == list(range(10))
    assert time.perf_counter() - started >= 0.29


def then_silence(viewer):
    viewer.begin()
    viewer.show(range(30), step=0)
    viewer.hang()


def test_stop_from_another_thread_ends_a_silent_stream():
    with camera_server(then_silence) as server, LiveVideo(server.url, frozen_after=20) as video:
        threading.Timer(0.1, video.stop).start()
        assert set(story(video)) <= {"frames"}


def test_ctrl_c_gets_through_while_a_stream_is_opening():
    def never_answers(viewer):
        _thread.interrupt_main()
        viewer.hang()

    with (
        camera_server(never_answers) as server,
        pytest.raises(KeyboardInterrupt),
        LiveVideo(server.url),
    ):
        pass


def test_ctrl_c_gets_through_while_a_stream_is_silent():
    with camera_server(then_silence) as server, LiveVideo(server.url, frozen_after=20) as video:
        threading.Timer(0.3, _thread.interrupt_main).start()
        with pytest.raises(KeyboardInterrupt):
            list(video)
        server.closing.set()


def test_the_password_reaches_the_camera():
    def asks(viewer):
        if (
            viewer.headers["Authorization"]
            == f"Basic {base64.b64encode(b'admin:hunter2').decode()}"
        ):
            return steady(viewer)
        viewer.send_response(401)
        viewer.send_header("WWW-Authenticate", 'Basic realm="camera"')
        return viewer.end_headers()

    with camera_server(asks) as server, LiveVideo(with_secrets(server.host)) as video:
        assert isinstance(next(watch(video)), Frame)
        assert video.name == f"http://{server.host}"


def refusal_of(camera):
    """All that a traceback or a log could show of the error, hidden causes included."""
    with pytest.raises(RefereeError) as refusal, LiveVideo(camera):
        pass
    assert refusal.value.__context__ is None
    text = "".join(traceback.format_exception(refusal.value))
    assert not any(secret in text for secret in SECRETS)
    return str(refusal.value)


def web_page(viewer):
    viewer.begin("text/html")
    viewer.wfile.write(b"<html>Welcome to your camera</html>")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (lambda viewer: viewer.send_error(401), "is denied"),
        (lambda viewer: viewer.send_error(403), "is denied"),
        (lambda viewer: viewer.send_error(503), "is busy"),
        (lambda viewer: viewer.send_error(404), "no video at that address"),
        (web_page, "No video comes from"),
    ],
)
def test_a_stream_that_will_not_open_is_named_without_its_secrets(script, cause, capfd):
    with camera_server(script) as server:
        message = refusal_of(with_secrets(server.host))
    assert cause in message
    assert server.host in message
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("http://", "No video comes from"),
        ("RTSP://", "No video comes from"),
        ("rtps://", "should start with"),
        ("rtsp:/", "starts with"),
        ("", "starts with"),
    ],
)
def test_a_dead_or_mistyped_address_shows_no_secret(start, cause):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = with_secrets(f"127.0.0.1:{unanswered.getsockname()[1]}")
        assert cause in refusal_of(address.replace("http://", start))


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("rtsp://admin:p@ss@cam.example:554/user=a&password=b", "rtsp://cam.example:554"),
        ("http://[::1]:8080/video#key", "http://[::1]:8080"),
        ("srt://cam.example:9000?passphrase=secret", "srt://cam.example:9000"),
        ("rtsp://admin:12/34@cam.example/", "the stream"),
        ("http://cam.example/video?pwd=p@ss", "the stream"),
        ("rtsp://admin:secret", "the stream"),
    ],
)
def test_only_the_host_is_shown(url, name):
    assert safe_name(url) == name


def test_a_patient_camera_that_will_not_open_is_a_trouble_and_is_tried_again():
    def refuse(viewer):
        viewer.send_error(503)

    with camera_server(refuse, refuse, steady) as server:  # noqa: SIM117
        with LiveVideo(server.url, is_patient=True) as video:
            first, back, frame = islice(watch(video), 3)
    assert (first.kind, back.kind, frame.width) == (TroubleKind.BUSY, TroubleKind.BACK, 128)
