"""Reads a refereed recording a second time, and writes it with the referee's marks."""

from collections.abc import Callable
from pathlib import Path

from referee.output.annotations import Annotations
from referee.output.painter import call_ends, paint
from referee.video.file import VideoFile
from referee.video.writer import VideoWriter

_STEP = 1 / 30  # seconds


def annotate(
    path: Path,
    notes: Annotations,
    writer: VideoWriter,
    on_progress: Callable[[float, float | None], None],
) -> None:
    """A second pass, since a signal is dated only some time after it began."""
    with VideoFile(path) as video:
        for frame in video:
            writer.write(frame.time, paint(frame.rgb(), frame.time, notes))
            on_progress(frame.time, video.duration)
    # The last picture stays until the last verdict has been shown.
    time, rgb = frame.time + _STEP, frame.rgb()
    while notes.calls and time < call_ends(notes.calls[-1]):
        writer.write(time, paint(rgb, time, notes))
        time += _STEP
