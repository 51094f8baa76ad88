"""What the public API returns. docs/formats.md describes the JSON."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

from referee.rules import match as rules
from referee.rules.verdict import Outcome, Signal

FORMAT = 1
_MILLISECOND = 0.001


@dataclass(frozen=True)
class Player:
    """A player and their score. Seats count from 1, left to right in the picture."""

    seat: int
    name: str
    lives: int  # left
    losses: int


@dataclass(frozen=True)
class Round:
    """One round. Players are given by seat, and times are seconds from the first frame."""

    signals: tuple[Signal, ...]  # in time order
    verdict: Literal["loser", "too_close", "unseen"]
    loser: int | None
    between: tuple[int, ...]  # who could not be told apart
    unseen: tuple[int, ...]  # who could not be seen when it mattered
    decided_at: float
    overruled: bool = False  # the loser is the family's word, and the camera said otherwise

    @classmethod
    def _of(cls, played: rules.Round) -> Self:
        camera = played.verdict
        if camera is None:
            raise ValueError("a round scored by hand has no signals to report")
        signals, decided_at = tuple(map(_rounded, camera.signals)), round(camera.decided_at, 3)
        if played.loser is not None:
            seat = played.seating.index(played.loser) + 1
            return cls(signals, "loser", seat, (), (), decided_at, seat != camera.loser)
        if camera.outcome is Outcome.TOO_CLOSE:
            return cls(signals, "too_close", None, camera.between, camera.unseen, decided_at)
        return cls(signals, "unseen", None, camera.between, camera.unseen, decided_at)

    def to_json(self) -> dict[str, Any]:
        """The object that `referee play --json` prints for this round."""
        return {
            "signals": [asdict(signal) for signal in self.signals],
            "verdict": self.verdict,
            "loser": self.loser,
            "between": list(self.between),
            "unseen": list(self.unseen),
            "decided_at": self.decided_at,
            "overruled": self.overruled,
        }


@dataclass(frozen=True)
class Result:
    """A refereed recording."""

    game: str
    players: tuple[Player, ...]
    rounds: tuple[Round, ...]
    winners: tuple[int, ...]  # seats; empty until the match ends
    warnings: tuple[str, ...] = ()

    @classmethod
    def _of(cls, match: rules.Match, warnings: Iterable[str]) -> Self:
        seated = ((line.seat, line) for line in match.standings if line.seat)
        return cls(
            match.game.value,
            tuple(Player(seat, line.name, line.lives, line.losses) for seat, line in seated),
            tuple(map(Round._of, match.rounds)),
            tuple(line.seat for line in match.winners if line.seat),
            tuple(warnings),
        )

    def to_json(self) -> dict[str, Any]:
        """The object that `referee replay --json` prints."""
        return {
            "format": FORMAT,
            "game": self.game,
            "players": [asdict(player) for player in self.players],
            "rounds": [played.to_json() for played in self.rounds],
            "winners": list(self.winners),
            "warnings": list(self.warnings),
        }


def _rounded(signal: Signal) -> Signal:
    """To the millisecond, since more digits would differ between machines and mean nothing."""
    error = max(round(float(signal.error), 3), _MILLISECOND)
    return Signal(signal.seat, round(float(signal.at), 3), error)
