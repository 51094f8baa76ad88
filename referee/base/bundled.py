"""Where the bundled match of each game is."""

from pathlib import Path

from referee.base.errors import RefereeError

_PACKAGE = Path(__file__).parents[1]
_FOLDERS = (_PACKAGE / "samples", _PACKAGE.parent / "sample_videos")  # in a wheel; in a checkout
_MATCH = "{game}_match.mp4"


def sample_match(game: str) -> Path:
    name = _MATCH.format(game=game)
    for folder in _FOLDERS:
        if (folder / name).is_file():
            return folder / name
    raise RefereeError(f"This copy of Referee has no sample match of {game} ({name}).")
