"""Loading the vision libraries: advice when they fail, and quiet when they do not."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.base.errors import RefereeError

_LINUX_LIBRARIES = ("libGL.so", "libglib-2.0.so", "libgthread-2.0.so")


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Wraps the imports of OpenCV, MediaPipe and PyAV, which wait until they are needed."""
    try:
        yield
    except ImportError as error:
        if missing := next((name for name in _LINUX_LIBRARIES if name in str(error)), None):
            raise RefereeError(
                f"OpenCV needs the system library {missing}. On Debian or Ubuntu, run"
                " `sudo apt install libgl1 libglib2.0-0`; on Fedora, install mesa-libGL and glib2."
            ) from error
        reason = str(error).strip().partition("\n")[0]
        raise RefereeError(f"A library would not load ({reason}). Reinstall Referee.") from error


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """For C++ that prints to the process's stderr, whatever its log level."""
    sys.stderr.flush()
    real = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(real, 2)
        os.close(real)
