"""Text for the players. It is English wherever it goes, until `catalogue.translated` is asked."""

from collections.abc import Iterable


class Phrase(str):
    """English that remembers how it was put together. An f-string forgets that, and + does not."""

    template: str
    plural: str | None  # with one, the blank `count` chooses between them
    blanks: dict[str, object]

    def __str__(self) -> str:
        return self

    def __add__(self, other: str) -> "Phrase":
        return joined((self, other), "")

    def __radd__(self, other: str) -> "Phrase":
        return joined((other, self), "")


def phrase(template: str, plural: str | None = None, /, **blanks: object) -> Phrase:
    """Give the templates as literals, so that `python -m tools.phrases` finds them."""
    text = Phrase((plural if plural and blanks["count"] != 1 else template).format(**blanks))
    text.template, text.plural, text.blanks = template, plural, blanks
    return text


WHO_IS_PLAYING = phrase("I cannot be sure who is playing")  # for an unseen round that names nobody


def joined(parts: Iterable[str], between: str = " ") -> Phrase:
    blanks = {f"_{place}": part for place, part in enumerate(parts)}
    return phrase(between.join(f"{{{name}}}" for name in blanks), **blanks)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """As in "Anna, Bo and Cy"."""
    *rest, last = list(words) or [""]
    if conjunction == "or" and rest:
        return phrase("{most} or {last}", most=joined(rest, ", "), last=last)
    return phrase("{most} and {last}", most=joined(rest, ", "), last=last) if rest else last


def counted(count: int, one: str, many: str | None = None) -> str:
    """As in "1 life" and "2 lives"."""
    return phrase(f"{{count}} {one}", f"{{count}} {many or one + 's'}", count=count)


def clock(seconds: float) -> str:
    """A place in a video, as a video player shows it."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
