"""What every game provides: an observer, which sees pixels, and a judge, which decides.

The evidence that passes between them is the game's own. The observer gives it for each track, and
the engine, which knows whose each track is, hands it to the judge for each person.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from referee.games.pile import Box, Pile, Spot
from referee.people.sighting import Claim, Faceless, Sighting, TrackId
from referee.rules.verdict import PersonId, TimedSignal, Verdict
from referee.settings.thresholds import PlayerSettings, Settings
from referee.video.clock import Clock

if TYPE_CHECKING:
    from referee.video.frame import Frame

LOOK_EVERY = 0.1  # seconds of video between looks at each face
STUCK_AFTER = 2.0  # seconds into a round for which an old signal may stay up before it is named

Given_co = TypeVar("Given_co", covariant=True)
Passed = TypeVar("Passed")
Taken_contra = TypeVar("Taken_contra", contravariant=True)


class Race(NamedTuple):
    racers: frozenset[PersonId]
    start: float  # a signal that began before this does not count
    clocks: Mapping[PersonId, Clock] = MappingProxyType({})  # by which each of them is timed


class Focus(NamedTuple):
    """What the engine needs of the next frame."""

    row: tuple[TrackId, ...] = ()  # everyone with a seat, in the order of their numbers
    racing: frozenset[TrackId] = frozenset()  # empty between rounds
    start: float | None = None  # of that race
    box: Box | None = None  # where the host says that the spoons are
    playing: frozenset[TrackId] = frozenset()  # these are searched for if they go missing
    is_short: bool = False  # there should be more players than have been found
    is_counting: bool = False  # nobody has said how many play, so look for any with no face found
    is_seating: bool = True  # two faces with seats may yet turn out to be one person's
    clicks: tuple[Spot, ...] = ()  # the host's, on spoons that were missed


@dataclass(frozen=True)
class Observation:
    """All that was made of one frame."""

    time: float = 0.0
    faces: Sequence[Sighting] = ()  # of those at the table, from left to right
    evidence: Mapping[TrackId, Any] = field(default_factory=dict)  # whatever is new
    pile: Pile | None = None
    size: tuple[int, int] | None = None  # of the picture
    is_look: bool = True  # if not, the faces are as they were at the last look
    faceless: Faceless | None = None  # a sign of someone whose face has not been found
    shrunk: float = 1.0  # the camera's own pixels to each of ours

    @property
    def tracks(self) -> tuple[TrackId, ...]:
        return tuple(seen.track for seen in self.faces)

    @property
    def present(self) -> list[Sighting]:
        """Without those who have left their places."""
        return [seen for seen in self.faces if seen.claim >= Claim.ODD]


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


class Views(Protocol[Passed]):
    """Chooses between the cameras that see a person, who is known here by one of their tracks."""

    def note(self, evidence: Mapping[TrackId, Passed], known: set[TrackId]) -> None:
        """What one camera's observer has given. Any track that is not `known` is forgotten."""
        ...

    def better(self, person: TrackId, views: Sequence[Sighting], now: float) -> Sighting: ...

    def evidence(self, person: TrackId, views: Sequence[Sighting], is_seated: bool) -> Passed:
        """From the better view: what is new, or all that is kept until they have a seat."""
        ...


class Judge(Protocol[Taken_contra]):
    """Decides. It is shown no pictures, and is told who is racing each time that it matters."""

    def see(
        self, evidence: Mapping[PersonId, Taken_contra], thresholds: Mapping[PersonId, Settings]
    ) -> None: ...

    def decide(self, race: Race, now: float, last_call: bool = False) -> Verdict | None:
        """None while the race is on. `last_call` means that no more evidence will come."""
        ...

    def excuse(self) -> str | None:
        """What may have kept the last verdict from naming a loser, beside the players."""
        return None

    def is_signalling(self, person: PersonId, now: float) -> bool:
        """For practice. In a round, this is a secret."""
        ...

    def spans(self, person: PersonId) -> Mapping[float, float]:
        """When each recent signal began, and when it ended."""
        ...

    def is_contested(self, race: Race) -> bool:
        """If not, there can be no verdict until someone signals, so the tuner may skip ahead."""
        return True

    def stuck(self, race: Race, now: float) -> frozenset[PersonId]:
        """Those whose signal has stayed up since before the race."""
        return frozenset()

    def arrival(self, person: PersonId, not_before: float) -> TimedSignal | None:
        """A signal that came after the verdict, which seldom waits for the loser."""
        return None

    def fit_to_practice(self, person: PersonId, current: Settings) -> PlayerSettings | None:
        """Their own thresholds, from the signal that they are showing, if they need any."""
        return None


class FaceReading(NamedTuple):
    score: float = 0.0  # from 0 to 1
    signalling: bool = False
    clear: bool = False  # positive evidence of no signal


class PhotoReading(NamedTuple):
    faces: Sequence[FaceReading]
    pile: Pile | None = None
