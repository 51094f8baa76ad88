"""Verdicts and fits in words, for the terminal and the page alike."""

from collections.abc import Iterator
from pathlib import Path

from referee.base.wording import clock, counted, listed
from referee.rules.verdict import Outcome, Verdict
from referee.settings.file import saved_settings_path
from referee.tuning.corrections import Loss, Moment
from referee.tuning.fitting import Fit
from referee.tuning.rejudging import Judgement
from referee.tuning.sliders import Slider
from referee.tuning.trace import Trace

UNUSED_SECONDS = 30.0  # this much video after the win could hold another round


def verdict_words(verdict: Verdict, judged: Judgement) -> str:
    roster = judged.roster
    if verdict.loser is not None:
        return f"{roster.name(verdict.loser)} loses"
    names = listed(map(roster.name, roster.in_row_order(verdict.doubtful)))
    return (
        f"Too close: {names}"
        if verdict.outcome is Outcome.TOO_CLOSE
        else f"Could not see {names or 'everyone'}"
    )


def correction_words(correction: Loss | Moment, judged: Judgement) -> str:
    name = judged.name(correction.seat)
    if isinstance(correction, Moment):
        was = "was" if correction.signalling else "was not"
        return f"{name} {was} signalling at {clock(correction.time)}"
    if correction.number is not None:
        return f"{name} lost round {correction.number}"
    return f"{name} lost the round at {clock(correction.time or 0)}"


def comparison(fitted: Fit, correction: Loss | Moment) -> tuple[str, str, str]:
    """What the user said, and what the camera says before and after the fit."""
    before, after = (_camera_on(correction, judged) for judged in (fitted.before, fitted.after))
    return correction_words(correction, fitted.after), before, after


def conclusion(fitted: Fit) -> Iterator[str]:
    if not fitted.agrees:
        unmet = listed(correction_words(one, fitted.after) for one in fitted.after.unmet)
        yield f"I found no settings that agree with you. At best, I cannot see that {unmet}."
        yield from dict.fromkeys(_advice(one, fitted.after) for one in fitted.after.unmet)
        return
    for number, before, after in fitted.upsets:
        was = verdict_words(before, fitted.before)
        now = verdict_words(after, fitted.after) if after else "No round"
        yield f'Take care: round {number}, which you did not dispute, goes from "{was}" to "{now}".'
    for change in fitted.changes:
        yield f"Change {_slider_words(change.slider)} from {change.before:g} to {change.after:g}."
    if not fitted.changes:
        yield "Your settings agree with you already."
    (low, high), what = fitted.span, _slider_words(fitted.slider)
    if low == high:
        yield f"Only {low:g} agrees for {what}, so it may not suit other days."
    else:
        yield f"For {what}, anything from {low:g} to {high:g} agrees."
    if any(change.slider.seat and not change.slider.owner for change in fitted.changes):
        yield "A seat's value is for whoever sits there. To tie it to a name, give --players."


def leftover(trace: Trace, judged: Judgement) -> str | None:
    """Why the rest of the video has no rounds, if there is much of it."""
    won_at = judged.verdicts[-1].decided_at if judged.roster.match.is_over else trace.frames[-1]
    if (left := trace.frames[-1] - won_at) <= UNUSED_SECONDS:
        return None
    return (
        f"The match was won at {clock(won_at)}, with {clock(left)} of video left. If they played"
        " on, give their house rules with --lives, --word or --rounds."
    )


def saved_words(path: Path) -> str:
    if path == saved_settings_path():
        return f"Saved in {path}. These settings now apply to every game."
    return f'Saved. To use these settings, add --settings "{path}"'


def missing_round(loss: Loss, judged: Judgement) -> str | None:
    if loss in judged.rounds_of or loss.number is None:
        return None
    return f"There is no round {loss.number}: I found {counted(len(judged.verdicts), 'round')}."


def _advice(correction: Loss | Moment, judged: Judgement) -> str:
    if isinstance(correction, Loss) and (missing := missing_round(correction, judged)):
        return missing
    if isinstance(correction, Loss) and correction in judged.rounds_of:
        line = judged.roster.at_seat(correction.seat)
        played = judged.roster.match.rounds[judged.rounds_of[correction]]
        if line is None or line.id not in played.dealt_in:
            return "That player was out by then. If you had more lives, give --lives or --word."
        if played.verdict and line.id in played.verdict.between:
            return "That finish is closer than the camera can tell, so no setting will split it."
    return "Check the seat numbers, and that those faces can be seen in the video."


def _slider_words(slider: Slider) -> str:
    if slider.seat is None:
        return f"the {slider.name}"
    return f"{slider.owner or f'seat {slider.seat}'}'s own {slider.name}"


def _camera_on(correction: Loss | Moment, judged: Judgement) -> str:
    if isinstance(correction, Moment):
        is_seen = correction.signalling != (correction in judged.unmet)
        return "A signal" if is_seen else "No signal"
    index = judged.rounds_of.get(correction)
    return "No round" if index is None else verdict_words(judged.verdicts[index], judged)
