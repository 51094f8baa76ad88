"""What passes from measuring to judging: three chances, for one face at one moment."""

import math
from enum import Enum, auto
from typing import NamedTuple

PLAINLY = 0.9  # the chance at which a face counts as free of a signal
LONGEST_STEP = 0.036  # seconds between two pieces of evidence, past which there is a gap
_SUREST = 1e-6


class State(Enum):
    UP = auto()
    DOWN = auto()  # positive evidence: a bare nose, a mouth in view
    UNKNOWN = auto()


class Doubt(NamedTuple):
    """How far the judge distrusts one model."""

    # By which its dates may be off on people and cameras unlike those it learnt from, as a
    # standard deviation. docs/accuracy.md gives how often the errors cover the truth.
    seconds: float
    # In a race, a hint on a face that seems clear is this many times as likely to be a signal.
    suspicion: float = 0.0
    # A signal that creeps into view is faint, and may have been up this many times as long before.
    creep: float = 0.0
    # A face that grows less clear by more than this may be showing a signal that the model misses.
    stir: float = 1.0


class Evidence(NamedTuple):
    """No threshold that users tune bears on it. What is left of 1 is "can't see"."""

    time: float
    signalling: float = 0.0
    clear: float = 0.0  # plainly not signalling

    @property
    def state(self) -> State:
        if self.signalling >= 0.5:
            return State.UP
        return State.DOWN if self.clear >= PLAINLY else State.UNKNOWN

    @property
    def is_in_view(self) -> bool:
        return self.signalling + self.clear > 0.5

    def put_off(self, log_odds: float) -> "Evidence":
        """With a signal less likely by that much, and the other two chances sharing the rest."""
        signalling = to_chance(to_log_odds(self.signalling) - log_odds)
        clear = self.clear * (1 - signalling) / max(1 - self.signalling, _SUREST)
        return Evidence(self.time, signalling, min(clear, 1 - signalling))

    def scaled(self, by: float) -> "Evidence":
        """With a signal that many times as likely. What it loses goes to "can't see"."""
        signalling = min(by * self.signalling, 1)
        return Evidence(self.time, signalling, min(self.clear, 1 - signalling))

    def against(self, line: float) -> "Evidence":
        """As it stands for a user who counts a signal from the chance `line`, not from a half.

        A stricter line turns a signal into doubt, never into proof that there was none.
        """
        over = self.signalling * (1 - line)
        signalling = over / ((over + (1 - self.signalling) * line) or 1)
        clear = self.clear if signalling < 0.5 else min(self.clear, 1 - signalling)
        return Evidence(self.time, signalling, clear)


def to_log_odds(chance: float) -> float:
    chance = min(max(chance, _SUREST), 1 - _SUREST)
    return math.log(chance / (1 - chance))


def to_chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
