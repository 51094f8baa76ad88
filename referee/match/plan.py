"""What a pipeline is given: a plan of the match, and something that watches the table."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from referee.games.pile import Box, Pile
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match
from referee.rules.verdict import Verdict
from referee.settings.thresholds import Settings

if TYPE_CHECKING:
    from referee.video.frame import Frame


@dataclass(frozen=True)
class Plan:
    game: Game = Game.PIG
    rules: HouseRules = field(default_factory=HouseRules)
    settings: Settings = field(default_factory=Settings)
    names: tuple[str, ...] = ()  # of the players, from left to right
    ignore: frozenset[int] = frozenset()  # onlookers' seats
    losers: tuple[int | None, ...] = ()  # the family's own verdicts: a seat for each round
    pile: Box | None = None  # where the spoons are, if the host has said
    resume: Match | None = None  # carry on with this match, under its own rules and names
    source: str = "the picture"  # what errors call the file or camera
    recording: bool = False  # nobody is there to ask, so whatever a host would fix is an error
    wait_for_start: bool = False  # stay in set-up until `Start`
    # Seconds allowed for each deal, unless `Dealt` comes sooner. A race in that time may be a
    # re-enactment or a quick round, so it waits for the host's word.
    deal_time: float = 0.0


class Sighting(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def last_seen(self) -> float: ...


class Spot(Protocol):
    @property
    def x(self) -> float: ...


class Watcher(Protocol):
    """The part of `referee.run.watcher.Lookout` that a pipeline uses, which is documented there."""

    @property
    def seats(self) -> Sequence[Sighting]: ...

    @property
    def newcomers(self) -> Sequence[Spot]: ...

    def feed(self, frame: Frame, backlog: float = 0.0) -> None: ...

    def finish(self) -> None: ...

    def admit_newcomers(self) -> Mapping[int, int]: ...

    def find_seats_again(self) -> None: ...

    def use(self, settings: Settings, names: Mapping[int, str]) -> None: ...

    def arm(self, seats: Collection[int], at: float) -> None: ...

    def disarm(self) -> None: ...

    def verdict(self) -> Verdict | None: ...

    def stuck(self) -> Sequence[int]: ...

    def is_signalling(self, seat: int) -> bool: ...


@runtime_checkable
class PileWatcher(Protocol):
    """What Spoons needs of a watcher besides."""

    @property
    def pile(self) -> Pile | None: ...

    def point_out(self, box: Box | None) -> None: ...
