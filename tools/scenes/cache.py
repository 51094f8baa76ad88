"""Where renders and the prepared body are kept, outside the repository."""

import os
from pathlib import Path


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "referee" / "scenes"


def write_whole(path: Path, text: str) -> None:
    """Writes under another name first, so that an interrupted run leaves no half file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def set_folder(name: str) -> Path:
    """The samples are committed; every other set is cached."""
    return (
        Path(__file__).parents[2] / "sample_videos" if name == "samples" else cache_folder() / name
    )
