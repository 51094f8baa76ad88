"""Damaged files give what they can, and files that are no video are refused by name."""

import os
import random
from itertools import pairwise

import av
import pytest

from referee.base.errors import RefereeError
from tests.video.clips import (
    add_sound,
    jpeg,
    looks_right,
    number_in,
    read,
    write_clip,
)
from tests.video.server import camera_server, steady


def packets_of(path):
    with av.open(str(path)) as video:
        return [(packet.pos, packet.size) for packet in video.demux(video=0) if packet.size]


def spoil(path, packet):
    position, size = packets_of(path)[packet]
    with path.open("r+b") as file:
        file.seek(position)
        file.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("cut-short.mkv", {}),
        ("cut-short.mp4", {"muxer": {"movflags": "+faststart"}}),
        ("cut-short.avi", {"codec": "mjpeg", "pix_fmt": "yuvj420p"}),
    ],
)
def test_a_file_cut_short_says_where(name, form, tmp_path, capfd):
    path = write_clip(tmp_path / name, range(90), **form)
    os.truncate(path, packets_of(path)[60][0] + 10)
    frames, (warning,) = read(path)
    assert [number_in(frame) for frame in frames[:55]] == list(range(55))
    assert f"{name} breaks off at 0:0{frames[-1].time:.1f}" in warning
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("packet", [30, 31], ids=["key frame", "just after one"])
def test_damage_in_the_middle_is_a_gap_and_never_a_smeared_picture(packet, tmp_path):
    path = write_clip(tmp_path / "scratched.mp4", range(60))
    spoil(path, packet)
    frames, (warning,) = read(path)
    numbers = [number_in(frame) for frame in frames]
    assert set(range(27)) | set(range(40, 60)) <= set(numbers)
    assert not set(range(31, 40)) & set(numbers)
    assert [frame.time * 30 for frame in frames] == pytest.approx(numbers)
    assert all(map(looks_right, frames))
    assert "scratched.mp4 is damaged from 0:0" in warning
    assert "to 0:01.3" in warning


def test_a_damaged_start_is_skipped_and_said(tmp_path):
    path = write_clip(tmp_path / "a.mp4", range(30))
    spoil(path, 0)
    frames, (warning,) = read(path)
    assert (frames[0].time, number_in(frames[0]), len(frames)) == (0, 10, 20)
    assert "damaged at its start" in warning


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.avi"])
def test_random_damage_gives_frames_in_order_or_a_plain_error(name, tmp_path, capfd):
    path = write_clip(tmp_path / name, range(30), sound=1)
    whole, chance, readable = path.read_bytes(), random.Random(1), 0
    for _ in range(25):
        data = bytearray(whole)
        for _ in range(5):
            data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        try:
            frames, _ = read(path)
        except RefereeError:
            continue
        readable += 1
        assert frames[0].time == 0
        assert all(a.time < b.time and a.y.shape == b.y.shape for a, b in pairwise(frames))
    assert readable > 12
    assert capfd.readouterr().err == ""


def sound_only(path):
    with av.open(str(path), "w", "mp4") as output:
        add_sound(output, output.add_stream("aac", rate=8000, layout="mono"), 1)


def unfinished(path):
    data = write_clip(path).read_bytes()
    path.write_bytes(data[: data.rindex(b"moov") - 4])


def all_spoilt(path):
    write_clip(path, [0])
    spoil(path, 0)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "There is no video at"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("not a video\n" * 500), "is not a video"),
        (lambda path: path.write_bytes(jpeg(1)), "is a photo"),
        (lambda path: path.write_text("YUV4MPEG2 W10000 H10000 F30:1\n"), "limit is 8192x4352"),
        (lambda path: path.write_text("YUV4MPEG2 W8 H8 F30:1\n"), "too small"),
        (sound_only, "sound but no video"),
        (unfinished, "cut short"),
        (all_spoilt, "no picture that can be read"),
    ],
)
def test_what_is_no_video_is_refused_by_name(make, cause, tmp_path, capfd):
    make(tmp_path / "party.mp4")
    with pytest.raises(RefereeError, match=cause) as refusal:
        read(tmp_path / "party.mp4")
    assert "party.mp4" in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}.ts\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile clip.mp4\nfile {url}\n",
    ],
)
def test_a_playlist_fetches_nothing(text, tmp_path, monkeypatch):
    write_clip(tmp_path / "clip.mp4")
    monkeypatch.chdir(tmp_path)
    with camera_server(steady) as server:
        path = tmp_path / "list.m3u8"
        path.write_text(text.format(url=server.url))
        with pytest.raises(RefereeError, match="playlist"):
            read(path)
        monkeypatch.setattr("referee.video.file._PLAYLISTS", ())  # one that we fail to recognise
        with pytest.raises(RefereeError, match="not a video"):
            read(path)
        assert server.visits == []
