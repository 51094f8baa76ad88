"""A trace as CSV that is safe to open in a spreadsheet."""

import csv
import io

from referee.games.kits import gesture_for
from referee.rules.verdict import PersonId
from referee.run.wiring import judge_for
from referee.settings.thresholds import Settings
from referee.tuning.rejudging import Judgement
from referee.tuning.sliders import level_of
from referee.tuning.trace import Trace

COLUMNS = (
    *("time", "seat", "name", "level", "in_view", "state", "onset", "onset_error"),
    *("signalling", "clear"),
)


def as_csv(trace: Trace, judged: Judgement, settings: Settings) -> bytes:
    gesture, text = gesture_for(trace.game), io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons could start a cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for seat, who in judged.players.items():
        name, own = _as_text(judged.name(seat)), settings.for_player(seat, judged.given_name(seat))
        judge, person = judge_for(trace.game, settings), PersonId(seat)
        for seen in trace.people[who].evidence:
            judge.see({person: [seen]}, {person: own})
            signal = judge.arrival(person, trace.frames[0])
            onset = (signal.at, signal.error) if signal else (None, None)
            level, state = level_of(trace.game, seen), seen.against(gesture.line(own)).state
            cells = (seen.time, seat, name, level, int(seen.is_in_view), state.name.lower())
            writer.writerow(map(_rounded, (*cells, *onset, seen.signalling, seen.clear)))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles other scripts


def _as_text(name: str) -> str:
    """A leading =, +, - or @, in any width, would start a formula."""
    return name if name[0].isalnum() else f"'{name}"


def _rounded(cell: object) -> object:
    return round(cell, 4) if isinstance(cell, float) else cell
