"""What the engine is asked to do."""

from dataclasses import dataclass, field

from referee.games.pile import Box
from referee.match.roster import Roster
from referee.rules.games import Game
from referee.rules.house_rules import HouseRules
from referee.settings.thresholds import Settings


@dataclass(frozen=True)
class Plan:
    game: Game = Game.PIG
    rules: HouseRules = field(default_factory=HouseRules)
    settings: Settings = field(default_factory=Settings)
    names: tuple[str, ...] = ()  # of the players, from left to right
    ignore: frozenset[int] = frozenset()  # onlookers' seats
    losers: tuple[int | None, ...] = ()  # the family's own verdicts: a seat for each round
    pile: Box | None = None  # where the spoons are, if the host has said
    resume: Roster | None = None  # carry on with this match, under its own rules and names
    source: str = "the picture"  # what errors call the file or camera
    onlooker_advice: str = "say who is only watching"  # in the words of whatever the host is using
    recording: bool = False  # nobody is there to ask, so whatever a host would fix is an error
    wait_for_start: bool = False  # stay in set-up until `Start`
    # Seconds allowed for each deal, unless `Dealt` comes sooner. A race in that time may be a
    # re-enactment or a quick round, so it waits for the host's word.
    deal_time: float = 0.0
