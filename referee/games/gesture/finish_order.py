"""Judging one race from dated signals and from who was visible when."""

from collections.abc import Collection
from dataclasses import dataclass

from referee.rules.verdict import Outcome, PersonId, TimedSignal, Verdict

UNSEEN_WAIT = 2.0  # seconds for a hidden player to come back into view
# A bare nose seen later than this after the others' signals proves nothing: people put
# their hands down as soon as a race is over.
PROOF_WINDOW = 0.6


@dataclass(frozen=True)
class Racer:
    """What is known of one player in the race."""

    person: PersonId
    signal: TimedSignal | None = None  # only if held long enough to count
    starting: TimedSignal | None = None  # begun, but not held long enough
    was_hidden: bool = False  # either of those began out of sight
    bare_at: tuple[float, ...] = ()  # recent times when they were plainly not signalling
    still_up: bool = True


def judge(
    field: Collection[Racer], now: float, margin: float = 0.0, last_call: bool = False
) -> Verdict | None:
    """The verdict, or None while the race is still on.

    `margin` is how clearly the loser must be last. `last_call` means that no more evidence
    will come, so there is nothing to wait for.
    """
    players = sorted(field, key=lambda player: player.person)
    signals = tuple(sorted((p.signal for p in players if p.signal), key=lambda s: (s.at, s.person)))
    if len(signals) < 2:
        return None
    silent = [player for player in players if player.signal is None]
    if len(silent) <= 1:
        for player in silent or players:
            others_by = max(signal.latest for signal in signals if signal.person != player.person)
            if _had_not_signalled(player, others_by + margin):
                return Verdict(Outcome.LOSER, signals, now, loser=player.person)

    in_view = [p.signal.at for p in players if p.signal and not p.was_hidden]
    waited = last_call or now >= max(in_view, default=signals[-1].at) + UNSEEN_WAIT
    if len(silent) > 1:
        unseen = _lost_from_view(silent, players, signals[-1], now) if waited else ()
        return Verdict(Outcome.UNSEEN, signals, now, unseen=unseen) if unseen else None
    if silent and not (silent[0].starting and (last_call or not silent[0].still_up)):
        return Verdict(Outcome.UNSEEN, signals, now, unseen=(silent[0].person,)) if waited else None

    onsets = {player: onset for player in players if (onset := player.signal or player.starting)}
    last_start = max(onset.earliest for onset in onsets.values())
    contenders = [player for player, onset in onsets.items() if onset.latest + margin >= last_start]
    if silent and silent[0] not in contenders:  # a brief touch, too early to be the last
        return Verdict(Outcome.UNSEEN, signals, now, unseen=(silent[0].person,))
    # A lone contender was last by the clock, but was not seen when the others finished.
    if unseen := tuple(p.person for p in contenders if p.was_hidden or len(contenders) == 1):
        return Verdict(Outcome.UNSEEN, signals, now, unseen=unseen) if waited else None
    return Verdict(Outcome.TOO_CLOSE, signals, now, between=tuple(p.person for p in contenders))


def _had_not_signalled(player: Racer, moment: float) -> bool:
    """Whether there is positive evidence of no signal from this player by that moment."""
    onset = player.signal or player.starting
    if onset is not None and onset.earliest <= moment + PROOF_WINDOW:
        return onset.earliest > moment
    return any(moment < time <= moment + PROOF_WINDOW for time in player.bare_at)


def _lost_from_view(
    silent: list[Racer], players: list[Racer], last: TimedSignal, now: float
) -> tuple[PersonId, ...]:
    """Who is out of sight, if the race may have ended without our seeing it."""
    since = max(last.at, now - UNSEEN_WAIT)
    hidden = [p.person for p in silent if not (p.starting or max(p.bare_at, default=-1) > since)]
    in_view = len(silent) - len(hidden)
    # With one player plainly not signalling, the race may still be on and is still a secret.
    hands_down = not any(player.still_up for player in players if player.signal)
    return tuple(hidden) if in_view == 0 or (in_view == 1 and hands_down) else ()
