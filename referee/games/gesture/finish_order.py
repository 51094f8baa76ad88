"""Judging one race: the one rule for blame, and what to say when it is not met."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from referee.games.gesture.evidence import Evidence
from referee.games.gesture.onsets import Onset, chance_of_being_last, flicker_since, stir_between
from referee.rules.verdict import SURE, Outcome, PersonId, TimedSignal, Verdict
from referee.video.clock import ONE_CLOCK, Clock

LEVEL = 0.01  # seconds; a finish this close is a dead heat, however sharp the pictures
FLICKER_LASTS = 1.5  # seconds
OWN_STIR = 0.3  # seconds before a signal shows, in which it accounts for any stir of the face
UNSEEN_WAIT = 2.0  # seconds for a hidden player to come back into view


@dataclass(frozen=True, eq=False)
class Racer:
    """What is known of one player in the race."""

    person: PersonId
    onset: Onset | None = None
    has_signalled: bool = False  # that onset is of a signal that was held long enough to count
    still_up: bool = True
    evidence: Sequence[Evidence] = ()  # the latest, which speaks for them if they have no onset
    last_down: float = -math.inf
    is_stuck: bool = False  # their signal was up from before the race, so they have not raced
    clock: Clock = ONE_CLOCK


def timed(person: PersonId, onset: Onset, not_before: float, slack: float = 0.0) -> TimedSignal:
    earliest, early, late, latest = onset.dates
    earliest, early = (max(each, min(not_before, late)) for each in (earliest, early))
    at = (early + late) / 2 if onset.dates.was_hidden else early
    return TimedSignal(person, at, max(at - earliest, latest - at) + slack)


def hindmost(field: Collection[Racer], margin: float = 0.0) -> tuple[Racer, float]:
    """Who seems to be last, and the chance of that. All the others must have signalled."""
    last = max(field, key=lambda p: (not p.has_signalled, p.onset and p.onset.shown_at, p.person))
    others = {p.onset: p.clock.slack(last.clock) for p in field if p.onset and p is not last}
    latest = max(others, key=lambda onset: onset.shown_at)
    since, doubt = latest.shown_at - FLICKER_LASTS, latest.doubt
    if own := last.onset:
        chance = chance_of_being_last(own.evidence, others, margin + LEVEL + own.unnoticed)
        until = own.shown_at - OWN_STIR
        stir = stir_between(own.evidence, since, until, doubt) if until > latest.shown_at else 0
        return last, chance * (1 - stir)
    # With no later signal to explain it away, a flicker may have been all that shows of theirs.
    hint = max(
        flicker_since(last.evidence, since, doubt),
        stir_between(last.evidence, since, math.inf, doubt),
    )
    return last, (1 - hint) * chance_of_being_last(last.evidence, others, margin + LEVEL)


def judge(
    field: Collection[Racer], start: float, now: float, margin: float = 0.0, last_call: bool = False
) -> Verdict | None:
    """The verdict on a race that has two signals or more, or None while it is still on.

    `margin` is how clearly the loser must be last. `last_call` means that no more evidence
    will come, so there is nothing to wait for.
    """
    players = sorted(field, key=lambda player: player.person)
    onsets = {player: player.onset for player in players if player.onset}
    counted = {player: onset for player, onset in onsets.items() if player.has_signalled}
    stuck = _people(player for player in players if player.is_stuck)
    silent = [player for player in players if not (player.has_signalled or player.is_stuck)]
    first = min((player.clock for player in players), key=lambda clock: clock.camera or math.inf)
    slack = max(a.clock.slack(b.clock) for a in players for b in players)

    def verdict(outcome: Outcome, **named: PersonId | tuple[PersonId, ...]) -> Verdict:
        signals = (timed(p.person, own, start, p.clock.slack(first)) for p, own in counted.items())
        in_order = tuple(sorted(signals, key=lambda signal: signal.at))
        return Verdict(outcome, in_order, now, **named)  # type: ignore[arg-type]

    if len(silent) <= 1 and stuck:
        return verdict(Outcome.UNSEEN, unseen=stuck)
    if len(silent) <= 1:
        last, chance = hindmost(players, margin)
        if chance >= SURE:
            return verdict(Outcome.LOSER, loser=last.person)

    latest_first = sorted(counted.values(), key=lambda onset: -onset.shown_at)
    last_shown = latest_first[0].shown_at
    in_view = (onset.shown_at for onset in latest_first if not onset.dates.was_hidden)
    waited = last_call or now >= next(in_view, last_shown) + UNSEEN_WAIT + slack
    if len(silent) > 1:
        unseen = _lost_from_view(silent, counted, max(last_shown, now - UNSEEN_WAIT))
        return verdict(Outcome.UNSEEN, unseen=unseen) if unseen and waited else None
    if silent and not (silent[0].onset and (last_call or not silent[0].still_up)):
        return verdict(Outcome.UNSEEN, unseen=_people(silent)) if waited else None

    def may_be_last(player: Racer) -> bool:
        others = (own.dates.earliest - p.clock.slack(player.clock) for p, own in onsets.items())
        return onsets[player].dates.latest >= max(others) - margin - LEVEL

    contenders = list(filter(may_be_last, onsets))
    if silent and silent[0] not in contenders:  # a brief touch, too early to be the last
        return verdict(Outcome.UNSEEN, unseen=_people(silent))
    # A lone contender was last by the clock, but was not seen when the others finished.
    if unseen := _people(
        p for p in contenders if onsets[p].dates.was_hidden or len(contenders) == 1
    ):
        return verdict(Outcome.UNSEEN, unseen=unseen) if waited else None
    return verdict(Outcome.TOO_CLOSE, between=_people(contenders))


def _lost_from_view(
    silent: list[Racer], signalled: Iterable[Racer], since: float
) -> tuple[PersonId, ...]:
    """Who is out of sight, if the race may have ended without our seeing it."""
    hidden = _people(p for p in silent if not (p.onset or p.last_down > since))
    in_view = len(silent) - len(hidden)
    # With one player plainly not signalling, the race may still be on and is still a secret.
    hands_down = not any(player.still_up for player in signalled)
    return hidden if in_view == 0 or (in_view == 1 and hands_down) else ()


def _people(players: Iterable[Racer]) -> tuple[PersonId, ...]:
    return tuple(player.person for player in players)
