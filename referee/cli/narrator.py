"""Tells the events of a match as a referee would."""

from collections.abc import Callable
from typing import assert_never

from rich.cells import cell_len

from referee.base.catalogue import translated
from referee.base.wording import counted, joined, listed, phrase
from referee.cli import terminal
from referee.match import commands
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Noted,
    Notice,
    Phase,
    PhaseChanged,
    Seated,
)
from referee.match.last_change import last_change
from referee.match.roster import Roster, ScoreLine
from referee.output.calls import later_by, who_won, why_nobody_lost
from referee.rules.cards import plural
from referee.rules.games import Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import HouseRules
from referee.rules.match import Ruling, Status
from referee.rules.verdict import Verdict

Say = Callable[[str, str | None], None]

VAGUE_ERROR = 0.1  # seconds; a smaller error is not worth reading out
THE_SCORE = phrase("The score:")
MOST_NAMED = 3  # who may have been first


class Narrator:
    """Commentary goes to `say`, or nowhere if that is None. Notices go to standard error."""

    def __init__(self, say: Say | None, roster: Roster | None = None, is_live: bool = True) -> None:
        """The people in a recording need no advice on what to deal."""
        self._speak, self._is_live = say, is_live
        self.roster = roster
        self._deal: DealCalled | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case Seated():
                self._seated(event.roster)
            case MatchChanged():
                self.roster = event.roster
                self._changed(event)
            case DealCalled():
                if self._is_live:
                    self._call_deal(event)
            case MatchWon():
                self._won(event.roster)
            case PhaseChanged():
                if event.phase is Phase.PAUSED:
                    self._say(phrase("Paused. Type `resume` to go on."))
            case Noted():
                pass
            case Notice():
                terminal.warn(event.message)
            case _:
                assert_never(event)

    def score(self, heading: str = THE_SCORE) -> None:
        """The scoreboard, if there is anyone on it."""
        if self.roster is None or not self.roster.standings:
            return
        self._say()
        self._say(heading, "bold")
        width = _name_width(self.roster)
        for line in self.roster.standings:
            score = _score(line, self.roster.match.rules)
            self._tell(f"{line.seat or '-':>2}  {_padded(line.name, width)}  " + score)

    def _say(self, text: str = "", style: str | None = None) -> None:
        if self._speak:
            self._speak(text, style)

    def _tell(self, text: str, style: str | None = None) -> None:
        self._say("  " + text, style)

    def _seated(self, roster: Roster) -> None:
        is_first, self.roster = self.roster is None, roster
        if is_first:
            self._say(roster.match.game.called + ". " + _house_rules(roster.match.rules), "bold")
        self._say(phrase("From left to right in the picture: {players}.", players=_seating(roster)))

    def _call_deal(self, deal: DealCalled) -> None:
        before, self._deal = self._deal, deal
        self._say()
        again = before is not None and before.number == deal.number
        self._say(
            phrase("Round {number}, again", number=deal.number) if again else _round(deal.number),
            "bold",
        )
        steps = []
        if gone := deal.held[len(deal.ranks) :]:
            steps.append(phrase("Take out the {ranks}.", ranks=listed(map(plural, gone))))
        if added := deal.ranks[len(deal.held) :]:
            steps.append(phrase("Put in the {ranks}.", ranks=listed(map(plural, added))))
        steps.append(phrase("Deal aces to {rank}, four cards each.", rank=plural(deal.ranks[-1])))
        if deal.spoons:
            steps.append(
                phrase("Put {spoons} in the middle.", spoons=counted(deal.spoons, "spoon"))
            )
        self._tell(joined(steps))

    def _changed(self, event: MatchChanged) -> None:
        roster, before = event.roster, event.before
        match event.action:
            case commands.ScoreVerdict(verdict):
                if not self._is_live:
                    self._say()
                    self._say(_round(len(roster.match.rounds)), "bold")
                self._finishing_order(roster, verdict)
                self._ruling(roster)
            case (
                commands.ScoreByHand()
                | commands.Overrule()
                | commands.FalseStart()
                | commands.Void()
            ):
                self._ruling(roster)
                self._reprieves(before, roster)
            case commands.SitOut(player):
                self._tell(phrase("{name} sits out.", name=roster.name(player)))
            case commands.ComeBack(player):
                self._tell(phrase("{name} is back.", name=roster.name(player)))
            case commands.Leave(player):
                self._tell(phrase("{name} has left the game.", name=before.name(player)))
            case commands.Join():
                line = roster.standing(roster.match.people[-1].id)
                self._tell(
                    phrase(
                        "{name} joins in seat {seat}: {score}.",
                        name=line.name,
                        seat=line.seat,
                        score=_score(line, roster.match.rules),
                    )
                )
            case commands.Rename() | commands.ChangeSeats():
                self._say(phrase("The players: {players}.", players=_seating(roster)))
            case commands.FacesFound():
                pass
            case commands.ChangeRules(rules):
                self._say(_house_rules(rules))
            case commands.ChangeGame(game):
                self._say(phrase("The game is now {game}.", game=game.called), "bold")
            case commands.Rematch():
                self._say()
                self._say(phrase("A rematch! Everyone starts afresh."), "bold")
            case commands.Undo():
                self.score(
                    phrase("Undone: {change}. The score is now:", change=last_change(before))
                )
            case _:
                assert_never(event.action)

    def _finishing_order(self, roster: Roster, verdict: Verdict) -> None:
        played, width = roster.match.rounds[-1], _name_width(roster)
        names = {
            who: _padded(roster.name(who), width) for who in roster.in_row_order(played.dealt_in)
        }
        for place, signal in enumerate(played.in_order, 1):
            gap = signal.at - played.in_order[0].at
            when = phrase("at {at:.2f} s", at=signal.at) if place == 1 else later_by(gap)
            if signal.error > VAGUE_ERROR:
                when = phrase("{when}, give or take {error:.1f} s", when=when, error=signal.error)
            self._tell(f"{place:>2}. {names.pop(signal.person)}  " + when)
        for signal in (each for each in verdict.signals if each.person in names):
            self._tell(
                f"    {names.pop(signal.person)}  " + phrase("signalled, but I did not see when")
            )
        late = phrase("no spoon") if roster.match.game is Game.SPOONS else phrase("too slow")
        for person, name in names.items():
            self._tell(f"    {name}  " + (phrase("not seen") if person in verdict.unseen else late))
        if 0 < len(played.first) <= MOST_NAMED:
            first = listed(map(roster.name, played.first), "or")
            self._tell(phrase("{names} was first, and must show four of a kind.", names=first))

    def _ruling(self, roster: Roster) -> None:
        played = roster.match.rounds[-1]
        if played.loser is not None:
            loss = _loss(roster.standing(played.loser), roster.match.rules)
            if played.ruling is Ruling.OVERRULED:
                loss = phrase("Overruled: {loss}", loss=loss)
            elif played.ruling is Ruling.FALSE_START:
                loss = phrase("False start! {loss}", loss=loss)
            self._tell(loss, "bold red")
        elif played.verdict is None or played.ruling is Ruling.VOID:
            self._tell(
                phrase("Round {number} is void. Nobody loses it.", number=len(roster.match.rounds)),
                "bold",
            )
        else:
            self._tell(
                phrase("{why}. Nobody loses: deal again.", why=why_nobody_lost(roster)),
                "bold yellow",
            )

    def _reprieves(self, before: Roster, roster: Roster) -> None:
        for line in roster.standings:
            was, score = before.standing(line.id), _score(line, roster.match.rules)
            if line.losses < was.losses and was.status is Status.OUT:
                self._tell(phrase("{name} is back in: {score}.", name=line.name, score=score))
            elif line.losses < was.losses:
                self._tell(phrase("{name} is let off: {score}.", name=line.name, score=score))

    def _won(self, roster: Roster) -> None:
        self.roster = roster
        self._say()
        self._say(who_won(roster), "bold green")
        for title, feat in (
            (phrase("Fastest reaction"), fastest_reaction(roster.match)),
            (phrase("Longest unnoticed signal"), longest_unnoticed(roster.match)),
        ):
            if feat:
                took = phrase("{time:.2f} s", time=feat.seconds)
                self._tell(title + ": " + joined((roster.name(feat.person), took), ", "))


def _round(number: int) -> str:
    return phrase("Round {number}", number=number)


def _house_rules(rules: HouseRules) -> str:
    if rules.rounds:
        return phrase(
            "{rounds} with nobody out, and the fewest losses win.",
            rounds=counted(rules.rounds, "round"),
        )
    lives, word = counted(rules.lives, "life", "lives"), "-".join(rules.spelled(rules.lives))
    if word:
        return phrase(
            "{lives} each, spelling {word}, and the last two win.", lives=lives, word=word
        )
    return phrase("{lives} each, and the last two win.", lives=lives)


def _seating(roster: Roster) -> str:
    seated = [line for line in roster.standings if line.seat]
    named = (
        f"{line.seat} {line.name}" if roster.match.person(line.id).name else line.name
        for line in seated
    )
    return joined(named, ", ") or phrase("nobody")


def _loss(line: ScoreLine, rules: HouseRules) -> str:
    name, word, lives = line.name, "-".join(line.letters), counted(line.lives, "life", "lives")
    if rules.rounds:
        return phrase(
            "{name} loses, and has lost {rounds}.", name=name, rounds=counted(line.losses, "round")
        )
    if line.lives <= 0 and word:
        return phrase("{name} loses, has {word} and is out.", name=name, word=word)
    if line.lives <= 0:
        return phrase("{name} loses, and is out.", name=name)
    if word:
        return phrase(
            "{name} loses, and has {word}, with {lives} left.", name=name, word=word, lives=lives
        )
    return phrase("{name} loses, and has {lives} left.", name=name, lives=lives)


def _score(line: ScoreLine, rules: HouseRules) -> str:
    parts = ["-".join(line.letters)] if line.letters else []
    if rules.rounds:
        parts.append(counted(line.losses, "loss", "losses"))
    else:
        parts.append(counted(line.lives, "life", "lives") if line.is_in else phrase("out"))
    if line.status is Status.SITTING_OUT:
        parts.append(phrase("sitting out"))
    return joined(parts, ", ")


def _name_width(roster: Roster) -> int:
    return max(cell_len(translated(line.name)) for line in roster.standings)


def _padded(name: str, width: int) -> str:
    shown: str = translated(name)
    return shown + " " * (width - cell_len(shown))
