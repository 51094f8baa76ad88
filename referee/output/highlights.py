"""Each round as a short film: the race, the last two in slow motion, and only then the verdict."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from PIL import Image, ImageOps

from referee.output.annotations import Annotations, Call
from referee.output.finish_card import SLOWED, finish_card
from referee.output.lettering import INK
from referee.output.painter import paint_race, paint_verdict
from referee.video.frame import Frame
from referee.video.sound import Sound
from referee.video.writer import VideoWriter

RUN_UP, LONGEST_WAIT = 1.2, 4.0  # seconds before the first signal, and at most before the second
REST, VERDICT = 0.8, 2.5  # seconds on the finish's last picture, and on the verdict
_STEP = 1 / 30  # seconds


def highlights(
    frames: Iterable[Frame],
    sound: Sound,
    notes: Annotations,
    calls: Sequence[Call],
    writer: VideoWriter,
    on_progress: Callable[[float], None],
) -> None:
    writer.size, to_come = notes.size, list(calls)
    clock, before = 0.0, None  # the film's own time, and the last frame of this race
    for frame in frames:
        on_progress(frame.time)
        start, end = _race_of(to_come[0])
        if frame.time < start:
            continue
        clock += frame.time - before.time if before else 0
        writer.write(clock, paint_race(frame.rgb(), frame.time, notes, to_come[0]))
        if before and writer.has_sound:
            writer.write_sound(clock, sound(before.time, frame.time))
        before = frame
        if frame.time >= end:
            clock, before = _finish(frame, notes, to_come.pop(0), writer, clock), None
            if not to_come:
                return
    if before:  # the video ended in the race
        _finish(before, notes, to_come[0], writer, clock)


def _race_of(call: Call) -> tuple[float, float]:
    signals, shots = call.finish.verdict.signals, call.finish.shots
    start = max(signals[0].at - RUN_UP, signals[:2][-1].at - LONGEST_WAIT)
    return start, shots[-1].time if shots else call.finish.verdict.decided_at


def _finish(
    last: Frame, notes: Annotations, call: Call, writer: VideoWriter, clock: float
) -> float:
    """Returns the film's time at its end."""
    size, shots, begins = (last.width, last.height), call.finish.shots, clock + _STEP
    for shot in shots:
        card = finish_card(call.finish, shot, call.roster, side=round(0.48 * last.width))
        clock = begins + SLOWED * (shot.time - shots[0].time)
        writer.write(clock, np.asarray(ImageOps.pad(card, size, Image.Resampling.BICUBIC, INK)))
    verdict = paint_verdict(last.rgb(), last.time, notes, call)
    for time in np.arange(REST, REST + VERDICT, 3 * _STEP):
        writer.write(clock + time, verdict)
    writer.write_sound(clock + REST + VERDICT, np.zeros((2, 0), np.float32))
    return clock + REST + VERDICT
