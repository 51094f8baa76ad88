"""A stream's address often holds a password, so text that may be one is never quoted."""

import os
import re

from referee.base.errors import RefereeError

# A path loses one slash of the two. A Windows drive has one letter.
_ADDRESS = re.compile(r"(?:^|[=\s\"'])\w{2,}:[/\\]|^[^/\\:]{2,}:[^@]*@")


def refuse_address(text: str) -> None:
    if _ADDRESS.search(text) and not os.path.lexists(text):
        raise RefereeError(
            "That is a stream's address, where none is wanted. Give it after --camera, to"
            " `referee play`, `tune` or `check`."
        )
