"""What the referee calls out, in the terminal and in captions alike."""

from referee.base.wording import WHO_IS_PLAYING, Phrase, listed, phrase
from referee.match.roster import Roster
from referee.rules.verdict import Outcome


def later_by(seconds: float) -> Phrase:
    return phrase("+{gap:.2f} s", gap=seconds)


def why_nobody_lost(roster: Roster) -> str:
    """Of the last round, which the camera could not settle."""
    verdict = roster.match.rounds[-1].verdict
    assert verdict is not None
    names = listed(map(roster.name, roster.in_row_order(verdict.doubtful)))
    if verdict.outcome is Outcome.TOO_CLOSE:
        return phrase("Too close to call between {names}", names=names)
    return phrase("I could not see {names}", names=names) if names else WHO_IS_PLAYING


def who_won(roster: Roster) -> str:
    names = [line.name for line in roster.winners]
    return phrase("{names} wins!", "{names} win!", names=listed(names), count=len(names))
