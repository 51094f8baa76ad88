"""Tells the events of a match as a referee would."""

from collections.abc import Callable
from typing import assert_never

from rich.cells import cell_len

from referee.base.wording import counted, listed
from referee.cli import terminal
from referee.match import commands
from referee.match.events import (
    DealCalled,
    Event,
    MatchChanged,
    MatchWon,
    Notice,
    Phase,
    PhaseChanged,
    Seated,
)
from referee.match.roster import Roster, ScoreLine
from referee.rules.cards import plural
from referee.rules.games import Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import HouseRules
from referee.rules.match import Ruling, Status
from referee.rules.verdict import Outcome, Verdict

Say = Callable[[str, str | None], None]

VAGUE_ERROR = 0.1  # seconds; a smaller error is not worth reading out


class Narrator:
    """Commentary goes to `say`, or nowhere if that is None. Notices go to standard error."""

    def __init__(self, say: Say | None, roster: Roster | None = None) -> None:
        self._speak = say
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
                self._call_deal(event)
            case MatchWon():
                self._won(event.roster)
            case PhaseChanged():
                if event.phase is Phase.PAUSED:
                    self._say("Paused. Type `resume` to go on.")
            case Notice():
                terminal.warn(event.message)
            case _:
                assert_never(event)

    def score(self, heading: str = "The score:") -> None:
        """The scoreboard, if there is anyone on it."""
        if self.roster is None or not self.roster.standings:
            return
        self._say()
        self._say(heading, "bold")
        width = _name_width(self.roster)
        for line in self.roster.standings:
            score = _score(line, self.roster.match.rules)
            self._say(f"  {line.seat or '-':>2}  {_padded(line.name, width)}  {score}")

    def _say(self, text: str = "", style: str | None = None) -> None:
        if self._speak:
            self._speak(text, style)

    def _seated(self, roster: Roster) -> None:
        is_first, self.roster = self.roster is None, roster
        if is_first:
            self._say(f"{roster.match.game.title()}. {_house_rules(roster.match.rules)}", "bold")
        self._say(_seating(roster))

    def _call_deal(self, deal: DealCalled) -> None:
        before, self._deal = self._deal, deal
        held = before.ranks if before else deal.ranks
        self._say()
        again = before is not None and before.number == deal.number
        self._say(f"Round {deal.number}{', again' if again else ''}", "bold")
        steps = []
        if gone := held[len(deal.ranks) :]:
            steps.append(f"Take out the {listed(map(plural, gone))}.")
        if added := deal.ranks[len(held) :]:
            steps.append(f"Put in the {listed(map(plural, added))}.")
        steps.append(f"Deal aces to {plural(deal.ranks[-1])}, four cards each.")
        if deal.spoons:
            steps.append(f"Put {deal.spoons} spoons in the middle.")
        self._say(f"  {' '.join(steps)}")

    def _changed(self, event: MatchChanged) -> None:
        roster, before = event.roster, event.before
        match event.action:
            case commands.ScoreVerdict(verdict):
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
                self._say(f"  {roster.name(player)} sits out.")
            case commands.ComeBack(player):
                self._say(f"  {roster.name(player)} is back.")
            case commands.Leave(player):
                self._say(f"  {before.name(player)} has left the game.")
            case commands.Join():
                line = roster.standing(roster.match.people[-1].id)
                self._say(
                    f"  {line.name} joins in seat {line.seat}: {_score(line, roster.match.rules)}."
                )
            case commands.Rename() | commands.ChangeSeats() | commands.FacesFound():
                self._say(_seating(roster))
            case commands.ChangeRules(rules):
                self._say(_house_rules(rules))
            case commands.Rematch():
                self._say("A rematch! Everyone starts afresh.", "bold")
            case commands.Undo():
                self.score("Undone. The score is now:")
            case _:
                assert_never(event.action)

    def _finishing_order(self, roster: Roster, verdict: Verdict) -> None:
        played, width = roster.match.rounds[-1], _name_width(roster)
        names = {
            who: _padded(roster.name(who), width) for who in roster.in_row_order(played.dealt_in)
        }
        for place, signal in enumerate(verdict.signals, 1):
            gap = signal.at - verdict.signals[place - 2].at
            when = f"at {signal.at:.2f} s" if place == 1 else f"{gap:.2f} s later"
            if signal.error > VAGUE_ERROR:
                when += f", give or take {signal.error:.1f} s"
            self._say(f"  {place:>2}. {names.pop(signal.person)}  {when}")
        late = "no spoon" if roster.match.game is Game.SPOONS else "no signal yet"
        for person, name in names.items():
            self._say(f"      {name}  {'not seen' if person in verdict.unseen else late}")
        if played.first:
            first = listed(map(roster.name, played.first), "or")
            self._say(f"  {first} was first, and must show four of a kind.")

    def _ruling(self, roster: Roster) -> None:
        played = roster.match.rounds[-1]
        if played.loser is not None:
            opening = {Ruling.OVERRULED: "Overruled: ", Ruling.FALSE_START: "False start! "}
            loss = _loss(roster.standing(played.loser), roster.match.rules)
            self._say(f"  {opening.get(played.ruling, '')}{loss}", "bold red")
        elif played.verdict is None or played.ruling is Ruling.VOID:
            self._say(f"  Round {len(roster.match.rounds)} is void. Nobody loses it.", "bold")
        else:
            is_close = played.verdict.outcome is Outcome.TOO_CLOSE
            names = listed(map(roster.name, roster.in_row_order(played.verdict.doubtful)))
            why = f"Too close to call between {names}" if is_close else f"I could not see {names}"
            self._say(f"  {why}. Nobody loses: deal again.", "bold yellow")

    def _reprieves(self, before: Roster, roster: Roster) -> None:
        for line in roster.standings:
            was = before.standing(line.id)
            if line.losses < was.losses:
                back = "is back in" if was.status is Status.OUT else "is let off"
                self._say(f"  {line.name} {back}: {_score(line, roster.match.rules)}.")

    def _won(self, roster: Roster) -> None:
        self.roster = roster
        names = [line.name for line in roster.winners]
        self._say()
        self._say(f"{listed(names)} {'wins' if len(names) == 1 else 'win'}!", "bold green")
        for title, feat in (
            ("Fastest reaction", fastest_reaction(roster.match)),
            ("Longest unnoticed signal", longest_unnoticed(roster.match)),
        ):
            if feat:
                self._say(f"  {title}: {roster.name(feat.person)}, {feat.seconds:.2f} s")


def _house_rules(rules: HouseRules) -> str:
    if rules.rounds:
        return f"{counted(rules.rounds, 'round')} with nobody out, and the fewest losses win."
    spelling = f", spelling {'-'.join(rules.spelled(rules.lives))}" if rules.word else ""
    return f"{counted(rules.lives, 'life', 'lives')} each{spelling}, and the last two win."


def _seating(roster: Roster) -> str:
    seated = [line for line in roster.standings if line.seat]
    named = (
        f"{line.seat} {line.name}" if roster.match.person(line.id).name else line.name
        for line in seated
    )
    return f"From left to right in the picture: {', '.join(named) or 'nobody'}."


def _loss(line: ScoreLine, rules: HouseRules) -> str:
    letters = f" has {'-'.join(line.letters)}" if line.letters else ""
    if rules.rounds:
        return f"{line.name} loses, and has lost {counted(line.losses, 'round')}."
    if line.lives <= 0:
        return f"{line.name} loses,{letters} and is out."
    lives = counted(line.lives, "life", "lives")
    if letters:
        return f"{line.name} loses, and{letters}, with {lives} left."
    return f"{line.name} loses, and has {lives} left."


def _score(line: ScoreLine, rules: HouseRules) -> str:
    parts = ["-".join(line.letters)] if line.letters else []
    if rules.rounds:
        parts.append(counted(line.losses, "loss", "losses"))
    else:
        parts.append(counted(line.lives, "life", "lives") if line.is_in else "out")
    if line.status is Status.SITTING_OUT:
        parts.append("sitting out")
    return ", ".join(parts)


def _name_width(roster: Roster) -> int:
    return max(cell_len(line.name) for line in roster.standings)


def _padded(name: str, width: int) -> str:
    return name + " " * (width - cell_len(name))
