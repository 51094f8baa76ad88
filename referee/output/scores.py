"""The standings over saved game logs."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass, fields
from itertools import pairwise
from pathlib import Path
from typing import Any

from referee.base.errors import RefereeError
from referee.base.wording import listed
from referee.match.groups import groups, logs_folder
from referee.match.log import follow_log, log_bytes
from referee.match.standings import Matches, Score, standings

_FORMULA = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


@dataclass(frozen=True)
class Scores:
    """The standings, best first. `warnings` names each log that could not be read."""

    players: tuple[Score, ...]
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The object that `referee scores --json` prints."""
        return {"players": list(map(asdict, self.players)), "warnings": list(self.warnings)}

    def to_csv(self) -> str:
        """A name that a spreadsheet would take for a formula has ' before it."""
        table = csv.writer(text := io.StringIO())
        table.writerow(field.name for field in fields(Score))
        for name, *figures in map(astuple, self.players):
            table.writerow(["'" * name.startswith(_FORMULA) + name, *figures])
        return text.getvalue()


def saved_scores(group: str = "") -> Scores:
    folder = logs_folder(group)
    if group and not folder.is_dir():
        known = f"There is {listed(groups())}." if groups() else "Start one with `play --group`."
        raise RefereeError(f"There is no group {group!r}. {known}")
    return scores_in(sorted(folder.glob("*.jsonl")))


def scores_in(paths: Iterable[Path]) -> Scores:
    logs, warnings, played = dict[Path, bytes](), list[str](), list[Matches]()
    for path in {os.path.realpath(path): path for path in paths}.values():
        try:
            data, matches = log_bytes(path), Matches()
            follow_log(path, data, matches)
            logs[path] = data
            played.append(matches)
        except RefereeError as error:
            warnings.append(str(error))
    copied = _carried_on_elsewhere(list(logs.values()))
    kept = (own for own, data in zip(played, logs.values(), strict=True) if data not in copied)
    return Scores(tuple(standings(match for own in kept for match in own.played)), tuple(warnings))


def _carried_on_elsewhere(logs: Sequence[bytes]) -> set[bytes]:
    """`--resume` with `--log` goes on in a copy, and the first part must not count twice."""
    return {log for log, later in pairwise(sorted(set(logs))) if later.startswith(log)}
