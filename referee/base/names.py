"""Players' names as people type them, and any text made safe for a terminal."""

import re
import unicodedata
from collections.abc import Sequence

from referee.base.errors import RefereeError
from referee.base.wording import phrase

LONGEST_NAME = 40  # characters: room for a full name, and it still fits a scoreboard
LONGEST_TEXT = 2000  # characters that are typed in one go; thirteen names need a quarter of that

# Commas and semicolons: Latin, full-width, ideographic, small and Arabic. Lines, for a pasted list.
_SEPARATORS = re.compile("[,;\uff0c\uff1b\u3001\uff64\ufe50\u060c\u061b\r\n]")
# These reorder the text that follows them, so they could disguise the rest of a line.
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Unseen leftovers of copying and pasting. Joiners are kept: Persian and emoji need them.
_LEFTOVERS = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u061c\u2060\u00ad"))
# Chat apps wrap a copied name in these.
_WRAPPERS = "\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing
_QUOTES = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019", "\u00ab": "\u00bb"}


def parse_names(text: str) -> list[str]:
    """The names in a list such as "Anna, Bo, Katrīna"."""
    check_length(text)
    lines = re.sub(r"\s*[\r\n]\s*", "\n", text.translate(_LEFTOVERS).strip())
    parts = _SEPARATORS.split(_unquoted(re.sub(f"({_SEPARATORS.pattern})\n", r"\1", lines)))
    if not parts[-1].strip():
        parts.pop()  # a trailing comma
    if not parts:
        raise RefereeError('No names were given. List them with commas, as in "Anna,Bo,Cleo".')
    return check_names([_unquoted(part.strip()) for part in parts])


def split_list(text: str) -> list[str]:
    """With its gaps, as in "Anna,,Bo"."""
    check_length(text)
    return [_unquoted(tidy_name(part)) for part in _SEPARATORS.split(_unquoted(text.strip()))]


def check_names(names: Sequence[str]) -> list[str]:
    """The names, tidied. Refuses any that could not be shown or told apart."""
    tidied = [tidy_name(name) for name in names]
    places: dict[str, int] = {}
    for place, name in enumerate(tidied, start=1):
        _check_name(name, f"Name {place}")
        first = places.setdefault(unicodedata.normalize("NFKC", name).casefold(), place)
        if first != place:
            raise RefereeError(
                f'"{name}" is there twice, as names {first} and {place}.'
                " Add an initial to tell them apart."
            )
    return tidied


def one_name(typed: str) -> str:
    """Tidied, or empty if there is nothing to see."""
    name = tidy_name(typed)
    if _is_blank(name):
        return ""
    _check_name(name, phrase("That name"))
    return name


def tidy_name(name: str) -> str:
    """One spelling for names that look the same: composed letters and single spaces."""
    check_length(name)
    spaced = " ".join(name.translate(_LEFTOVERS).split())
    return unicodedata.normalize("NFC", spaced.strip(_WRAPPERS + " "))


def check_length(typed: str) -> None:
    if len(typed) > LONGEST_TEXT:
        raise RefereeError(
            phrase(
                "That is too long: the limit is {longest_text:,} characters. Check what was"
                " pasted.",
                longest_text=LONGEST_TEXT,
            )
        )


def unaccented(name: str) -> str:
    """In small letters too. The marks of other scripts stay, as they make other letters."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name).casefold())


def printable(text: object) -> str:
    """The text on one line, with whatever could steer a terminal spelled out as an escape."""
    if isinstance(text, str) and text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in str(text))


def _is_blank(name: str) -> bool:
    return all(unicodedata.category(c) in ("Cf", "Zs", "Mn") or c in _BLANKS for c in name)


def _check_name(name: str, which: str) -> None:
    if _is_blank(name):
        raise RefereeError(f"{which} is empty. Give every player a name.")
    if len(name) > LONGEST_NAME:
        raise RefereeError(
            phrase(
                '{which}, "{text}...", is longer than {longest_name} characters. Shorten it,'
                " or check that there are commas between the names.",
                which=which,
                text=printable(name[:20]),
                longest_name=LONGEST_NAME,
            )
        )
    if any(unicodedata.category(letter) == "Cs" for letter in name):
        raise RefereeError(
            f'{which}, "{printable(name)}", did not arrive as readable text.'
            " Set the terminal to UTF-8 and type it again."
        )
    if any(map(_is_control, name)):
        raise RefereeError(
            phrase(
                '{which}, "{text}", holds a control character. Type it again.',
                which=which,
                text=printable(name),
            )
        )


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_CONTROLS


def _unquoted(text: str) -> str:
    """Without the quotes that Windows' shell, or a word processor's curly ones, leave in."""
    closing = _QUOTES.get(text[:1])
    if closing and len(text) > 1 and text.find(closing, 1) == len(text) - 1:
        return text[1:-1]
    return text
