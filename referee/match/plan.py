"""What the engine is asked to do."""

from dataclasses import dataclass, field

from referee.base.wording import phrase
from referee.games.pile import Box
from referee.match.commands import Seating
from referee.match.notes import Notes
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
    count: int | None = None  # of the players, when they have no names
    ignore: frozenset[int] = frozenset()  # onlookers' seats
    # The family's own verdicts: for each round a seat, a name, or a word for nobody.
    losers: tuple[int | str | None, ...] = ()
    group: str = ""  # whose standings it goes to
    pile: Box | None = None  # where the spoons are, if the host has said
    resume: Roster | None = None  # carry on with this match, under its own rules and names
    notes: Notes = field(default_factory=Notes)  # that go with it
    is_seating: bool = False  # and whoever else sits down before its first round may play
    seats: Seating = ()  # on resuming: who each face is, from the left, if the host has said
    source: str = phrase("the picture")  # what errors call the file or camera
    # What to do about it, in the words of whatever the host is using.
    onlooker_advice: str = phrase("say who is only watching")
    seating_advice: str = phrase("Say who sits where.")
    count_advice: str = phrase("Get every face in view, or say that everyone is here.")
    picture_advice: str = ""
    recording: bool = False  # nobody is there to ask, so whatever a host would fix is an error
    wait_for_start: bool = False  # stay in set-up until `Start`
    # Seconds allowed for each deal, unless `Dealt` comes sooner. A race in that time may be a
    # re-enactment or a quick round, so it waits for the host's word. A match's first deal
    # then takes as long as it takes.
    deal_time: float = 0.0

    @property
    def losing_seats(self) -> list[int | None]:
        return [each if isinstance(each, int) else None for each in self.losers]


def resumed(roster: Roster, notes: Notes, settings: Settings) -> Plan:
    return Plan(roster.match.game, roster.match.rules, settings, resume=roster, notes=notes)
