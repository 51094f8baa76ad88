"""Saved traces, found by the video's content. One that is stale or broken is measured again."""

import hashlib
import math
import zipfile
import zlib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from referee.base.bundled import PACKAGE, model_path
from referee.base.errors import RefereeError
from referee.base.files import cache_folder, make_folder, open_input, whole_file
from referee.base.names import printable
from referee.games.gesture.holds import Onset
from referee.games.gesture.protocol import Reading
from referee.games.pig.nose_cover import MODEL
from referee.rules.games import Game
from referee.tuning.measuring import Progress, measure
from referee.tuning.trace import FaceTrace, Row, Trace
from referee.video.file import VideoFile

FORMAT = 1
_BROKEN = (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def trace_of(
    path: Path,
    game: Game,
    on_progress: Progress = lambda time, duration: None,
    warn: Callable[[str], None] = lambda message: None,
) -> Trace:
    """The video's trace, measured now unless it was saved before."""
    with VideoFile(path) as video:  # first, so that a bad file is refused at once
        place = cache_folder() / "traces" / f"{_content_hash(path)}-{game}.npz"
        stamp = measuring_version()
        if trace := _load(place, game, stamp):
            return trace
        trace = measure(video, game, on_progress)
    try:
        _save(trace, place, stamp)
    except RefereeError as error:
        warn(f"{error} The video will be measured again next time.")
    return trace


def measuring_version() -> str:
    """Changes with the models, and with the code."""
    digest = hashlib.sha256(version("mediapipe").encode())
    for file in sorted([*PACKAGE.rglob("*.py"), *model_path(MODEL).parent.glob("*.onnx")]):
        digest.update(file.read_bytes())
    return f"{FORMAT}:{digest.hexdigest()}"


def _content_hash(path: Path) -> str:
    with open_input(path, "video") as file:
        try:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
        except OSError as error:
            raise RefereeError(f"Cannot read {printable(path)}: {error.strerror}.") from None


def _save(trace: Trace, place: Path, stamp: str) -> None:
    arrays: dict[str, Any] = {
        "version": stamp,
        "size": trace.size,
        "frames": trace.frames,
        "checksums": np.array(trace.checksums, np.uint32),
        "looks": trace.looks,
        "seated_at": [row.time for row in trace.rows],
        "warnings": np.array(trace.warnings, str),
    }
    for number, row in enumerate(trace.rows):
        arrays[f"row{number}"] = row.people
    for number, person in enumerate(trace.people):
        arrays[f"readings{number}"] = np.array([_row(r) for r in person.readings], float)
        arrays[f"faces{number}"] = np.array(person.faces)
    make_folder(place.parent)
    with whole_file(place) as draft:
        np.savez_compressed(draft, **arrays)


def _load(place: Path, game: Game, stamp: str) -> Trace | None:
    try:
        with place.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            return _trace(saved, game) if saved["version"] == stamp else None
    except _BROKEN:
        return None


def _trace(saved: Any, game: Game) -> Trace:
    rows = [
        Row(time, tuple(saved[f"row{number}"].tolist()))
        for number, time in enumerate(saved["seated_at"].tolist())
    ]
    people = [
        FaceTrace([_reading(*row) for row in saved[f"readings{n}"].tolist()], saved[f"faces{n}"])
        for n in range(len(rows[-1].people) if rows else 0)
    ]
    return Trace(
        game,
        tuple(saved["size"].tolist()),
        saved["frames"].tolist(),
        saved["checksums"].tolist(),
        saved["looks"].tolist(),
        rows,
        people,
        saved["warnings"].tolist(),
    )


def _row(reading: Reading) -> tuple[float | None, ...]:
    onset = (reading.onset.at, reading.onset.error) if reading.onset else (None, None)
    return reading.time, reading.level, reading.in_view, *onset


def _reading(time: float, level: float, in_view: float, at: float, error: float) -> Reading:
    onset = None if math.isnan(at) else Onset(at, error)
    return Reading(time, None if math.isnan(level) else level, bool(in_view), onset)
