"""Small turns of phrase that every message shares."""

from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """As in "Anna, Bo and Cy"."""
    *rest, last = list(words) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(count: int, one: str, many: str | None = None) -> str:
    """As in "1 life" and "2 lives"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def clock(seconds: float) -> str:
    """A place in a video, as a video player shows it."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
