"""A fixture for the tests that need `referee` as a process of its own."""

import signal
import subprocess
import sys
import threading

import pytest

PATIENCE = 240  # seconds after which a command is killed, so that a broken test cannot hang


@pytest.fixture
def launch():
    """Starts a command as a process of its own."""
    started = []
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def launch(*arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "referee", *map(str, arguments)]
        process = subprocess.Popen(command, text=True, **pipes | options)
        alarm = threading.Timer(PATIENCE, process.kill)
        alarm.start()
        started.append((process, alarm))
        return process

    yield launch
    for process, alarm in started:
        alarm.cancel()
        with process:
            process.kill()
