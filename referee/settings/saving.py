"""Saving settings: only what was changed, with the rest of the file and its comments left be."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from referee.base.files import make_folder, whole_file
from referee.base.names import tidy_name
from referee.settings.file import FORMAT, load_settings, saved_settings_path, settings_text
from referee.settings.mistakes import allowed
from referee.settings.thresholds import FIELDS, Settings

_HEADER = "Referee's settings. Change a value and save; delete a line to get its default back."
_PLAYERS_HELP = (
    "One player's own values go in a table under their name or seat number, like this:",
    '  [players."Anna".nose]',
    "  reach = 0.25",
)

Key = tuple[str, ...]
Changes = Mapping[Key, float | None]  # None takes a value out


def changes_to(section: str, before: Settings | None, after: Settings) -> Changes:
    """In one game's section and the timing. With nothing `before`, every such value is one."""
    old, new = (_values(each, (section, "timing")) if each else {} for each in (before, after))
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


def save_settings(changes: Changes, path: Path) -> None:
    """Raises RefereeError, and leaves it be, if what is there is not a settings file."""
    if path.exists():
        load_settings(path)
    elif path == saved_settings_path():
        make_folder(path.parent)
    document = tomlkit.parse(settings_text(path) if path.exists() else _defaults())
    for key, value in changes.items():
        _put(document, key, value)
    with whole_file(path) as draft:
        draft.write_text(tomlkit.dumps(document), encoding="utf-8")


def _values(settings: Settings, sections: tuple[str, ...]) -> dict[Key, float]:
    tables: dict[Key, object] = {(): settings}
    tables |= {("players", name): own for name, own in settings.players.items()}
    return {
        (*owner, section, name): value
        for owner, table in tables.items()
        for section in sections
        for name, value in getattr(table, section, None) or ()
    }


def _put(table: Any, key: Key, value: float | None) -> None:
    name = next((own for own in table if tidy_name(own) == key[0]), key[0])
    if len(key) > 1 and name in table:
        _put(table[name], key[1:], value)
        if value is None and not table[name]:
            del table[name]
    elif value is None:
        table.pop(name, None)
    else:
        nested: Any = value
        for inner in reversed(key[1:]):
            nested = {inner: nested}
        table[name] = nested


def _defaults() -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment(_HEADER)).add("format", FORMAT)
    for (section, name), field in FIELDS.items():
        table = document.setdefault(section, tomlkit.table())
        for line in textwrap.wrap(field.description or "", 96):
            table.add(tomlkit.comment(line))
        table.add(tomlkit.comment(f"Allowed: {allowed(section, name)}. Default: {field.default}."))
        table.add(name, field.default).add(tomlkit.nl())
    for line in _PLAYERS_HELP:
        document.add(tomlkit.comment(line))
    return tomlkit.dumps(document)
