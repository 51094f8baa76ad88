"""What Pig and Tongue each provide: how to measure their signal, and how to read the measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from referee.games.gesture.holds import Onset, State
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.frame import Frame
from referee.video.recent import RecentFrames
from referee.vision.face import Face


@dataclass(frozen=True)
class Reading:
    """A measurement of one face in one frame. It depends on no threshold that users tune."""

    time: float
    level: float | None = None  # the game's own quantity, if there was anything to measure
    in_view: bool = False  # the nose or mouth could be seen, uncovered
    onset: Onset | None = None  # when what is seen now began, if it could be dated


class Meter(Protocol):
    """Measures one person, look after look."""

    def read(self, frame: Frame, face: Face | None, thorough: bool) -> Reading:
        """`face` is None if out of sight. `thorough` means that a verdict may rest on this."""
        ...


class Gesture(Protocol):
    """One game's signal."""

    @property
    def lag(self) -> float:
        """Seconds for which a signal can have begun and still look down."""
        ...

    def hold(self, settings: Settings) -> float:
        """Seconds for which a signal must be held."""
        ...

    def load(self) -> None:
        """Load the models that this thread will need."""
        ...

    def meter(self, recent: RecentFrames) -> Meter:
        """A meter for one person, which looks back through `recent` to date an onset."""
        ...

    def glance(self, frame: Frame, face: Face) -> Reading:
        """The most that can be told from a single picture."""
        ...

    def state(self, reading: Reading, settings: Settings) -> State: ...

    def score(self, reading: Reading, settings: Settings) -> float:
        """How much this looks like a signal, from 0 to 1."""
        ...

    def fit_to_practice(
        self, readings: Sequence[Reading], settings: Settings
    ) -> PlayerSettings | None:
        """A player's own thresholds, from readings that include a practice signal.

        None if the table's thresholds suit them.
        """
        ...
