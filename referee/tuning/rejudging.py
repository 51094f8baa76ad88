"""Runs the same pipeline as a replay, over a trace."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.base.errors import RefereeError
from referee.games.gesture.judge import Judge
from referee.games.kits import sign_for
from referee.match.engine import Pipeline
from referee.match.plan import Plan
from referee.rules.actions import Overrule
from referee.rules.match import Match
from referee.rules.verdict import Verdict
from referee.tuning.corrections import Corrections, Loss, Moment
from referee.tuning.playback import Playback
from referee.tuning.trace import Trace

AROUND = 3.0  # seconds either side of a marked moment: more than the longest hold
CLICK_SLACK = 0.2  # seconds by which a marked signal may miss the one that was seen


@dataclass(frozen=True)
class Judgement:
    match: Match  # in which the user's word decides who is out
    people: tuple[int, ...]  # who is in each seat, as indexes of `Trace.people`
    problem: str | None  # why a replay would refuse these people
    rounds_of: dict[Loss, int]  # the index of the round that each loss is about, if there is one
    unmet: tuple[Loss | Moment, ...]  # the corrections that the camera disagrees with

    @property
    def verdicts(self) -> list[Verdict]:
        """The camera's own."""
        return [played.verdict for played in self.match.rounds if played.verdict]

    def given_name(self, seat: int) -> str:
        line = self.match.at_seat(seat)
        return self.match.player(line.id).name if line else ""

    def name(self, seat: int) -> str:
        return self.given_name(seat) or f"Player {seat}"

    @property
    def players(self) -> dict[int, int]:
        """Each player's seat, and their index in `Trace.people`. Onlookers are left out."""
        return {line.seat: self.people[line.seat - 1] for line in self.match.standings if line.seat}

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
    playback = Playback(trace, plan.settings, skip_lulls)
    pipeline = Pipeline(playback, replace(plan, recording=True, losers=()))
    rounds_of: dict[Loss, int] = {}
    problem = None
    try:
        for time in playback.moments():
            played = len(pipeline.match.rounds)
            pipeline.step(time)
            if len(pipeline.match.rounds) > played:
                _overrule(pipeline, corrections, rounds_of)
                if pipeline.match.is_over:
                    break
        if trace.has_ended:
            played = len(pipeline.match.rounds)
            pipeline.finish()
            if len(pipeline.match.rounds) > played:
                _overrule(pipeline, corrections, rounds_of)
        else:
            problem = pipeline.problem
    except RefereeError as error:
        problem = str(error)
    judged = Judgement(pipeline.match, playback.people, problem, rounds_of, ())
    losers = dict(enumerate(verdict.loser for verdict in judged.verdicts))
    losses = [one for one in corrections.losses if losers.get(rounds_of.get(one, -1)) != one.seat]
    moments = [one for one in corrections.moments if not _is_so(one, trace, plan, judged)]
    return replace(judged, unmet=(*losses, *moments))


def _overrule(pipeline: Pipeline, corrections: Corrections, rounds_of: dict[Loss, int]) -> None:
    """Take the user's word on the round just judged, so that the right people play the next."""
    rounds = pipeline.match.rounds
    last = rounds[-1]
    for loss in corrections.losses:
        if loss not in rounds_of and last.verdict and loss.is_about(len(rounds), last.verdict):
            rounds_of[loss] = len(rounds) - 1
            loser = dict(enumerate(last.seating, 1)).get(loss.seat)
            if loser is not None and loser != last.loser:
                pipeline.command(Overrule(loser))


def _is_so(moment: Moment, trace: Trace, plan: Plan, judged: Judgement) -> bool:
    if moment.seat not in judged.players:
        return False
    judge = Judge(sign_for(trace.game), plan.settings)
    judge.use(plan.settings, {moment.seat: judged.given_name(moment.seat)})
    person = trace.people[judged.players[moment.seat]]
    readings = person.between(moment.time - AROUND, moment.time + AROUND)
    judge.see((moment.seat, reading) for reading in readings)
    holds = judge.holds(moment.seat)
    slack = CLICK_SLACK if moment.signalling else 0.0
    return moment.signalling == any(
        hold.lasted(holds.hold) and hold.start - slack <= moment.time <= hold.last_up + slack
        for hold in holds.recent
    )
