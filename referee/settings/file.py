"""The settings file: commented TOML, with errors that give the key, the line and the range."""

import difflib
import json
import re
import textwrap
import tomllib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from referee.base.errors import RefereeError
from referee.base.files import config_folder, make_folder, read_small_text, whole_file
from referee.base.names import printable, tidy_name
from referee.settings.thresholds import PlayerSettings, Settings

FORMAT = 1
LARGEST_FILE = 100_000  # bytes; thirteen players with their own values take about 3,000

Key = tuple[str, ...]

_HEADER = f"""\
# Referee's settings. Change a value and save; delete a line to get its default back.
format = {FORMAT}
"""
_PLAYERS_HELP = """\
# One player's own values go in a table under their name or seat number, like this:
#   [players."Anna".nose]
#   reach = 0.25
"""
_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
_KEY_PART = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)"""
_DOTTED_KEY = rf"{_KEY_PART}(?:\s*\.\s*{_KEY_PART})*"
# TOML wants quotes round a name such as Katrīna or Mary Ann, and people leave them out.
_UNQUOTED_PLAYER = re.compile(r"""^([ \t]*\[?[ \t]*players\.)([^\s"'.=\]][^"\\.=\]\n]*)""", re.M)


class _KeyFaultError(Exception):
    def __init__(self, key: Key, fault: str) -> None:
        self.key, self.fault = key, fault


def saved_settings_path() -> Path:
    return config_folder() / "settings.toml"


def settings_in_force(path: Path | None) -> tuple[Settings, Path | None]:
    """The given file's settings, else the user's saved ones, else the defaults; and their file."""
    if path is None and saved_settings_path().exists():
        path = saved_settings_path()
    return (Settings() if path is None else load_settings(path)), path


def load_settings(path: Path) -> Settings:
    text = _mended(read_small_text(path, "settings file", LARGEST_FILE))
    try:
        return _validated(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        line, fault = _syntax_fault(text, str(error))
    except (RecursionError, ValueError):  # brackets or digits without end
        line, fault = None, "this is not a settings file. Check that it is the right one."
    except _KeyFaultError as error:
        line, fault = _line_of(error.key, text), error.fault
    raise RefereeError(printable(f"{path}, line {line}: {fault}" if line else f"{path}: {fault}"))


def save_settings(settings: Settings, path: Path) -> None:
    if path == saved_settings_path():
        make_folder(path.parent)
    with whole_file(path) as draft:
        draft.write_text("\n".join(_blocks(settings)), encoding="utf-8")


def reset_settings() -> Path | None:
    """Sets the saved settings aside. Returns the backup, or None if nothing was saved."""
    path = saved_settings_path()
    if not path.exists():
        return None
    backups = (path.with_name(f"settings-backup-{number}.toml") for number in count(1))
    backup = next(backup for backup in backups if not backup.exists())
    try:
        return path.rename(backup)
    except OSError as error:
        raise RefereeError(f"Cannot set {printable(path)} aside: {error.strerror}.") from None


def _blocks(settings: Settings) -> Iterator[str]:
    yield _HEADER
    sections = {name: value for name, value in settings if isinstance(value, BaseModel)}
    for name, value in settings:  # in TOML, plain values come before the tables
        if name not in sections and name != "players":
            yield _explained(name, value, Settings.model_fields[name])
    for title, section in sections.items():
        fields = type(section).model_fields
        entries = [_explained(name, value, fields[name]) for name, value in section]
        yield f"[{title}]\n" + "\n".join(entries)
    yield _PLAYERS_HELP
    for player, own in settings.players.items():
        tables = own.model_dump(mode="json", exclude_none=True)
        if not tables:
            yield f"[players.{_toml(player)}]\n"
        for title, values in tables.items():
            lines = "".join(f"{name} = {_toml(value)}\n" for name, value in values.items())
            yield f"[players.{_toml(player)}.{title}]\n{lines}"


def _explained(name: str, value: object, field: FieldInfo) -> str:
    lines = textwrap.wrap(field.description or "", 96)
    default = "" if field.default is None else f" Default: {_toml(field.default)}."
    lines.append(f"Allowed: {_allowed(field)}.{default}")
    entry = f"# {name} =" if value is None else f"{name} = {_toml(value)}"
    return "".join(f"# {line}\n" for line in lines) + entry + "\n"


def _toml(value: object) -> str:
    """JSON spells numbers, booleans, strings and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def _allowed(field: FieldInfo) -> str:
    if field.annotation is bool:
        return "true or false"
    choices = [choice for choice in get_args(field.annotation) if isinstance(choice, str)]
    if choices:
        return " or ".join(map(_toml, choices))
    bounds = {
        kind: getattr(rule, kind)
        for kind in _BOUNDS
        for rule in field.metadata
        if hasattr(rule, kind)
    }
    nouns: dict[object, str] = {int: "a whole number", str: "text in quotes"}
    noun = nouns.get(field.annotation, "a number")
    if bounds.keys() == {"ge", "le"}:
        return f"{noun} from {bounds['ge']:g} to {bounds['le']:g}"
    limits = " and ".join(f"{_BOUNDS[kind]} {limit:g}" for kind, limit in bounds.items())
    return f"{noun} {limits}".strip()


def _mended(text: str) -> str:
    """Undoes what word processors and web pages do to text, and quotes players' names."""
    text = re.sub("[\u00a0\u202f\u3000]", " ", text)
    text = re.sub('"[^"\n]*"|\u201c([^"\u201d\n]*)\u201d', _straight_quotes, text)
    return _UNQUOTED_PLAYER.sub(lambda match: f'{match[1]}"{match[2].strip()}"', text)


def _straight_quotes(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else f'"{match[1]}"'


def _validated(data: dict[str, Any]) -> Settings:
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise _KeyFaultError(
            ("format",), f"format is {_toml(version)[:40]}. Write format = {FORMAT}."
        )
    if version > FORMAT:
        raise _KeyFaultError(
            ("format",),
            f"this file is in format {version}, from a newer Referee; this one reads format"
            f" {FORMAT}. Update Referee.",
        )
    try:
        Settings.model_validate(data, strict=True)  # strict, or `true` would pass for 1.0
    except ValidationError as error:
        first = error.errors()[0]
        key = tuple(map(str, first["loc"]))
        raise _KeyFaultError(key, _value_fault(key, first["input"], first["msg"])) from None
    return Settings.model_validate({**data, "players": _players(data)})


def _players(data: dict[str, Any]) -> dict[str, Any]:
    """Each player's tables, with the values that they leave out taken from everyone's."""
    players: dict[str, Any] = {}
    for name, own in data.get("players", {}).items():
        if tidy_name(name) in players:
            raise _KeyFaultError(("players", name), f'"{name}" is there twice. Keep one.')
        players[tidy_name(name)] = {
            title: {**data.get(title, {}), **values} for title, values in own.items()
        }
    return players


def _fields(model: type[BaseModel], prefix: Key = ()) -> dict[Key, FieldInfo]:
    """Every single setting in a model, by its full key."""
    found: dict[Key, FieldInfo] = {}
    for name, field in model.model_fields.items():
        if name == "players":
            continue
        kinds = (field.annotation, *get_args(field.annotation))
        tables = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)]
        found |= _fields(tables[0], (*prefix, name)) if tables else {(*prefix, name): field}
    return found


def _value_fault(key: Key, value: object, library_words: str) -> str:
    name = ".".join(key)
    is_own = key[0] == "players" and len(key) > 1
    fields = _fields(PlayerSettings, key[:2]) if is_own else _fields(Settings)
    if key in fields:
        is_quoted = isinstance(value, str) and re.fullmatch(r"[\d.]+|true|false", value)
        advice = " Leave out the quotes." if is_quoted else ""
        return f"{name} is {_toml(value)[:40]}, but must be {_allowed(fields[key])}.{advice}"
    inside = [known for known in fields if known[: len(key)] == key]
    if inside or key == ("players",):
        if isinstance(value, dict):
            return f"{name}: {library_words}."
        example = ".".join(inside[0]) if inside else 'players."Anna".nose.reach'
        return f"{name} is a group of settings, not one value. Set, for example, {example}."
    while isinstance(value, dict) and value:  # name the whole key, not just its first bad part
        part, value = next(iter(value.items()))
        key = (*key, part)
    return f"there is no setting {'.'.join(key)[:80]}. {_suggestion(key, list(fields))}"


def _suggestion(key: Key, known: list[Key]) -> str:
    shared = list(_fields(Settings))
    if key[0] == "players" and key[2:] in shared:
        return f"{'.'.join(key[2:])} is the same for all players: set it under [{key[2]}]."
    if key[-1] == "format":
        return "Move format to the top of the file."
    homes = [other for other in known + shared if other[-1] == key[-1] and len(other) > 1]
    if homes:
        return (
            f"Did you mean {'.'.join(homes[0])}? Write {key[-1]} under [{'.'.join(homes[0][:-1])}]."
        )
    names = [".".join(other) for other in [*known, ("format",), ("players",)]]
    close = difflib.get_close_matches(".".join(key)[:80].lower(), names, n=1)
    return f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(names[:-2])}."


def _line_of(key: Key, text: str) -> int | None:
    """The first line that shares most of the key; tomllib keeps no positions."""
    table: Key = ()
    best, most = None, 0
    for number, line in enumerate(text.split("\n"), start=1):
        match = re.match(rf"\s*(\[*)\s*({_DOTTED_KEY})\s*[=\]]", line)
        if not match:
            continue
        parts = tuple(part.strip("\"'") for part in re.findall(_KEY_PART, match[2]))
        if match[1]:
            table, parts = parts, ()
        shared = min(len(table + parts), len(key))
        if shared > most and (table + parts)[:shared] == key[:shared]:
            best, most = number, shared
    return best


def _syntax_fault(text: str, library_words: str) -> tuple[int, str]:
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"at line (\d+)", library_words)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1].split("#")[0].strip()
    if library_words.startswith("Cannot"):
        advice = "That is already set further up. Keep it in one place."
    elif re.search(r"=\s*\d*,\d", line):
        advice = "Write decimals with a point, as in 0.25."
    elif re.search(r"=\s*\.\d", line):
        advice = "Put a 0 before the point, as in 0.25."
    elif line.startswith("```"):
        advice = "Delete the lines of backticks that came with the pasted text."
    elif line.startswith("{\\rtf"):
        advice = "The file is rich text. Save it as plain text."
    else:
        advice = "A line is a [heading], a # comment, or a setting such as reach = 0.25."
    return number, f"cannot read `{line[:60]}`. {advice}"
