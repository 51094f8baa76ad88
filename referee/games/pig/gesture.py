"""Pig's signal: a fingertip on one's own nose. Its threshold is a gap in face widths."""

from referee.games.gesture.crops import Framing
from referee.games.gesture.evidence import Doubt, to_chance, to_log_odds
from referee.games.gesture.protocol import Gesture
from referee.games.pig.hand_check import HandCheck
from referee.games.pig.reach import gap_at, log_odds_at
from referee.settings.thresholds import NoseSettings, PlayerSettings, Settings
from referee.vision.face import Mark
from referee.vision.models import models

SPAN = 1.25  # face widths


class Nose(Gesture):
    model = "nose"
    framing = Framing(
        look=lambda face: face.square_below(Mark.NOSE_TIP, 0, SPAN),
        steady=lambda face: face.square_below(Mark.NOSE_TIP, 0.08, 1.15),
        pixels=40,
        head_span=1.12,
        head_above=0.43,
    )
    dated_at = 0.0
    extra_hold = 0.0
    doubt = Doubt(0.008)
    caution = 2.2, 3.0
    rarity = 1.5

    def load(self) -> None:
        _ = models().hands

    def check(self) -> HandCheck:
        return HandCheck()

    def line(self, settings: Settings) -> float:
        return to_chance(log_odds_at(settings.nose.reach))

    def level(self, chance: float) -> float:
        return gap_at(to_log_odds(chance))

    def with_line(self, chance: float) -> PlayerSettings:
        return PlayerSettings(nose=NoseSettings(reach=round(self.level(chance), 2)))
