import threading

from referee.video import file


def test_ffmpeg_opens_a_file_where_it_cannot_swallow_ctrl_c(pig_match, monkeypatch):
    read, readers = file._Source.read, set()

    def noted(source, size):
        if size != file.HEAD:  # so it is FFmpeg that asks
            readers.add(threading.current_thread())
        return read(source, size)

    monkeypatch.setattr(file._Source, "read", noted)
    file.VideoFile(pig_match.video).close()
    assert readers
    assert threading.main_thread() not in readers
