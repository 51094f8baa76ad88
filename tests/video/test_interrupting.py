import threading

import pytest

from referee.video import file
from referee.video.sound import read_sound


@pytest.mark.parametrize("use", [lambda path: file.VideoFile(path).close(), read_sound])
def test_ffmpeg_reads_a_file_where_it_cannot_swallow_ctrl_c(use, pig_match, monkeypatch):
    read, readers = file._Source.read, set()

    def noted(source, size):
        if size != file.HEAD:  # so it is FFmpeg that asks
            readers.add(threading.current_thread())
        return read(source, size)

    monkeypatch.setattr(file._Source, "read", noted)
    use(pig_match.video.with_name("pig_ring.mp4"))  # which has sound
    assert readers
    assert threading.main_thread() not in readers
