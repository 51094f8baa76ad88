"""Loading the vision libraries: advice when they fail, and quiet when they do not."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from pathlib import Path

from referee.base.errors import RefereeError

_LINUX_LIBRARIES = ("libGL.so", "libglib-2.0.so", "libgthread-2.0.so")
_ON_WINDOWS = (
    "Install the latest Visual C++ Redistributable (x64) from Microsoft, and on an N edition of"
    " Windows also the Media Feature Pack."
)


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Wraps the imports of OpenCV, MediaPipe and PyAV, which wait until they are needed."""
    try:
        with _interruptible():
            yield
    except ImportError as error:
        if missing := next((name for name in _LINUX_LIBRARIES if name in str(error)), None):
            raise RefereeError(
                f"OpenCV needs the system library {missing}. On Debian or Ubuntu, run"
                " `sudo apt install libgl1 libglib2.0-0`; on Fedora, install mesa-libGL and glib2."
            ) from error
        reason = str(error).strip().partition("\n")[0]
        advice = _ON_WINDOWS if "DLL load failed" in str(error) else "Reinstall Referee."
        raise RefereeError(f"A library would not load ({reason}). {advice}") from error


@contextmanager
def loading_model(path: Path, *refusals: type[Exception]) -> Iterator[bytes]:
    """Gives the file's bytes. `refusals` are what its library raises for bad ones."""
    faults: tuple[type[Exception], ...] = (OSError, *refusals)
    try:
        yield path.read_bytes()
    except faults as error:
        raise RefereeError(
            f"The model {path.name} is damaged or cannot be read. Reinstall Referee."
        ) from error


@contextmanager
def _interruptible() -> Iterator[None]:
    """A library that is loading may swallow Ctrl-C, print it, or pass it on as another error."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    with ExitStack() as afterwards:

        def stop() -> None:
            raise KeyboardInterrupt from None

        def interrupt(*_: object) -> None:
            afterwards.enter_context(redirect_stderr(io.StringIO()))
            afterwards.callback(stop)
            stop()

        for ending in signal.valid_signals():
            if signal.getsignal(ending) is signal.default_int_handler:
                afterwards.callback(signal.signal, ending, signal.signal(ending, interrupt))
        yield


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
