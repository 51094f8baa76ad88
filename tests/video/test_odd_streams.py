"""Cameras that serve something other than a tidy stream, and proxies that must see none of it."""

import socket
from contextlib import suppress
from itertools import islice

import pytest

from referee.base.errors import RefereeError
from referee.video.file import VideoFile
from referee.video.frame import Frame
from referee.video.live import LiveVideo
from referee.video.photo import is_photo
from tests.video.clips import jpeg, number_in, write_clip
from tests.video.server import camera_server, watch


def serving(data, kind, length=None):
    def script(viewer):
        viewer.begin(kind, length or len(data))
        viewer.wfile.write(data)

    return script


def numbers_from(video, count):
    frames = (item for item in watch(video) if isinstance(item, Frame))
    return [number_in(frame) for frame in islice(frames, count)]


def test_mjpeg_with_no_first_boundary_is_read():
    def careless(viewer):
        viewer.begin()
        data = jpeg(0)
        viewer.wfile.write(b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(data))
        viewer.wfile.write(data + b"\r\n")
        viewer.show(range(1, 250))

    with camera_server(careless) as server, LiveVideo(server.url) as video:
        numbers = numbers_from(video, 8)
    assert (len(numbers), numbers) == (8, sorted(set(numbers)))


def test_a_snapshots_address_is_named_as_one():
    with (
        camera_server(serving(jpeg(1), "image/jpeg")) as server,
        pytest.raises(RefereeError, match="one photo, not a video"),
        LiveVideo(server.url) as video,
    ):
        list(watch(video))


@pytest.mark.parametrize("share", [0.6, 1])
def test_a_recording_that_is_cut_short_on_the_server_says_so(share, tmp_path):
    data = write_clip(tmp_path / "a.mp4", range(40), muxer={"movflags": "faststart"}).read_bytes()
    script = serving(data[: int(share * len(data))], "video/mp4")
    with camera_server(script) as server, LiveVideo(server.url) as video:
        assert numbers_from(video, 99)
    assert len(video.warnings) == (share < 1)


def test_a_bare_mjpeg_file_is_a_video_and_a_photo_with_extras_is_not(tmp_path):
    (tmp_path / "a.mjpeg").write_bytes(b"".join(map(jpeg, range(12))))
    (tmp_path / "a.jpg").write_bytes(b"".join(map(jpeg, range(3))))
    with VideoFile(tmp_path / "a.mjpeg") as video:
        assert [number_in(frame) for frame in video] == list(range(12))
    assert "evenly spaced" in video.warnings[0]
    assert (is_photo(tmp_path / "a.mjpeg"), is_photo(tmp_path / "a.jpg")) == (False, True)


def test_srt_is_not_offered():
    with pytest.raises(RefereeError, match="not a kind of stream") as refusal:
        LiveVideo("srt://127.0.0.1:9")
    assert "srt" not in str(refusal.value)


@pytest.fixture
def proxy(monkeypatch):
    with camera_server(lambda viewer: viewer.send_error(502)) as server:
        server.RequestHandlerClass = type(
            "Proxy", (server.RequestHandlerClass,), {"do_CONNECT": lambda self: self.do_GET()}
        )
        monkeypatch.setenv("http_proxy", f"http://{server.host}")
        monkeypatch.setenv("no_proxy", "")
        yield server


def test_no_part_of_a_playlist_goes_through_a_proxy(proxy, tmp_path):
    playlist = b"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\na.ts\n#EXT-X-ENDLIST\n"
    part = write_clip(tmp_path / "a.ts").read_bytes()
    scripts = serving(playlist, "application/vnd.apple.mpegurl"), serving(part, "video/mp2t")
    with camera_server(*scripts) as server, LiveVideo(f"{server.url}.m3u8") as video:
        assert len(numbers_from(video, 5)) == 5
    assert proxy.visits == []


def test_rtsps_goes_straight_to_the_camera(proxy, monkeypatch):
    monkeypatch.setattr("referee.video.stream._OPEN_TIMEOUT", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as camera:
        with suppress(RefereeError), LiveVideo(f"rtsps://127.0.0.1:{camera.getsockname()[1]}/a"):
            pass
        camera.settimeout(1)
        with camera.accept()[0] as connection:
            assert connection.recv(1) == b"\x16"  # the start of a TLS handshake
    assert proxy.visits == []
