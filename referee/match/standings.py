"""Who has won and lost what, over an evening or over many."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.match import commands
from referee.match.roster import Roster
from referee.rules.match import Match
from referee.rules.verdict import PersonId


@dataclass(frozen=True)
class Score:
    """One player's record. A round that nobody lost is dealt again, and is not counted."""

    name: str
    matches: int = 0
    wins: int = 0
    rounds: int = 0
    losses: int = 0


class Matches:
    """Follows a roster from change to change, and keeps the matches that it leaves behind."""

    def __init__(self) -> None:
        self._earlier: list[Match] = []  # of other people
        self._done: list[Match] = []
        self._latest: Roster | None = None

    def see(self, roster: Roster, action: commands.Action | None) -> None:
        """With no action, the players have been seated afresh."""
        before = self._latest
        if before and action is None and before.match.rounds:
            self._earlier, self._done = self.played, []
        elif before and isinstance(action, commands.Rematch):
            self._done.append(before.match)
        elif before and isinstance(action, commands.Undo):
            undone = before.history[-1].action
            self._done = self._done[:-1] if isinstance(undone, commands.Rematch) else self._done
        self._latest = roster

    @property
    def played(self) -> list[Match]:
        """Under the names that their people have now."""
        if self._latest is None:
            return []
        names = {who.id: who.name for who in self._latest.match.people if who.name}

        def renamed(match: Match) -> Match:
            people = (replace(who, name=names.get(who.id, who.name)) for who in match.people)
            return replace(match, people=tuple(people))

        return [*self._earlier, *map(renamed, self._done), self._latest.match]


def score_in(match: Match, person: PersonId) -> Score:
    own = [
        each.loser for each in match.rounds if person in each.dealt_in and each.loser is not None
    ]
    wins = int(person in match.winners)
    return Score(
        match.person(person).name, int(bool(own or wins)), wins, len(own), own.count(person)
    )


def standings(matches: Iterable[Match]) -> list[Score]:
    """By name, with the most wins first. Players who were never named are left out."""
    totals: dict[str, Score] = {}
    for match in matches:
        for new in (score_in(match, who.id) for who in match.people if who.name):
            old = totals.get(new.name.casefold(), Score(new.name))
            totals[new.name.casefold()] = Score(
                new.name,
                old.matches + new.matches,
                old.wins + new.wins,
                old.rounds + new.rounds,
                old.losses + new.losses,
            )
    played = (score for score in totals.values() if score.matches)
    return sorted(played, key=lambda one: (-one.wins, one.losses / max(one.rounds, 1), one.name))


def placings(match: Match) -> dict[PersonId, int]:
    """The winners share first place. Then come those who lasted longest, or lost least."""

    def merit(person: PersonId) -> tuple[bool, int]:
        if person in match.winners:
            return True, 0
        if match.rules.rounds:
            return False, -match.standing(person).losses
        return False, max(n for n, each in enumerate(match.rounds) if person in each.dealt_in)

    merits = {who.id: merit(who.id) for who in match.people if score_in(match, who.id).matches}
    return {who: 1 + sum(other > own for other in merits.values()) for who, own in merits.items()}
