from itertools import islice, pairwise

from referee.video.file import VideoFile
from referee.video.looping_file import LoopingFile
from tests.video.clips import number_in, write_clip


def test_it_loops_its_opening_until_released_and_then_misses_no_frame(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.video.looping_file.OPENING", 0.09)
    with LoopingFile(VideoFile(write_clip(tmp_path / "table.mp4", range(8)))) as video:
        frames = iter(video)
        seen = list(islice(frames, 12))
        video.release()
        seen += frames
    there_and_back = [2, 1, 0, 1, 2, 3]
    assert list(map(number_in, seen)) == [0, 1, 2, 3, *there_and_back * 2, 4, 5, 6, 7]
    assert {round(after.time - before.time, 3) for before, after in pairwise(seen)} == {0.033}
