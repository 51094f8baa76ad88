"""`play --record`."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.cli import terminal

if TYPE_CHECKING:
    from referee.video.frame import Frame


@contextmanager
def recording(path: Path | None) -> Iterator[Callable[[Frame | None], None]]:
    """Gives a function that takes each live frame. Without a path, it keeps none."""
    if path is None:
        yield lambda frame: None
        return
    if os.path.lexists(path):  # last week's party cannot be played again
        raise RefereeError(f"{path} already exists. Give --record a new name.")
    with loading_libraries():
        from referee.video.recorder import Recorder
    recorder = Recorder(path)
    try:
        with recorder, _ending_gently():
            yield recorder.add
    finally:
        if recorder.has_frames and not recorder.failure:
            terminal.aside(f"The recording is in {path}.", "dim")
    if recorder.failure:
        raise recorder.failure


@contextmanager
def _ending_gently() -> Iterator[None]:
    """Closing the terminal must finish the file, as Ctrl-C does."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {ending: signal.signal(ending, signal.default_int_handler) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
