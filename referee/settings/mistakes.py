"""A mistake in a settings file, in words that give the line and the remedy."""

import difflib
import json
import re
import tomllib
from bisect import bisect_left
from functools import reduce

from pydantic import ValidationError

from referee.settings.thresholds import FIELDS, PlayerSettings, limits

Key = tuple[str, ...]


class MistakeError(Exception):
    def __init__(self, key: Key, fault: str) -> None:
        self.key, self.fault = key, fault


def allowed(section: str, name: str) -> str:
    return "a number from {:g} to {:g}".format(*limits(section, name))


def bad_value(error: ValidationError) -> MistakeError:
    first = error.errors()[0]
    key, value = tuple(map(str, first["loc"])), first["input"]
    name = ".".join(key)
    if first["type"] == "extra_forbidden":
        whole = key
        while isinstance(value, dict) and value:  # name the whole key, not just its first bad part
            part, value = next(iter(value.items()))
            whole = (*whole, part)
        return MistakeError(key, f"there is no setting {'.'.join(whole)[:80]}. {_hint(whole)}")
    if first["type"] in ("model_type", "dict_type"):
        example = 'players."Anna".nose.reach' if key[0] == "players" else "nose.reach"
        fault = f"{name} is a group of settings, not one value. Set, for example, {example}."
        return MistakeError(key, fault)
    shown = json.dumps(value, ensure_ascii=False, default=str)[:40]
    advice = " Leave out the quotes." if re.fullmatch(r'"[\d.]+"', shown) else ""
    return MistakeError(key, f"{name} is {shown}, but must be {allowed(*key[-2:])}.{advice}")


def line_of(key: Key, text: str) -> int:
    """The first line by which the key has been set, as tomllib keeps no positions."""
    lines = text.split("\n")

    def is_set_by(number: int) -> bool:
        try:
            reduce(dict.__getitem__, key, tomllib.loads("\n".join(lines[:number])))
        except (KeyError, tomllib.TOMLDecodeError):
            return False
        return True

    return bisect_left(range(len(lines)), True, key=is_set_by)


def bad_syntax(text: str, library_words: str) -> tuple[int, str]:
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


def _hint(key: Key) -> str:
    owner = key[:2] if key[0] == "players" else ()
    if owner and key[2:] in FIELDS:
        return f"{'.'.join(key[2:])} is the same for all players: set it under [{key[2]}]."
    if key[-1] == "format":
        return "Move format to the top of the file."
    known = [(*(owner if one[0] in PlayerSettings.model_fields else ()), *one) for one in FIELDS]
    for *table, name in known:
        if name == key[-1]:
            return (
                f"Did you mean {'.'.join([*table, name])}? Write {name} under [{'.'.join(table)}]."
            )
    names = [".".join(one) for one in known]
    close = difflib.get_close_matches(".".join(key)[:80].lower(), [*names, "format", "players"], 1)
    return f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(names)}."
