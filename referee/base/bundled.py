"""The models and sample matches that come with Referee."""

from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.files import camera_files

PACKAGE = Path(__file__).parents[1]


def model_path(name: str) -> Path:
    return _bundled("models", name)


def sample_match(game: str) -> Path:
    return _bundled("sample_videos", f"{game}_match.mp4")


def sample_ring() -> list[Path]:
    return [_bundled("sample_videos", file.name) for file in camera_files(Path("pig_ring.mp4"), 3)]


def _bundled(folder: str, name: str) -> Path:
    for root in (PACKAGE, PACKAGE.parent):  # in a wheel, and in a checkout
        if (root / folder / name).is_file():
            return root / folder / name
    raise RefereeError(f"This copy of Referee has no {name}. Install it again.")
