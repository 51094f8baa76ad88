"""Where renders and the prepared body are kept, outside the repository."""

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "referee" / "scenes"


def write_whole(path: Path, content: bytes) -> None:
    """Writes under another name first, so that an interrupted run leaves no half file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    partial.replace(path)


def cached(name: str, make: Callable[[], T]) -> T:
    """It is made only once. Delete its file after a change to the code that makes it."""
    path = cache_folder() / f"{name}.pickle"
    if not path.exists():
        write_whole(path, pickle.dumps(make()))
    kept: T = pickle.loads(path.read_bytes())
    return kept


def set_folder(name: str) -> Path:
    """The samples are committed; every other set is cached."""
    return (
        Path(__file__).parents[2] / "sample_videos" if name == "samples" else cache_folder() / name
    )
