"""The version, which is written down once, in pyproject.toml."""

from importlib.metadata import version

__version__ = version("referee")
