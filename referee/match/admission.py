"""Which of the people in the picture are playing, and what they are called."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from referee.base.wording import counted
from referee.match.plan import Plan
from referee.rules.actions import Seating
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS
from referee.rules.match import Match, Player, Status


class RollCall:
    """Makes players of the people found before the first verdict, by the plan's wishes."""

    def __init__(self, plan: Plan) -> None:
        self._source = plan.source
        self._wanted = len(plan.names) or MAX_PLAYERS
        self._names = plan.names  # until they are given out
        self._ignore = set(plan.ignore)

    def has_room(self, match: Match) -> bool:
        return len(match.standings) < self._wanted

    def seat(self, match: Match, seats: int, moves: Mapping[int, int]) -> Match:
        """The match with everyone in it. `moves` takes each known seat to its new number.

        Ignored seats go by the new numbers, which are the ones that the user has been shown.
        """
        known = {new: line.id for old, new in moves.items() if (line := match.at_seat(old))}
        dismissed = {new for old, new in moves.items() if old not in self._ignore} - set(known)
        unused_ids = count(max((player.id for player in match.players), default=0) + 1)
        players = {
            seat: match.player(known[seat]) if seat in known else Player(next(unused_ids))
            for seat in range(1, seats + 1)
            if seat not in self._ignore | dismissed
        }
        seating = tuple(players[s].id if s in players else None for s in range(1, seats + 1))
        return Match(match.game, match.rules, tuple(players.values()), seating)

    def name(self, match: Match) -> Match | None:
        """The match with the plan's names, once there is just one player for each."""
        if not self._names or len(self._names) != len(match.standings):
            return None
        names, self._names = self._names, ()
        named = {line.id: name for line, name in zip(match.standings, names, strict=True)}
        players = (replace(player, name=named.get(player.id, "")) for player in match.players)
        return replace(match, players=tuple(players), history=())

    def stop_ignoring(self, seat: int) -> None:
        self._ignore.discard(seat)

    def settle_for(self, match: Match) -> None:
        """The host is content with these people, so what the plan still asks for is dropped."""
        self._names = ()
        self._ignore = {seat for seat in self._ignore if seat <= len(match.seating)}

    def is_overfull(self, match: Match) -> bool:
        """Whether there are too many people, which no newcomer can put right."""
        return len(match.standings) > self._wanted

    def problem(self, match: Match) -> str | None:
        """What keeps these people from being the planned players, and what to do about it."""
        seats, players = len(match.seating), len(match.standings)
        found = f"I found {counted(players, 'player')} in {self._source}"
        if not seats:
            return f"I found nobody in {self._source}. Faces must be lit and turned to the camera."
        if missing := [seat for seat in self._ignore if seat > seats]:
            return f"There is no seat {max(missing)} to ignore: {self._source} has {seats}."
        if players < MIN_PLAYERS:
            return f"{found}, and the game needs {MIN_PLAYERS}. Get every face in view and lit."
        if players > MAX_PLAYERS:
            return f"{found}; the most is {MAX_PLAYERS}. Drop each onlooker with --ignore SEAT."
        if self._names:
            spare = players > len(self._names)
            remedy = "drop an onlooker with --ignore SEAT" if spare else "get every face in view"
            names = counted(len(self._names), "name")
            return f"{found} but have {names}. Name each from left to right, or {remedy}."
        return None


def same_order(match: Match, seats: int) -> Seating | None:
    """Who sits where now, if everyone kept their order and only non-players have gone."""
    if seats == len(match.seating):
        return match.seating
    for group in (
        match.standings,
        [line for line in match.standings if line.is_in],
        [line for line in match.standings if line.status is Status.PLAYING],
    ):
        if len(group) == seats and all(line.seat for line in group):
            return tuple(line.id for line in group)
    return None


def spread_out(seating: Seating, seats: int, moves: Mapping[int, int]) -> Seating:
    """The same people under their new seat numbers, with newcomers as onlookers."""
    moved = {moves[seat]: player for seat, player in enumerate(seating, 1)}
    return tuple(moved.get(seat) for seat in range(1, seats + 1))
