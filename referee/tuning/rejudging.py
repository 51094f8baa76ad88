"""Runs the same engine and judge as a replay, over a trace."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.base.errors import RefereeError
from referee.match.engine import Engine
from referee.match.plan import Plan
from referee.match.roster import Roster
from referee.rules.verdict import PersonId, Verdict
from referee.run.wiring import judge_for
from referee.tuning.corrections import Corrections, Loss, Moment
from referee.tuning.playback import Playback
from referee.tuning.trace import Trace

AROUND = 3.0  # seconds either side of a marked moment: more than the longest hold
CLICK_SLACK = 0.2  # seconds by which a marked signal may miss the one that was seen


@dataclass(frozen=True)
class Judgement:
    roster: Roster  # in which the user's word decides who is out
    problem: str | None  # why a replay would refuse these people
    rounds_of: dict[Loss, int]  # the index of the round that each loss is about, if there is one
    unmet: tuple[Loss | Moment, ...]  # the corrections that the camera disagrees with

    @property
    def verdicts(self) -> list[Verdict]:
        """The camera's own."""
        return [played.verdict for played in self.roster.match.rounds if played.verdict]

    def given_name(self, seat: int) -> str:
        line = self.roster.at_seat(seat)
        return self.roster.match.person(line.id).name if line else ""

    def name(self, seat: int) -> str:
        return self.given_name(seat) or f"Player {seat}"

    def loser_seat(self, verdict: Verdict) -> int | None:
        return None if verdict.loser is None else self.roster.seat(verdict.loser)

    @property
    def players(self) -> dict[int, int]:
        """Each player's seat, and their index in `Trace.people`. Onlookers are left out."""
        roster = self.roster
        return {roster.seat(line.id): roster.track_of[line.id].number for line in roster.standings}

    def check_seats(self, seats: Iterable[int]) -> None:
        if empty := set(seats) - set(self.players):
            taken = ", ".join(map(str, self.players)) or "none"
            raise RefereeError(
                f"Nobody plays in seat {min(empty)}. The players' seats are {taken}."
            )


def rejudge(
    trace: Trace, plan: Plan, corrections: Corrections | None = None, skip_lulls: bool = True
) -> Judgement:
    corrections = corrections or Corrections()
    rounds_of: dict[Loss, int] = {}

    def users_word(roster: Roster, verdict: Verdict) -> PersonId | None:
        index, loser = len(roster.match.rounds), None
        for loss in corrections.losses:
            if loss not in rounds_of and loss.is_about(index + 1, verdict):
                rounds_of[loss] = index
                loser = next((line.id for line in roster.playing if line.seat == loss.seat), loser)
        return loser

    def can_wait() -> bool:
        race = engine.race
        return skip_lulls and not (race and judge.is_contested(race))

    judge = judge_for(trace.game, plan.settings)
    engine = Engine(replace(plan, recording=True), judge, users_word)
    playback = Playback(trace, plan.settings)
    try:
        for seen in playback.observations(can_wait):
            engine.step(seen)
            if engine.match.is_over:
                break
        if trace.has_ended and not engine.match.is_over:
            engine.finish(playback.at(trace.frames[-1]))
        problem = None if trace.has_ended else engine.problem
    except RefereeError as error:
        problem = str(error)
    judged = Judgement(engine.roster, problem, rounds_of, ())
    losers = dict(enumerate(map(judged.loser_seat, judged.verdicts)))
    losses = [one for one in corrections.losses if losers.get(rounds_of.get(one, -1)) != one.seat]
    moments = [one for one in corrections.moments if not _is_so(one, trace, engine, plan)]
    return replace(judged, unmet=(*losses, *moments))


def _is_so(moment: Moment, trace: Trace, engine: Engine, plan: Plan) -> bool:
    line = engine.roster.at_seat(moment.seat)
    if line is None:
        return False
    face = trace.people[engine.roster.track_of[line.id].number]
    judge = judge_for(trace.game, plan.settings)
    judge.see(
        {line.id: face.between(moment.time - AROUND, moment.time + AROUND)}, engine.thresholds
    )
    slack = CLICK_SLACK if moment.signalling else 0.0
    spans = judge.spans(line.id).items()
    return moment.signalling == any(a - slack <= moment.time <= b + slack for a, b in spans)
