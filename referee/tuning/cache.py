"""Saved traces, found by the video's content. One that is stale or broken is measured again."""

import hashlib
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from referee.base.bundled import PACKAGE, model_path
from referee.base.errors import RefereeError
from referee.base.files import cache_folder, make_folder, open_input, whole_file
from referee.base.names import printable
from referee.games.gesture.evidence import Evidence
from referee.people.sighting import Claim, Faceless
from referee.rules.games import Game
from referee.run.recording import opened_together
from referee.tuning.measuring import Progress, measure
from referee.tuning.trace import FaceTrace, Reel, Row, Sitter, Trace
from referee.video.clock import Clock
from referee.video.correction import Correction
from referee.video.file import VideoFile
from referee.vision.describing import MODEL

_PARTS = ("evidence", "told_at", "seen_at", "faces")  # of a `FaceTrace`
_BROKEN = (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)


def trace_of(
    paths: Sequence[Path],
    game: Game,
    on_progress: Progress = lambda time, duration: None,
    warn: Callable[[str], None] = lambda message: None,
) -> Trace:
    """The trace of a video from each camera, measured now unless it was saved before."""
    for path in paths:
        VideoFile(path).close()  # first, so that a bad file is refused at once
    contents = hashlib.sha256("".join(map(_content_hash, paths)).encode()).hexdigest()[:32]
    place, stamp = cache_folder() / "traces" / f"{contents}-{game}.npz", measuring_version()
    if trace := _load(place, game, stamp):
        return trace
    with closing(opened_together(game, paths)) as video:
        trace = measure(video, game, on_progress)
    try:
        _save(trace, place, stamp)
    except RefereeError as error:
        warn(f"{error} The video will be measured again next time.")
    return trace


def measuring_version() -> str:
    """Changes with the models, and with the code."""
    digest = hashlib.sha256(version("mediapipe").encode())
    for file in sorted([*PACKAGE.rglob("*.py"), *model_path(MODEL).parent.rglob("*.onnx")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _content_hash(path: Path) -> str:
    with open_input(path, "video") as file:
        try:
            return hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise RefereeError(f"Cannot read {printable(path)}: {error.strerror}.") from None


def _save(trace: Trace, place: Path, stamp: str) -> None:
    arrays: dict[str, Any] = {
        "version": stamp,
        "size": trace.size,
        "shifts": [reel.shift for reel in trace.reels],
        "looks": trace.looks,
        "people": len(trace.people),
        "seated_at": [row.time for row in trace.rows],
        "faceless": np.array([row.faceless or "" for row in trace.rows], str),
        "warnings": np.array(trace.warnings, str),
    }
    for number, reel in enumerate(trace.reels):
        arrays[f"reel{number}"] = reel.times, reel.checksums
        arrays[f"corrections{number}"] = [(since, *each) for since, each in reel.corrections]
    for number, row in enumerate(trace.rows):
        arrays[f"row{number}"] = [(*one[:-2], *one.place, *one.clock) for one in row.sitters]
    for number, person in enumerate(trace.people):
        arrays |= {f"{part}{number}": getattr(person, part) for part in _PARTS}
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
    rows = []
    for number, (time, why) in enumerate(zip(saved["seated_at"], saved["faceless"], strict=True)):
        sitters = tuple(
            Sitter(int(person), Claim(int(claim)), bool(is_stranger), (x, y, width), Clock(*clock))
            for person, claim, is_stranger, x, y, width, *clock in saved[f"row{number}"].tolist()
        )
        rows.append(Row(float(time), sitters, Faceless(why) if why else None))
    people = []
    for number in range(saved["people"]):
        evidence, told_at, seen_at, faces = (saved[f"{part}{number}"] for part in _PARTS)
        own = [Evidence(*each) for each in evidence.tolist()]
        people.append(FaceTrace(own, told_at.tolist(), seen_at.tolist(), faces))
    size, looks, warnings = (saved[name].tolist() for name in ("size", "looks", "warnings"))
    reels = [_reel(saved, *each) for each in enumerate(saved["shifts"].tolist())]
    return Trace(game, tuple(size), reels, looks, rows, people, warnings)


def _reel(saved: Any, number: int, shift: float) -> Reel:
    times, checksums = saved[f"reel{number}"].tolist()
    corrections = [
        (since, Correction(int(quarters), *rest))
        for since, quarters, *rest in saved[f"corrections{number}"].tolist()
    ]
    return Reel(times, list(map(int, checksums)), corrections, shift)
