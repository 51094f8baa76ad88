"""A trace as CSV that is safe to open in a spreadsheet."""

import csv
import io

from referee.games.kits import gesture_for
from referee.settings.thresholds import Settings
from referee.tuning.rejudging import Judgement
from referee.tuning.trace import Trace

COLUMNS = ("time", "seat", "name", "level", "in_view", "state", "onset", "onset_error")


def as_csv(trace: Trace, judged: Judgement, settings: Settings) -> bytes:
    gesture, text = gesture_for(trace.game), io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons could start a cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for seat, who in judged.players.items():
        name, own = _as_text(judged.name(seat)), settings.for_player(seat, judged.given_name(seat))
        for reading in trace.people[who].readings:
            onset = (reading.onset.at, reading.onset.error) if reading.onset else (None, None)
            time, level, at, error = map(_rounded, (reading.time, reading.level, *onset))
            state = gesture.state(reading, own).name.lower()
            writer.writerow((time, seat, name, level, int(reading.in_view), state, at, error))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles other scripts


def _as_text(name: str) -> str:
    """A leading =, +, - or @, in any width, would start a formula."""
    return name if name[0].isalnum() else f"'{name}"


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(float(value), 4)
