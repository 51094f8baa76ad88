import av
import pytest

from referee.base.errors import RefereeError
from referee.video.writer import VideoWriter
from tests.video.clips import SIZE, looks_right, number_in, picture, read


def test_what_is_written_reads_back_and_suits_a_browser(tmp_path, capfd):
    path, times = tmp_path / "Katrīna 100%d.mp4", [7, 7.033, 7.1, 7.5, 7.533]
    with VideoWriter(path) as writer:
        for number, time in enumerate(times):
            writer.write(time, picture(number, (256, 128) if number == 3 else (129, 65)))
        assert not path.exists()

    frames, warnings = read(path)
    assert [frame.time + 7 for frame in frames] == pytest.approx(times)
    assert [(number_in(frame), frame.width, frame.height) for frame in frames] == [
        (number, *SIZE) for number in range(5)
    ]
    assert all(map(looks_right, frames))
    with av.open(str(path)) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    assert (warnings, list(tmp_path.iterdir()), capfd.readouterr().err) == ([], [path], "")


def write_until_interrupted(path):
    with VideoWriter(path) as writer:
        for number in range(60):
            writer.write(number / 30, picture(number))
        raise KeyboardInterrupt


def test_an_interrupted_video_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.mp4"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_until_interrupted(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.mp4", "no pictures"), ("a.gif", r"\.mp4"), ("in.mp4", "replace"), ("no/a.mp4", "folder")],
)
def test_refusals_leave_nothing_behind(name, cause, tmp_path):
    source = tmp_path / "in.mp4"
    source.write_text("the game")
    with pytest.raises(RefereeError, match=cause), VideoWriter(tmp_path / name, [source]):
        pass
    assert (list(tmp_path.iterdir()), source.read_text()) == ([source], "the game")
