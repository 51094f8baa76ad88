"""Closing the terminal must tidy up as Ctrl-C does."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Windows' own


@contextmanager
def ending_gently() -> Iterator[None]:
    endings = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    heeded = [each for each in endings if signal.getsignal(each) is signal.SIG_DFL]  # not `nohup`
    for ending in heeded:
        signal.signal(ending, signal.default_int_handler)
    try:
        yield
    finally:
        for ending in heeded:
            signal.signal(ending, signal.SIG_DFL)
