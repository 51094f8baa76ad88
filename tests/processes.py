"""A fixture for the tests that need `referee` as a process of its own."""

import os
import signal
import subprocess
import sys
import threading

import pytest

PATIENCE = 240  # seconds after which a command is killed, so that a broken test cannot hang
ON_WINDOWS = sys.platform == "win32"


def interrupt(process):
    """As Ctrl-C would. Windows can send one process only Ctrl-Break, which we treat alike."""
    process.send_signal(signal.CTRL_BREAK_EVENT if ON_WINDOWS else signal.SIGINT)


@pytest.fixture
def launch():
    """Starts a command as a process of its own."""
    started = []
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not ON_WINDOWS:  # and likewise a hang-up, under nohup
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    def launch(*arguments, **options):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "referee", *map(str, arguments)]
        usual = {"encoding": "utf-8", "env": os.environ | {"PYTHONIOENCODING": "utf-8"}}
        if ON_WINDOWS:
            usual["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(command, **pipes | usual | options)
        alarm = threading.Timer(PATIENCE, process.kill)
        alarm.start()
        started.append((process, alarm))
        return process

    yield launch
    for process, alarm in started:
        alarm.cancel()
        with process:
            process.kill()
