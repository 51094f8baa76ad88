"""A webcam referee for the card games Pig, Tongue and Spoons.

Only the names in `__all__` are public. docs/api.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from referee.environment import prepare
from referee.errors import RefereeError

prepare()

__all__ = [
    "Inspection",
    "Player",
    "RefereeError",
    "Result",
    "Round",
    "Settings",
    "Signal",
    "__version__",
    "inspect",
    "play",
    "replay",
]

# Each name is imported when first used, so that `import referee` costs nothing.
_HOMES = {
    "Inspection": "referee.inspection",
    "Player": "referee.results",
    "Result": "referee.results",
    "Round": "referee.results",
    "Settings": "referee.settings",
    "Signal": "referee.rules.verdict",
    "__version__": "referee.version",
    "inspect": "referee.api",
    "play": "referee.api",
    "replay": "referee.api",
}

if TYPE_CHECKING:
    from referee.api import inspect, play, replay
    from referee.inspection import Inspection
    from referee.results import Player, Result, Round
    from referee.rules.verdict import Signal
    from referee.settings import Settings
    from referee.version import __version__
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'referee' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
