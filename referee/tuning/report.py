"""Verdicts and fits in words, for the terminal and the page alike."""

from collections.abc import Iterator
from pathlib import Path

from referee.rules.verdict import Outcome, Verdict
from referee.settings_file import saved_settings_path
from referee.tuning.corrections import Loss, Moment
from referee.tuning.fitting import Fit
from referee.tuning.rejudging import Judgement
from referee.wording import clock, listed


def verdict_words(verdict: Verdict, judged: Judgement) -> str:
    if verdict.loser is not None:
        return f"{judged.name(verdict.loser)} loses"
    if verdict.outcome is Outcome.TOO_CLOSE:
        return f"Too close: {listed(map(judged.name, verdict.between))}"
    return f"Could not see {listed(map(judged.name, verdict.unseen))}"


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
        unmet = (correction_words(one, fitted.after) for one in fitted.after.unmet)
        yield f"I found no settings that agree with you. The best still deny that {listed(unmet)}."
        yield "Check the seat numbers, and that those faces can be seen in the video."
        return
    for change in fitted.changes:
        yield f"{change.knob.key}: {change.before:g} becomes {change.after:g}."
    if not fitted.changes:
        yield "Your settings agree with you already."
    low, high = fitted.span
    if low == high:
        yield f"No other {fitted.knob.key} nearby agrees, so this may not suit another game."
    else:
        yield f"Any {fitted.knob.key} from {low:g} to {high:g} agrees."


def saved_words(path: Path) -> str:
    if path == saved_settings_path():
        return f"Saved in {path}. These settings now apply to every game."
    return f'Saved. To use these settings, add --settings "{path}"'


def _camera_on(correction: Loss | Moment, judged: Judgement) -> str:
    if isinstance(correction, Moment):
        is_seen = correction.signalling != (correction in judged.unmet)
        return "A signal" if is_seen else "No signal"
    index = judged.rounds_of.get(correction)
    return "No round" if index is None else verdict_words(judged.verdicts[index], judged)
