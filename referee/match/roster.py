"""Keeps the match's players and the camera's seats in step."""

from collections.abc import Mapping

from referee.base.wording import counted
from referee.match.admission import RollCall, same_order, spread_out
from referee.match.events import Event, MatchChanged, Seated
from referee.match.plan import Plan, Watcher
from referee.rules import actions
from referee.rules.games import RuleError
from referee.rules.match import Match
from referee.rules.scoring import apply
from referee.settings.thresholds import Settings


class Table:
    """Owns the match. Each change to it is added to `events`."""

    def __init__(self, watcher: Watcher, plan: Plan, events: list[Event]) -> None:
        self._watcher = watcher
        self._events = events
        self.roll = RollCall(plan)
        self.match = plan.resume or Match.start(plan.game, plan.rules, [])
        self.settings = plan.settings
        self.time = 0.0
        self.is_seated = False  # whether the match's seat numbers are the camera's
        self.has_begun = plan.resume is not None  # from then on, newcomers only watch

    @property
    def problem(self) -> str | None:
        """Why these people cannot be dealt a round, and what to do about it."""
        seats = len(self._watcher.seats)
        if seats and not self.is_seated:
            return (
                f"I can see {counted(seats, 'person', 'people')}, and cannot tell who is who."
                " Get everyone back in their seat, or say who sits where."
            )
        if not self.has_begun or not seats:
            nobody = Match.start(self.match.game, self.match.rules, [])
            return self.roll.problem(self.match if seats else nobody) or self.match.hitch
        return self.match.hitch

    def look_round(self) -> Mapping[int, int] | None:
        """Seat whoever has been found. If newcomers are dealt in, says how the seats moved."""
        moves = None
        if not self.is_seated:
            self._seat_afresh()
        elif self._watcher.newcomers and not self.has_begun and self.roll.has_room(self.match):
            moves = self._watcher.admit_newcomers()
            self._start_from(self.roll.seat(self.match, len(self._watcher.seats), moves))
        if self.is_seated and not self.has_begun and (named := self.roll.name(self.match)):
            self._start_from(named)
        return moves

    def act(self, action: actions.Action) -> None:
        if isinstance(action, actions.ChangeSeats) and not self.is_seated:
            self._seat_as_told(action.seating)
            return
        before, self.match = self.match, apply(self.match, action)
        self.has_begun = self.has_begun or bool(self.match.rounds)
        if isinstance(action, actions.Join):
            self.roll.stop_ignoring(action.seat)
        self._events.append(MatchChanged(self.time, action, before, self.match))
        self.use(self.settings)

    def use(self, settings: Settings) -> None:
        self.settings = settings
        players = ((line.seat, self.match.player(line.id)) for line in self.match.standings)
        self._watcher.use(settings, {seat: who.name for seat, who in players if seat and who.name})

    def find_seats_again(self) -> None:
        self._watcher.find_seats_again()
        self.is_seated = False

    def join_newcomer(self, index: int, name: str) -> None:
        if not self.is_seated or not 0 <= index < len(self._watcher.newcomers):
            raise RuleError("I have not seen them sit down yet. Have them face the camera.")
        # Admitting cannot be taken back, so try the join on a spare seat first.
        spare = apply(self.match, actions.Renumber((*self.match.seating, None)))
        apply(spare, actions.Join(len(spare.seating), name))
        moves = self._watcher.admit_newcomers()
        seats = len(self._watcher.seats)
        self.act(actions.Renumber(spread_out(self.match.seating, seats, moves)))
        new_seats = sorted(set(range(1, seats + 1)) - set(moves.values()))
        self.act(actions.Join(new_seats[index], name))

    def _seat_afresh(self) -> None:
        if not self._watcher.seats:
            return
        if self._watcher.newcomers and self.match.players:
            self._watcher.admit_newcomers()
        seats = len(self._watcher.seats)
        if seating := same_order(self.match, seats):
            self._seat_as_told(seating)
        elif not self.has_begun and not any(player.name for player in self.match.players):
            self.is_seated = True
            self._start_from(self.roll.seat(self.match, seats, {}))

    def _seat_as_told(self, seating: actions.Seating) -> None:
        seats = len(self._watcher.seats)
        if not seats or len(seating) != seats:
            raise RuleError(f"I can see {counted(seats, 'person', 'people')}, not {len(seating)}.")
        self.act(actions.Renumber(seating))
        self.is_seated = True

    def _start_from(self, match: Match) -> None:
        self.match = self.roll.name(match) or match
        self._events.append(Seated(self.time, self.match))
        self.use(self.settings)
