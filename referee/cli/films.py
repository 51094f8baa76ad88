"""`replay --annotate` and `--highlights`."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from referee.base.errors import RefereeError
from referee.base.files import check_new, check_writable
from referee.base.libraries import loading_libraries
from referee.base.wording import counted, phrase
from referee.cli import terminal
from referee.cli.progress import ProgressBar
from referee.match.plan import Plan
from referee.output.results import Result

if TYPE_CHECKING:
    from referee.output.annotations import Call
    from referee.run.recording import Recording


@dataclass(frozen=True)
class Films:
    annotated: Path | None
    highlights: Path | None
    number: int | None  # of the one round that is wanted in the highlights

    @property
    def are_wanted(self) -> bool:
        return bool(self.annotated or self.highlights)

    def check(self, inputs: list[Path], is_forced: bool) -> None:
        if self.number and not self.highlights:
            raise RefereeError("--round is for --highlights. For the house rule, give --rounds.")
        wanted = {"--annotate": self.annotated, "--highlights": self.highlights}
        if len(set(map(os.path.realpath, self._paths))) < len(self._paths):
            raise RefereeError("--annotate and --highlights name the same file. Give each its own.")
        for option, path in wanted.items():
            if path:
                check_writable(path, inputs)
                check_new(path, option, is_forced)

    def made(
        self,
        run: Callable[..., Result],
        reopen: Callable[[], Recording],
        plan: Plan,
        progress: ProgressBar,
    ) -> Result:
        with loading_libraries():
            from referee.output.annotated_video import annotate
            from referee.output.annotations import Annotations
            from referee.output.highlights import highlights
            from referee.output.lettering import can_draw
            from referee.video.mosaic import joined
            from referee.video.writer import VideoWriter
        with ExitStack() as unfinished:
            # First, so that a bad name is refused at once.
            blocks = {path: unfinished.enter_context(ExitStack()) for path in self._paths}
            writers = {path: own.enter_context(VideoWriter(path)) for path, own in blocks.items()}
            for text in (*plan.names, plan.rules.word):
                if not can_draw(text):
                    terminal.warn(
                        f"No font here has all of {text}. Install Noto's fonts to show it."
                    )
            result = run(notes=(notes := Annotations()))
            for path, writer in writers.items():
                with blocks[path], reopen() as again:
                    writer.has_sound, frames = again.has_sound, joined(again, again.cameras)

                    def tell(time: float, again: Recording = again) -> None:
                        progress(time, again.duration)

                    if path == self.annotated:
                        annotate(frames, again.sound, notes, writer, tell)
                    else:
                        calls = self._chosen(notes.calls)
                        highlights(frames, again.sound, notes, calls, writer, tell)
                progress.hide()
                terminal.aside(phrase("The video is in {path}.", path=path), "dim")
        return result

    @property
    def _paths(self) -> list[Path]:
        return [path for path in (self.annotated, self.highlights) if path]

    def _chosen(self, calls: list[Call]) -> list[Call]:
        if chosen := calls[self.number - 1 : self.number] if self.number else calls:
            return chosen
        raise RefereeError(
            f"There is no such round to show: I found {counted(len(calls), 'round')}."
        )
