"""Reads a refereed recording a second time, and writes it with the referee's marks."""

from collections.abc import Callable, Iterable

from referee.output.annotations import Annotations
from referee.output.painter import call_ends, paint
from referee.video.frame import Frame
from referee.video.sound import Sound
from referee.video.writer import VideoWriter

_STEP = 1 / 30  # seconds


def annotate(
    frames: Iterable[Frame],
    sound: Sound,
    notes: Annotations,
    writer: VideoWriter,
    on_progress: Callable[[float], None],
) -> None:
    """A second pass, since a signal is dated only some time after it began."""
    writer.size, heard = notes.size, None
    for frame in frames:
        writer.write(frame.time, paint(frame.rgb(), frame.time, notes))
        if heard is not None and writer.has_sound:
            writer.write_sound(frame.time, sound(heard, frame.time))
        heard = frame.time
        on_progress(frame.time)
    # The last picture stays until the last verdict has been shown.
    time, rgb = frame.time + _STEP, frame.rgb()
    while notes.calls and time < call_ends(notes.calls[-1]):
        writer.write(time, paint(rgb, time, notes))
        time += _STEP
