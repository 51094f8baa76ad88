"""Tells a threshold so loose that a face at rest passes for a signal.

Such a player can never lose, so others are blamed, and a fit may then agree for a false reason.
"""

from collections.abc import Sequence

from referee.games.gesture.evidence import Evidence, State
from referee.games.kits import gesture_for
from referee.settings.thresholds import Settings
from referee.tuning.rejudging import Judgement
from referee.tuning.trace import Trace

KEPT_SHARE = 2 / 3  # of the moments that the defaults call plainly down, which must stay so
MOST_MOMENTS = 200  # for each player, spread over the video


class RestingFaces:
    def __init__(self, trace: Trace, judged: Judgement) -> None:
        self._gesture, self._judged = gesture_for(trace.game), judged
        self._at_rest = {}
        for seat, who in judged.players.items():
            down = self._down(trace.people[who].evidence, Settings())
            self._at_rest[seat] = down[:: len(down) // MOST_MOMENTS + 1]

    def is_kept_by(self, settings: Settings) -> bool:
        for seat, at_rest in self._at_rest.items():
            own = settings.for_player(seat, self._judged.given_name(seat))
            if len(self._down(at_rest, own)) < KEPT_SHARE * len(at_rest):
                return False
        return True

    def _down(self, evidence: Sequence[Evidence], settings: Settings) -> list[Evidence]:
        line = self._gesture.line(settings)
        return [seen for seen in evidence if seen.against(line).state is State.DOWN]
