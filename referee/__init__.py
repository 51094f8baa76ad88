"""A webcam referee for the card games Pig, Tongue and Spoons.

Only the names in `__all__` are public. docs/api.md describes them.
"""

from typing import TYPE_CHECKING

from referee.base.environment import prepare
from referee.base.errors import RefereeError

prepare()

__all__ = [
    "Inspection",
    "Player",
    "Position",
    "RefereeError",
    "Result",
    "Round",
    "Score",
    "Scores",
    "Settings",
    "Signal",
    "__version__",
    "inspect",
    "play",
    "replay",
    "scores",
]

if TYPE_CHECKING:
    from referee.api import (
        Inspection,
        Player,
        Position,
        Result,
        Round,
        Score,
        Scores,
        Settings,
        Signal,
        inspect,
        play,
        replay,
        scores,
    )

    __version__: str
else:

    def __getattr__(name: str) -> object:
        """The rest is imported when first used, so that `import referee` costs nothing."""
        if name not in __all__:
            raise AttributeError(f"module 'referee' has no attribute {name!r}")
        if name == "__version__":
            from importlib.metadata import version

            return version("referee")
        from referee import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
