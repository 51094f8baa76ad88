"""Network cameras mostly speak RTSP. This one says just enough of it, on loopback."""

import re
import socket
import struct
import threading
from contextlib import suppress

import av
import pytest

from referee.video.frame import Frame
from referee.video.live import LiveVideo
from tests.video.clips import X264, looks_right, number_in, write_clip
from tests.video.server import watch

DESCRIPTION = (
    "v=0\r\ns=camera\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n"
    "a=fmtp:96 packetization-mode=1\r\na=control:video\r\n"
)


def rtp_packets(path):
    """Each H.264 unit of the clip in a packet of its own, framed for TCP."""
    with av.open(str(path)) as clip:
        units = [
            (packet.pts, unit)
            for packet in clip.demux()
            for unit in re.split(b"\0?\0\0\1", bytes(packet))[1:]
        ]
    for count, (ticks, unit) in enumerate(units):
        packet = struct.pack(">BBHII", 0x80, 96, count, ticks, 1) + unit
        yield struct.pack(">cBH", b"$", 0, len(packet)) + packet


def serve(listener, packets):
    connection, _ = listener.accept()
    with connection, connection.makefile() as lines, suppress(OSError):
        while request := "".join(iter(lambda: lines.readline().strip("\n"), "")):
            body = DESCRIPTION if request.startswith("DESCRIBE") else ""
            connection.sendall(
                f"RTSP/1.0 200 OK\r\n{re.search(r'CSeq: [0-9]+', request)[0]}\r\nSession: 1\r\n"
                "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            if request.startswith("PLAY"):
                connection.sendall(b"".join(packets))
                return


def test_an_rtsp_camera_is_read_with_its_own_times(tmp_path, capfd):
    numbers = [number for number in range(60) if number % 7 != 3]
    clip = write_clip(tmp_path / "a.ts", numbers, options={**X264, "bf": "0"})
    frames = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=(listener, rtp_packets(clip)), daemon=True).start()
        with LiveVideo(f"rtsp://127.0.0.1:{listener.getsockname()[1]}/live") as video:
            for item in watch(video):
                if not isinstance(item, Frame):
                    break
                frames.append(item)

    assert [number_in(frame) for frame in frames[:50]] == numbers[:50]
    assert [frame.time * 30 for frame in frames[:50]] == pytest.approx(numbers[:50], abs=0.01)
    assert all(map(looks_right, frames))
    assert item.kind == "unplugged"
    assert capfd.readouterr().err == ""
