"""What an undo would take back, in words."""

from referee.base.wording import phrase
from referee.match import commands
from referee.match.roster import Roster


def last_change(roster: Roster) -> str | None:
    if not roster.history:
        return None
    match, number = roster.match, len(roster.match.rounds)
    loser = match.rounds[-1].loser if match.rounds else None
    match roster.history[-1].action:
        case commands.ScoreVerdict() | commands.ScoreByHand():
            return phrase("round {number}", number=number)
        case commands.Overrule() | commands.FalseStart() if loser is not None:
            return phrase("blaming {name}", name=roster.name(loser))
        case commands.Void():
            return phrase("letting everyone off")
        case commands.SitOut(player):
            return phrase("{name}'s break", name=roster.name(player))
        case commands.ComeBack(player):
            return phrase("{name} coming back", name=roster.name(player))
        case commands.Join():
            return phrase("{name} joining", name=roster.name(match.people[-1].id))
        case commands.Leave(player):
            return phrase("{name} leaving", name=match.person(player).name or phrase("someone"))
        case commands.Rename(_, name):
            return phrase("naming {name}", name=name) if name else phrase("taking a name off")
        case commands.ChangeRules():
            return phrase("the house rules")
        case commands.ChangeGame():
            return phrase("changing to {game}", game=match.game.called)
        case commands.Rematch():
            return phrase("the new match")
    return phrase("who is who")
