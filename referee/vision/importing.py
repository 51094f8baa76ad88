"""Imports MediaPipe without Matplotlib, which it loads only to offer plots."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _LoadedWhenUsed(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(import_module(self.__name__), name)


def import_mediapipe() -> Any:
    """Matplotlib would add a second to start-up, and on a first run a note about its fonts."""
    if "matplotlib" in sys.modules:
        return import_module("mediapipe")
    package, plots = ModuleType("matplotlib"), _LoadedWhenUsed("matplotlib.pyplot")
    package.__dict__["pyplot"] = plots
    sys.modules.update({package.__name__: package, plots.__name__: plots})
    try:
        return import_module("mediapipe")
    finally:
        del sys.modules[package.__name__], sys.modules[plots.__name__]
