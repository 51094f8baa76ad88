"""Tongue's signal: the tongue out. Its threshold is the model's own chance."""

from referee.games.gesture.crops import Framing
from referee.games.gesture.evidence import Doubt
from referee.games.gesture.protocol import Gesture
from referee.settings.thresholds import PlayerSettings, Settings, TongueSettings
from referee.vision.face import Face, Mark
from referee.vision.region import Region

SPAN = 0.72  # face widths
FROM_BELOW = 0.2  # the sine of the head's tilt back


def mouth_region(face: Face) -> Region:
    """It hangs from the upper lip, since a tongue drags the lower lip's landmarks about."""
    return face.square_below(Mark.UPPER_LIP, 0.11, SPAN)


class Tongue(Gesture):
    model = "tongue"
    framing = Framing(mouth_region, mouth_region, pixels=32, head_span=1.65, head_above=0.7)
    dated_at = 0.3  # a plain tongue is recognised on its way to the lip, and a faint one past it
    extra_hold = 0.1  # a shout or a grimace shows the tongue for about a third of a second
    # A faint tongue is out long before it is plain.
    doubt = Doubt(0.02, suspicion=5, creep=1.5, stir=0.04)
    caution = 1.2, 3.7
    rarity = 1.5

    def plainness(self, face: Face) -> float:
        """From below, a tongue that points at the camera is edge on, and passes for a lip."""
        return 1.0 if face.nod < FROM_BELOW else 0.8

    def line(self, settings: Settings) -> float:
        return settings.tongue.threshold

    def level(self, chance: float) -> float:
        return chance

    def with_line(self, chance: float) -> PlayerSettings:
        return PlayerSettings(tongue=TongueSettings(threshold=round(chance, 2)))
