"""Groups, such as the club and the family. Each has a folder of game logs of its own."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from referee.base.files import data_folder
from referee.base.names import one_name

_PREFIX = "group-"  # or a group could be called "con" or ".."


def logs_folder(group: str = "") -> Path:
    """The same group whatever its capitals. With no name, it is the usual one."""
    name = re.sub(r"[^\w-]", lambda sign: quote(sign[0], safe=""), one_name(group).casefold())
    return data_folder() / "games" / (name and _PREFIX + name.replace(".", "%2E"))


def groups() -> list[str]:
    folders = logs_folder().glob(f"{_PREFIX}*")
    return sorted(unquote(folder.name.removeprefix(_PREFIX)) for folder in folders)
