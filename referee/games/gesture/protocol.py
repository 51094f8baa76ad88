"""What Pig and Tongue each provide: where to look, a model, and what their threshold means."""

from typing import Protocol

from referee.games.gesture.crops import Framing
from referee.games.gesture.evidence import Doubt
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.frame import Frame
from referee.vision.face import Face


class Check(Protocol):
    """Weighs one person's signal against whatever lies outside the model's crop."""

    def __call__(self, log_odds: float, clear: float, frame: Frame, face: Face) -> float:
        """New log-odds of a signal in this frame. `clear` is that chance a moment before."""
        ...


class Gesture(Protocol):
    """One game's signal."""

    model: str  # its folder in models/
    framing: Framing
    dated_at: float  # the share of its full log-odds that a signal has reached at its onset
    extra_hold: float  # seconds, on top of `timing.hold`
    doubt: Doubt
    # Log-odds off the model's word, for a small face and a large one. Half its clips had a signal,
    # and none was real.
    caution: tuple[float, float]
    rarity: float  # the same for a photo, which gets only the first stage

    def plainness(self, face: Face) -> float:
        """The share of the model's "plainly not" that can be trusted from this angle."""
        return 1.0

    def load(self) -> None:
        """Load whatever this thread will need beside the model."""
        return

    def check(self) -> Check:
        """A new one, for one person."""
        return lambda log_odds, clear, frame, face: log_odds

    def line(self, settings: Settings) -> float:
        """The chance from which these settings count a signal."""
        ...

    def level(self, chance: float) -> float:
        """A chance in the units of the game's threshold."""
        ...

    def with_line(self, chance: float) -> PlayerSettings: ...
