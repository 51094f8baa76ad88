"""Reading the settings file, which is commented TOML."""

import re
import tomllib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from referee.base.errors import RefereeError
from referee.base.files import config_folder, read_small_text
from referee.base.names import printable, tidy_name
from referee.settings.mistakes import MistakeError, bad_syntax, bad_value, line_of
from referee.settings.thresholds import Settings

FORMAT = 1
LARGEST_FILE = 100_000  # bytes; thirteen players with their own values take about 3,000
MOST_DOTS = 100  # in a line; the parser's time and memory grow with the square of a key's parts

# TOML wants quotes round a name such as Katrīna or Mary Ann, and people leave them out.
_UNQUOTED_PLAYER = re.compile(r"""^([ \t]*+\[?[ \t]*+players\.)([^\s"'.=\]][^"\\.=\]\n]*)""", re.M)


def saved_settings_path() -> Path:
    return config_folder() / "settings.toml"


def settings_in_force(path: Path | None) -> tuple[Settings, Path | None]:
    """The given file's settings, else the user's saved ones, else the defaults; and their file."""
    with suppress(RefereeError):  # with no home folder, nothing is saved
        if path is None and saved_settings_path().exists():
            path = saved_settings_path()
    return (Settings() if path is None else load_settings(path)), path


def load_settings(path: Path) -> Settings:
    text = settings_text(path)
    try:
        return _validated(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        line, fault = bad_syntax(text, str(error))
    except (RecursionError, ValueError):  # brackets or digits without end
        line, fault = None, "this is not a settings file. Check that it is the right one."
    except MistakeError as error:
        line, fault = line_of(error.key, text), error.fault
    raise RefereeError(printable(f"{path}, line {line}: {fault}" if line else f"{path}: {fault}"))


def settings_text(path: Path) -> str:
    text = read_small_text(path, "settings file", LARGEST_FILE)
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS and not line.lstrip().startswith("#"):
            raise RefereeError(
                f"{printable(path)}, line {number}: a line can have at most {MOST_DOTS} full stops."
                " Put each setting on a line of its own."
            )
    return _mended(text)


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


def _mended(text: str) -> str:
    """Undoes what word processors and web pages do to text, and quotes players' names."""
    text = re.sub("[\u00a0\u202f\u3000]", " ", text)
    text = re.sub('"[^"\n]*"|\u201c([^"\u201c\u201d\n]*)\u201d', _straight_quotes, text)
    return _UNQUOTED_PLAYER.sub(lambda match: f'{match[1]}"{match[2].strip()}"', text)


def _straight_quotes(match: re.Match[str]) -> str:
    return match[0] if match[1] is None else f'"{match[1]}"'


def _validated(data: dict[str, Any]) -> Settings:
    version = data.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise MistakeError(("format",), f"that is not a format. Write format = {FORMAT}.")
    if version > FORMAT:
        raise MistakeError(
            ("format",),
            f"this file is in format {version}, from a newer Referee; this one reads format"
            f" {FORMAT}. Update Referee.",
        )
    try:
        Settings.model_validate(data, strict=True)  # strict, or `true` would pass for 1.0
    except ValidationError as error:
        raise bad_value(error) from None
    return Settings.model_validate({**data, "players": _players(data)})


def _players(data: dict[str, Any]) -> dict[str, Any]:
    """Each player's tables, with the values that they leave out taken from everyone's."""
    players: dict[str, Any] = {}
    for name, own in data.get("players", {}).items():
        if tidy_name(name) in players:
            raise MistakeError(("players", name), f'"{name}" is there twice. Keep one.')
        players[tidy_name(name)] = {
            title: {**data.get(title, {}), **values} for title, values in own.items()
        }
    return players
