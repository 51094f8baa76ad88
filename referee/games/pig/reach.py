"""The one scale on which a fingertip's gap from the nose and the odds of a touch are the same."""

import math

from referee.settings.thresholds import NoseSettings

EVEN_GAP = NoseSettings().reach  # face widths; a fingertip this far off is as likely on as not
STEEPNESS = 6.0  # log-odds for each e-fold of the gap


def log_odds_at(gap: float) -> float:
    return STEEPNESS * math.log(EVEN_GAP / gap)


def gap_at(log_odds: float) -> float:
    return EVEN_GAP * math.exp(-log_odds / STEEPNESS)
