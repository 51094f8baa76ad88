"""Tells the events of a match as a referee would."""

from collections.abc import Callable
from typing import assert_never

from rich.cells import cell_len

from referee.base.wording import counted, listed
from referee.cli import terminal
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
from referee.rules import actions
from referee.rules.cards import plural
from referee.rules.games import Game
from referee.rules.highlights import fastest_reaction, longest_unnoticed
from referee.rules.house_rules import HouseRules
from referee.rules.match import Match, Ruling, Standing, Status
from referee.rules.verdict import Outcome, Verdict

Say = Callable[[str, str | None], None]

VAGUE_ERROR = 0.1  # seconds; a smaller error is not worth reading out


class Narrator:
    """Commentary goes to `say`, or nowhere if that is None. Notices go to standard error."""

    def __init__(self, say: Say | None, match: Match | None = None) -> None:
        self._speak = say
        self.match = match
        self._deal: DealCalled | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case Seated():
                self._seated(event.match)
            case MatchChanged():
                self.match = event.match
                self._changed(event)
            case DealCalled():
                self._call_deal(event)
            case MatchWon():
                self._won(event.match)
            case PhaseChanged():
                if event.phase is Phase.PAUSED:
                    self._say("Paused. Type `resume` to go on.")
            case Notice():
                terminal.warn(event.message)
            case _:
                assert_never(event)

    def score(self, heading: str = "The score:") -> None:
        """The scoreboard, if there is anyone on it."""
        if self.match is None or not self.match.standings:
            return
        self._say()
        self._say(heading, "bold")
        width = _name_width(self.match)
        for line in self.match.standings:
            score = _score(line, self.match.rules)
            self._say(f"  {line.seat or '-':>2}  {_padded(line.name, width)}  {score}")

    def _say(self, text: str = "", style: str | None = None) -> None:
        if self._speak:
            self._speak(text, style)

    def _seated(self, match: Match) -> None:
        is_first, self.match = self.match is None, match
        if is_first:
            self._say(f"{match.game.title()}. {_house_rules(match.rules)}", "bold")
        self._say(_seating(match))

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
        match, before = event.match, event.before
        match event.action:
            case actions.Judge(verdict):
                self._finishing_order(match, verdict)
                self._ruling(match)
            case actions.ScoreByHand() | actions.Overrule() | actions.FalseStart() | actions.Void():
                self._ruling(match)
                self._reprieves(before, match)
            case actions.SitOut(player):
                self._say(f"  {match.standing(player).name} sits out.")
            case actions.ComeBack(player):
                self._say(f"  {match.standing(player).name} is back.")
            case actions.Leave(player):
                self._say(f"  {before.standing(player).name} has left the game.")
            case actions.Join():
                line = match.standing(match.players[-1].id)
                self._say(f"  {line.name} joins in seat {line.seat}: {_score(line, match.rules)}.")
            case actions.Rename() | actions.ChangeSeats() | actions.Renumber():
                self._say(_seating(match))
            case actions.ChangeRules(rules):
                self._say(_house_rules(rules))
            case actions.Rematch():
                self._say("A rematch! Everyone starts afresh.", "bold")
            case actions.Undo():
                self.score("Undone. The score is now:")
            case _:
                assert_never(event.action)

    def _finishing_order(self, match: Match, verdict: Verdict) -> None:
        played, width = match.rounds[-1], _name_width(match)
        names = {
            seat: _padded(match.standing(player).name, width)
            for seat, player in enumerate(played.seating, 1)
            if player is not None
        }
        for place, signal in enumerate(verdict.signals, 1):
            gap = signal.at - verdict.signals[place - 2].at
            when = f"at {signal.at:.2f} s" if place == 1 else f"{gap:.2f} s later"
            if signal.error > VAGUE_ERROR:
                when += f", give or take {signal.error:.1f} s"
            self._say(f"  {place:>2}. {names.pop(signal.seat)}  {when}")
        late = "no spoon" if match.game is Game.SPOONS else "no signal yet"
        for seat, name in names.items():
            self._say(f"      {name}  {'not seen' if seat in verdict.unseen else late}")
        if played.first:
            first = listed((match.standing(player).name for player in played.first), "or")
            self._say(f"  {first} was first, and must show four of a kind.")

    def _ruling(self, match: Match) -> None:
        played = match.rounds[-1]
        if played.loser is not None:
            opening = {Ruling.OVERRULED: "Overruled: ", Ruling.FALSE_START: "False start! "}
            loss = _loss(match.standing(played.loser), match.rules)
            self._say(f"  {opening.get(played.ruling, '')}{loss}", "bold red")
        elif played.verdict is None or played.ruling is Ruling.VOID:
            self._say(f"  Round {len(match.rounds)} is void. Nobody loses it.", "bold")
        else:
            is_close = played.verdict.outcome is Outcome.TOO_CLOSE
            seats = played.verdict.between if is_close else played.verdict.unseen
            names = listed(match.standing(played.player_at(seat)).name for seat in seats)
            why = f"Too close to call between {names}" if is_close else f"I could not see {names}"
            self._say(f"  {why}. Nobody loses: deal again.", "bold yellow")

    def _reprieves(self, before: Match, match: Match) -> None:
        for line in match.standings:
            was = before.standing(line.id)
            if line.losses < was.losses:
                back = "is back in" if was.status is Status.OUT else "is let off"
                self._say(f"  {line.name} {back}: {_score(line, match.rules)}.")

    def _won(self, match: Match) -> None:
        self.match = match
        names = [line.name for line in match.winners]
        self._say()
        self._say(f"{listed(names)} {'wins' if len(names) == 1 else 'win'}!", "bold green")
        for title, feat in (
            ("Fastest reaction", fastest_reaction(match)),
            ("Longest unnoticed signal", longest_unnoticed(match)),
        ):
            if feat:
                self._say(f"  {title}: {match.standing(feat.player).name}, {feat.seconds:.2f} s")


def _house_rules(rules: HouseRules) -> str:
    if rules.rounds:
        return f"{counted(rules.rounds, 'round')} with nobody out, and the fewest losses win."
    spelling = f", spelling {'-'.join(rules.spelled(rules.lives))}" if rules.word else ""
    return f"{counted(rules.lives, 'life', 'lives')} each{spelling}, and the last two win."


def _seating(match: Match) -> str:
    seated = [line for line in match.standings if line.seat]
    named = (
        f"{line.seat} {line.name}" if match.player(line.id).name else line.name for line in seated
    )
    return f"From left to right in the picture: {', '.join(named) or 'nobody'}."


def _loss(line: Standing, rules: HouseRules) -> str:
    letters = f" has {'-'.join(line.letters)}" if line.letters else ""
    if rules.rounds:
        return f"{line.name} loses, and has lost {counted(line.losses, 'round')}."
    if line.lives <= 0:
        return f"{line.name} loses,{letters} and is out."
    lives = counted(line.lives, "life", "lives")
    if letters:
        return f"{line.name} loses, and{letters}, with {lives} left."
    return f"{line.name} loses, and has {lives} left."


def _score(line: Standing, rules: HouseRules) -> str:
    parts = ["-".join(line.letters)] if line.letters else []
    if rules.rounds:
        parts.append(counted(line.losses, "loss", "losses"))
    else:
        parts.append(counted(line.lives, "life", "lives") if line.is_in else "out")
    if line.status is Status.SITTING_OUT:
        parts.append("sitting out")
    return ", ".join(parts)


def _name_width(match: Match) -> int:
    return max(cell_len(line.name) for line in match.standings)


def _padded(name: str, width: int) -> str:
    return name + " " * (width - cell_len(name))
