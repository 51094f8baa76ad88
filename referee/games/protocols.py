"""What every game provides: an observer, which sees pixels, and a judge, which decides.

The evidence that passes between them is the game's own. The observer gives it for each track, and
the engine, which knows whose each track is, hands it to the judge for each person.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from referee.games.pile import Box, Pile
from referee.people.sighting import Sighting, TrackId
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings

if TYPE_CHECKING:
    from referee.video.frame import Frame

LOOK_EVERY = 0.1  # seconds of video between looks at each face
STUCK_AFTER = 2.0  # seconds into a round for which an old signal may stay up before it is named

Given_co = TypeVar("Given_co", covariant=True)
Taken_contra = TypeVar("Taken_contra", contravariant=True)


class Race(NamedTuple):
    racers: frozenset[PersonId]
    start: float  # a signal that began before this does not count


class Focus(NamedTuple):
    """What the engine needs of the next frame."""

    row: tuple[TrackId, ...] = ()  # everyone with a seat, from left to right
    racing: frozenset[TrackId] = frozenset()  # empty between rounds
    start: float | None = None  # of that race
    at_risk: frozenset[TrackId] = frozenset()  # a verdict may rest on these, so look harder
    box: Box | None = None  # where the host says that the spoons are


@dataclass(frozen=True)
class Observation:
    """All that was made of one frame."""

    time: float = 0.0
    faces: Sequence[Sighting] = ()  # of those at the table, from left to right
    evidence: Mapping[TrackId, Any] = field(default_factory=dict)  # whatever is new
    pile: Pile | None = None
    size: tuple[int, int] | None = None  # of the picture
    is_look: bool = True  # if not, the faces are as they were at the last look

    @property
    def tracks(self) -> tuple[TrackId, ...]:
        return tuple(seen.track for seen in self.faces)


class Observer(Protocol[Given_co]):
    """Measures. It is told no settings."""

    @property
    def pile(self) -> Pile | None:
        """The spoons in the middle, in a game that has them."""
        return None

    def observe(
        self, frame: Frame, sightings: Sequence[Sighting], focus: Focus, slowdown: int
    ) -> Mapping[TrackId, Given_co]:
        """Called on every frame, with no sightings between looks.

        Looks are `slowdown` times as rare on a machine that has fallen behind.
        """
        ...


class Judge(Protocol[Taken_contra]):
    """Decides. It is shown no pictures, and is told who is racing each time that it matters."""

    def see(
        self, evidence: Mapping[PersonId, Taken_contra], thresholds: Mapping[PersonId, Settings]
    ) -> None: ...

    def decide(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        """None while the race is on. `last_call` means that no more evidence will come."""
        ...

    def is_signalling(self, person: PersonId, now: float) -> bool:
        """For practice. In a round, this is a secret."""
        ...

    def spans(self, person: PersonId) -> Mapping[float, tuple[float, float]]:
        """When each recent signal began and ended, under a key that lasts if those are revised."""
        ...

    def is_contested(self, race: Race) -> bool:
        """If not, there can be no verdict until someone signals, so the tuner may skip ahead."""
        return True

    def at_risk(self, race: Race) -> frozenset[PersonId]:
        """Those who need a closer look, as a verdict may be about to rest on them."""
        return frozenset()

    def stuck(self, race: Race, now: float) -> frozenset[PersonId]:
        """Those whose signal has stayed up since before the race."""
        return frozenset()

    def arrival(self, person: PersonId, not_before: float) -> TimedSignal | None:
        """A signal that came after the verdict, which seldom waits for the loser."""
        return None

    def fit_to_practice(self, person: PersonId, current: Settings) -> PlayerSettings | None:
        """Their own thresholds, from the signal that they are showing, if they need any."""
        return None


class PhotoReading(NamedTuple):
    faces: Sequence[tuple[float, bool]]  # a score from 0 to 1, and whether that is a signal
    pile: Pile | None = None
