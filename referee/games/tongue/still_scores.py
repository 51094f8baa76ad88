"""Reading a tongue from still pictures of a mouth, one look after another."""

import statistics
from collections import deque
from dataclasses import dataclass

from referee.games.gesture.holds import Onset
from referee.games.gesture.protocol import Reading
from referee.games.protocols import LOOK_EVERY
from referee.games.tongue.mouth import Mouth, is_in_view
from referee.games.tongue.onset import LOOK_BACK, SURE, emergence, follow_back
from referee.games.tongue.rest import UNPROVEN, RestingMouth, to_level
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face

QUICK_LOOKS, STEADY_LOOKS = 3, 5  # talk and laughter raise the score only for moments
SMALL_FACE = 50  # pixels
# These are in log-odds.
RAISED = -1.5  # from which a rise is dated: under any threshold worth setting
FRESH_RISE = 2.0  # a score that climbs this much further is dated again
STIRRED = 3.0  # over the player's own rest; such a mouth is no proof of no tongue
PEEPING = 3.5  # and from here, on a small face, a tongue may already be out
FAINT = -0.5  # a score that stays above this is a tongue after all


@dataclass(frozen=True)
class _Score:
    """In log-odds, as they would be for a usual mouth."""

    time: float
    tongue: float
    evidence: float


class StillScorer:
    """Scores one mouth against its own rest, and looks back when the score has risen."""

    def __init__(self, recent: RecentFrames) -> None:
        self._recent = recent
        self._rest = RestingMouth()
        self._looks: deque[_Score] = deque(maxlen=STEADY_LOOKS)
        self._dated: float | None = None  # the evidence when the rise was dated
        self._onset: Onset | None = None
        self._is_proven = False  # whether the dated rise has looked like a signal yet
        self._peeping_since: float | None = None

    def read(self, frame: Frame, face: Face | None, mouth: Mouth | None) -> Reading:
        if face is None or mouth is None or mouth.is_hidden:
            self._looks.clear()
            self._dated = self._onset = self._peeping_since = None
            return Reading(frame.time)
        in_view = is_in_view(face, mouth)
        if in_view:
            self._rest.see(mouth.tongue)
        tongue, evidence = map(self._rest.steady, (mouth.tongue, mouth.evidence))
        self._looks.append(_Score(frame.time, tongue, min(evidence, SURE)))
        log_odds = self._log_odds()
        self._keep_date(frame, face, log_odds)
        over_rest = mouth.tongue - self._rest.log_odds
        if over_rest < PEEPING or face.width >= SMALL_FACE:
            self._peeping_since = None
        elif self._peeping_since is None:
            self._peeping_since = frame.time
        # Caution may stop a mouth from counting as a signal, but never proves that it shows none.
        floor = min(tongue, UNPROVEN) if over_rest < STIRRED else UNPROVEN
        level = to_level(max(log_odds, floor))
        return Reading(frame.time, level, in_view, self._onset_with_peeping())

    def _onset_with_peeping(self) -> Onset | None:
        """The rise that was dated may have been a faint tongue coming out further."""
        if self._onset is None or self._peeping_since is None:
            return self._onset
        earliest = min(self._onset.at - self._onset.error, self._peeping_since)
        return Onset.between(earliest, self._onset.at + self._onset.error)

    def _log_odds(self) -> float:
        """A plain tongue counts at once, and a faint one when it has shown without a break."""
        looks = list(self._looks)
        lately = statistics.fmean(max(look.evidence, -SURE) for look in looks[-QUICK_LOOKS:])
        plain = min(lately, looks[-1].evidence)
        if len(looks) < STEADY_LOOKS:
            return plain
        return min(max(plain, min(look.tongue for look in looks) - FAINT), SURE)

    def _keep_date(self, frame: Frame, face: Face, log_odds: float) -> None:
        *earlier, now = self._looks
        if max(look.tongue for look in (*earlier[-1:], now)) < RAISED:
            self._dated = self._onset = None
        elif now.tongue >= RAISED and (
            self._dated is None or now.evidence > self._dated + FRESH_RISE
        ):
            self._onset, self._is_proven = None, False
            # While it is still on its way, the next look will show more of the rise.
            if not earlier or now.evidence <= earlier[-1].evidence + FRESH_RISE:
                self._dated, self._onset = now.evidence, self._date(frame, face)
        elif self._onset and not self._is_proven and now.tongue < FAINT:
            # The rise may have been a smile, with the tongue still to come.
            self._onset = Onset.between(self._onset.at - self._onset.error, now.time + LOOK_EVERY)
        self._is_proven |= log_odds > 0

    def _date(self, frame: Frame, face: Face) -> Onset | None:
        frames = self._recent.between(frame.time - LOOK_BACK, frame.time)
        rest = Mouth(self._rest.log_odds, covered=0, hanging=0).evidence
        rise = follow_back(frames, face, rest) if frames else None
        return emergence(rise) if rise else None
