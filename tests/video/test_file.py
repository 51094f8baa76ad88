"""Whatever a phone, camcorder, chat app or browser saves gives the same pictures and times."""

import gc
import weakref
from fractions import Fraction

import av
import numpy as np
import pytest

from referee.video.file import VideoFile
from tests.video.clips import (
    SIZE,
    SKIN,
    X264,
    jpeg,
    looks_right,
    number_in,
    picture,
    read,
    tag_matrix,
    write_clip,
)

X265 = {"preset": "ultrafast", "x265-params": "log-level=none:pools=none:qp=12"}
FORMS = {
    "plain.mp4": {},
    "Katrīnas ballīte (1) 100%d 猪.mp4": {},
    "no-suffix": {"container": "mp4"},
    "wrong-suffix.jpg": {"container": "matroska"},
    "variable-rate.mp4": {"numbers": [0, 5, 10, 11, 12, 13, 19, 20, 90, 91]},
    "slow-camera.mp4": {"numbers": range(0, 40, 2)},
    "late-start.mkv": {"numbers": range(200, 220)},
    "screen-at-rest.mkv": {"numbers": [0, 1, 2, 250, 251]},
    "longer-sound.mp4": {"sound": 3},
    "longer-sound.mkv": {"sound": 3},
    "fragments.mp4": {"muxer": {"movflags": "frag_keyframe+empty_moov"}},
    "browser-recording.webm": {"codec": "libvpx", "muxer": {"live": "1"}},
    "vp9.webm": {"codec": "libvpx-vp9", "options": {"deadline": "realtime"}},
    "hevc-10bit.mov": {"codec": "libx265", "options": X265, "pix_fmt": "yuv420p10le"},
    "webcam-mjpeg.avi": {"codec": "mjpeg", "pix_fmt": "yuvj422p"},
    "b-frames.avi": {},
    "old-phone.3gp": {"codec": "mpeg4"},
    "camcorder.mts": {"container": "mpegts"},
    "dvd.mpg": {"codec": "mpeg2video"},
    "windows.wmv": {"codec": "wmv2"},
    "obs.flv": {},
    "bare.h264": {},
    "full-range.mp4": {"color_range": 2},
    "full-range.webm": {"codec": "libvpx-vp9", "color_range": 2},
    "screen-444.mkv": {"pix_fmt": "yuv444p"},
    "screen-rgb.mov": {"codec": "png", "pix_fmt": "rgb24"},
    "editor.mov": {"codec": "prores", "pix_fmt": "yuv422p10le"},
    "odd-size.webm": {"codec": "libvpx", "draw": lambda n: picture(n, (129, 65))},
    "odd-size-444.mkv": {"pix_fmt": "yuv444p", "draw": lambda n: picture(n, (129, 65))},
    "wide-pixels.mp4": {"sample_aspect_ratio": Fraction(2), "draw": lambda n: picture(n, (64, 64))},
    "tall-pixels.mp4": {
        "sample_aspect_ratio": Fraction(1, 2),
        "draw": lambda n: picture(n, (128, 32)),
    },
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_pictures_at_the_same_times(name, tmp_path, capfd):
    numbers = list(FORMS[name].get("numbers", range(20)))
    path = write_clip(tmp_path / name, **FORMS[name])
    capfd.readouterr()

    frames, warnings = read(path)

    assert [number_in(frame) for frame in frames] == numbers
    times = [(number - numbers[0]) / 30 for number in numbers]
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.001)
    assert {(frame.width, frame.height) for frame in frames} == {SIZE}
    assert all(map(looks_right, frames))
    assert warnings == []
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("matrix", "stored"),
    [
        ((1, 0, 0, 1), lambda rgb: rgb),
        ((0, 1, -1, 0), lambda rgb: np.rot90(rgb, 1)),  # a phone held upright
        ((-1, 0, 0, -1), lambda rgb: np.rot90(rgb, 2)),
        ((0, -1, 1, 0), lambda rgb: np.rot90(rgb, 3)),
        ((-1, 0, 0, 1), np.fliplr),
        ((1, 0, 0, -1), np.flipud),
        ((0, 1, 1, 0), lambda rgb: rgb.swapaxes(0, 1)),
        ((0, -1, -1, 0), lambda rgb: np.rot90(rgb, 2).swapaxes(0, 1)),
    ],
)
def test_rotation_and_flip_tags_are_applied(matrix, stored, tmp_path):
    path = write_clip(tmp_path / "phone.MOV", range(5), draw=lambda n: stored(picture(n)))
    tag_matrix(path, *matrix)
    frames, _ = read(path)
    assert [(number_in(frame), frame.width, frame.height) for frame in frames] == [
        (number, *SIZE) for number in range(5)
    ]
    assert all(map(looks_right, frames))


def test_dim_and_black_pictures_are_given_as_they_are(tmp_path):
    path = write_clip(tmp_path / "dim.mp4", range(8), draw=lambda n: picture(0) // 2 * (n >= 4))
    reds = [frame.rgb()[16, 16, 0] for frame in read(path)[0]]
    assert reds == pytest.approx([0] * 4 + [SKIN[0] / 2] * 4, abs=4)


def test_interlaced_video_loses_its_combing_and_no_frame(tmp_path):
    def two_fields(number):
        rgb = np.zeros((64, 128, 3), np.uint8)
        rgb[0::2, : 8 + 16 * number] = rgb[1::2, : 16 + 16 * number] = 255
        return rgb

    def combing(luma):
        return np.abs(np.diff(luma[8:56].astype(int), axis=0)).mean()

    options = {**X264, "x264-params": "tff=1"}
    path = write_clip(tmp_path / "a.ts", range(7), options=options, draw=two_fields)
    frames, _ = read(path)
    assert [frame.time for frame in frames] == pytest.approx(np.arange(7) / 30)
    assert combing(two_fields(3)[..., 0]) > 10
    assert max(combing(frame.y) for frame in frames[1:-1]) < 2


def pq(nits):
    power = (nits / 10_000) ** 0.1593
    return ((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.84


def hlg(nits):
    return 0.1788 * np.log(12 * (nits / 1000) ** (1 / 1.2) - 0.2847) + 0.5599


@pytest.mark.parametrize(("transfer", "encode"), [(16, pq), (18, hlg)])
def test_hdr_is_not_washed_out(transfer, encode, tmp_path):
    to_wide_gamut = np.array([[0.627, 0.329, 0.043], [0.069, 0.920, 0.011], [0.016, 0.088, 0.896]])
    signal = encode(203 * to_wide_gamut @ (np.array(SKIN) / 255) ** 2.4)
    rgb = np.full((64, 64, 3), np.rint(signal * 255), np.uint8)
    settings = {"pix_fmt": "yuv420p10le", "color_trc": transfer}
    frames, _ = read(write_clip(tmp_path / "hdr.mov", range(2), draw=lambda _: rgb, **settings))
    assert np.abs(rgb[0, 0].astype(int) - SKIN).max() > 35
    assert frames[0].rgb()[32, 32] == pytest.approx(SKIN, abs=16)


def joined(folder, *takes):
    """Camcorders' files can be joined end to end, and people do."""
    paths = [write_clip(folder / f"{n}.ts", **take) for n, take in enumerate(takes)]
    (folder / "joined.mts").write_bytes(b"".join(path.read_bytes() for path in paths))
    return folder / "joined.mts"


def test_a_camcorder_clock_that_jumps_is_mended(tmp_path):
    takes = range(10), range(25_600, 25_610), range(10)
    frames, warnings = read(joined(tmp_path, *({"numbers": take} for take in takes)))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(30) / 30, abs=0.02)
    assert warnings == []


def test_a_change_of_size_loses_no_detail_and_keeps_the_shape_of_faces(tmp_path):
    sizes = SIZE, (256, 128), SIZE, (64, 64)
    takes = [
        {
            "numbers": range(n * 5, n * 5 + 5),
            "draw": lambda number, size=size: picture(number, size),
        }
        for n, size in enumerate(sizes)
    ]
    frames, _ = read(joined(tmp_path, *takes))
    shown = [(frame.width, frame.height) for frame in frames]
    assert shown == [SIZE] * 5 + [(256, 128)] * 10 + [(64, 64)] * 5
    assert all(map(looks_right, frames))


def test_a_larger_track_of_stills_is_passed_over(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as file:
        tracks = [(file.add_stream("libx264", rate), n) for rate, n in ((30, 10), (1, 2))]
        for (stream, _), size in zip(tracks, (SIZE, (256, 128)), strict=True):
            stream.width, stream.height = size
        for stream, count in tracks:
            for number in range(count):
                rgb = picture(number, (stream.width, stream.height))
                file.mux(stream.encode(av.VideoFrame.from_ndarray(rgb, format="rgb24")))
            file.mux(stream.encode())
    assert len(read(tmp_path / "a.mp4")[0]) == 10


def test_4k_is_shrunk(tmp_path):
    options = {"preset": "ultrafast"}
    path = write_clip(
        tmp_path / "a.mp4", [0], "libx264", options, lambda n: picture(n, (3840, 2160))
    )
    (frame,), _ = read(path)
    assert (frame.width, frame.height) == (2560, 1440)
    assert looks_right(frame)


def test_cover_art_is_skipped(tmp_path):
    clip, path = write_clip(tmp_path / "clip.mp4"), tmp_path / "covered.mp4"
    with av.open(str(clip)) as source, av.open(str(path), "w") as output:
        cover = output.add_stream("mjpeg", width=256, height=256, pix_fmt="yuvj422p")
        cover.disposition = av.stream.Disposition.attached_pic.value
        video = output.add_stream_from_template(source.streams.video[0])
        art = av.Packet(jpeg(99, (256, 256)))
        art.stream, art.pts, art.dts = cover, 0, 0
        output.mux(art)
        for packet in source.demux():
            if packet.size:
                packet.stream = video
                output.mux(packet)
    with av.open(str(path)) as written:
        assert len(written.streams.video) == 2
    assert [number_in(frame) for frame in read(path)[0]] == list(range(20))


def test_length_is_a_hint_that_a_browser_recording_lacks(tmp_path):
    with VideoFile(write_clip(tmp_path / "a.mp4", range(30))) as video:
        assert video.duration == pytest.approx(1)
    with VideoFile(write_clip(tmp_path / "a.webm", **FORMS["browser-recording.webm"])) as video:
        assert video.duration is None


def test_ordinary_frames_are_not_copied_and_are_freed_at_once(tmp_path):
    gc.disable()
    try:
        with VideoFile(write_clip(tmp_path / "a.mp4", range(60))) as video:
            planes = []
            for frame in video:
                assert not frame.y.flags.owndata
                assert not frame.y.flags.writeable
                planes.append(weakref.ref(frame.y.base))
            assert sum(plane() is not None for plane in planes) <= 2
    finally:
        gc.enable()
