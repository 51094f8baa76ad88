"""A webcam referee for the card games Pig, Tongue and Spoons.

Only the names in `__all__` are public. docs/api.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from referee.base.environment import prepare
from referee.base.errors import RefereeError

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
    "Inspection": "referee.run.inspect",
    "Player": "referee.output.results",
    "Result": "referee.output.results",
    "Round": "referee.output.results",
    "Settings": "referee.settings.thresholds",
    "Signal": "referee.rules.verdict",
    "__version__": "referee.base.version",
    "inspect": "referee.api",
    "play": "referee.api",
    "replay": "referee.api",
}

if TYPE_CHECKING:
    from referee.api import inspect, play, replay
    from referee.base.version import __version__
    from referee.output.results import Player, Result, Round
    from referee.rules.verdict import Signal
    from referee.run.inspect import Inspection
    from referee.settings.thresholds import Settings
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'referee' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
