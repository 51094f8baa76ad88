"""`play --record`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.files import check_new
from referee.base.libraries import loading_libraries
from referee.base.wording import counted, listed
from referee.cli import terminal

if TYPE_CHECKING:
    from referee.video.frame import Frame


@contextmanager
def recording(
    path: Path | None, is_forced: bool, cameras: Sequence[str]
) -> Iterator[Callable[[Frame | None], None]]:
    """Gives a function that takes each live frame. Without a path, it keeps none."""
    if path is None:
        yield lambda frame: None
        return
    check_new(path, "--record", is_forced)
    with loading_libraries():
        from referee.video.recorder import Recorder
    recorder = Recorder(path, map(Path, cameras))
    try:
        with recorder:
            yield recorder.add
    finally:
        if recorder.paths:
            terminal.aside(
                f"The recording is in {listed(map(str, recorder.paths.values()))}.", "dim"
            )
        if recorder.dropped:
            lost = counted(recorder.dropped, "frame")
            terminal.warn(f"The computer could not keep up, so the recording is missing {lost}.")
    if recorder.failure:
        raise recorder.failure
