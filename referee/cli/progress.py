"""A progress bar for long videos, on standard error, when that is a terminal."""

from typing import Self

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from referee.base.wording import clock
from referee.cli import terminal

LONG_VIDEO = 30.0  # seconds; a shorter one is done before a bar could be read


class ProgressBar:
    """Call it with the time reached and the video's length, if that is known."""

    def __init__(self) -> None:
        self._bar = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            console=terminal.errors,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._bar.add_task("", total=None)
        self._is_wanted = terminal.errors.is_interactive

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def __call__(self, time: float, duration: float | None) -> None:
        if self._is_wanted and max(time, duration or 0.0) >= LONG_VIDEO:
            self._bar.update(self._task, description=clock(time), completed=time, total=duration)
            self._bar.start()

    def hide(self) -> None:
        """Make way for a line of text. The bar returns with the next frame."""
        if self._bar.live.is_started:
            self._bar.stop()
