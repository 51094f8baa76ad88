"""Answers the tuning page. The page keeps the draft, and sends all of it with each question."""

from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, TypeVar

from pydantic import Field, ValidationError

from referee.base.errors import RefereeError
from referee.match.engine import NOBODY_AFTER
from referee.match.plan import Plan
from referee.settings.file import load_settings
from referee.settings.thresholds import Section, Settings
from referee.tuning import report
from referee.tuning.corrections import Corrections, Loss, Moment
from referee.tuning.export import as_csv
from referee.tuning.fitting import fit
from referee.tuning.footage import Footage
from referee.tuning.rejudging import Judgement, rejudge
from referee.tuning.saving import SettingsFiles
from referee.tuning.sliders import SCALES, TIMING
from referee.tuning.trace import Trace
from referee.web.tune import view
from referee.web.tune.view import Json


class Query(Section):
    about: str | None = None  # which footage the page was opened on


class Draft(Query):
    settings: Settings
    opened_with: Settings | None = None  # in that tab, so that it saves only its own changes
    losses: tuple[Loss, ...] = ()
    moments: tuple[Moment, ...] = ()
    time: float = 0.0  # of the picture on show, which the meters must match

    @property
    def corrections(self) -> Corrections:
        return Corrections(self.losses, self.moments)


class FrameWanted(Query):
    time: float
    step: Annotated[int, Field(ge=-1000, le=1000)] = 0
    hands: bool = False


_Kind = TypeVar("_Kind", bound=Query)


def read(kind: type[_Kind], body: bytes) -> _Kind:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))[:80] or "The request"
        raise RefereeError(f"{key}: {first['msg'][:100]}.") from None


class Tuner:
    def __init__(self, footage: Footage, plan: Plan, files: SettingsFiles | None = None) -> None:
        self._footage = footage
        self._plan = plan  # its settings are those that changes are shown against
        self._files = files or SettingsFiles()
        self._baseline = lru_cache(maxsize=1)(self._judge_baseline)
        known_by = plan.source, plan.game, plan.names, plan.ignore, footage.trace().reels
        self._about = sha256(repr(known_by).encode()).hexdigest()[:16]

    def check(self, question: Query) -> None:
        if question.about not in (None, self._about):
            raise RefereeError("Referee has moved on to another video. Reload this page.")

    def set_up(self) -> Json:
        scale = SCALES[self._plan.game]
        return {
            "about": self._about,
            "game": self._plan.game,
            "source": self._plan.source,
            "quantity": scale.quantity,
            "direction": scale.direction,
            "sliders": [view.slider(slider) for slider in (scale.threshold, *TIMING)],
            "settings": self._plan.settings.model_dump(),
            "defaults": Settings().model_dump(),
            "losses": [
                vars(loss) for loss in Corrections.of_losers(self._plan.losing_seats).losses
            ],
            "saveTo": str(self._files.target),
        }

    def traces(self) -> Json:
        self._footage.catch_up()
        return view.traces(self._footage.trace())

    def frame(self, wanted: FrameWanted) -> Json:
        still = self._footage.still(wanted.time, wanted.step, wanted.hands)
        return view.picture(still, self._footage.trace())

    def judge(self, draft: Draft) -> Json:
        trace, corrections = self._footage.trace(), draft.corrections
        judged = rejudge(trace, self._with(draft), corrections)
        is_changed = draft.settings != self._plan.settings
        baseline = self._baseline(trace, corrections) if is_changed else judged
        return {
            "players": view.players(trace, judged, draft.settings, draft.time),
            "rounds": view.rounds(judged, baseline, corrections),
            "corrections": [
                {"words": report.correction_words(one, judged), "met": one not in judged.unmet}
                for one in draft.corrections
            ],
            "problem": _problem(trace, judged),
        }

    def fit(self, draft: Draft) -> Json:
        fitted = fit(self._footage.trace(), self._with(draft), draft.corrections)
        return {
            "settings": fitted.settings.model_dump() if fitted.agrees else None,
            "table": [report.comparison(fitted, one) for one in draft.corrections],
            "upsets": len(fitted.upsets),
            "conclusion": list(report.conclusion(fitted)),
        }

    def save(self, draft: Draft) -> Json:
        path = self._files.target
        self._files.keep(self._plan.game, draft.opened_with or self._plan.settings, draft.settings)
        self._plan = replace(self._plan, settings=load_settings(path))
        self._files = SettingsFiles(path)
        self._baseline.cache_clear()
        return {"message": report.saved_words(path)}

    def csv(self, draft: Draft) -> bytes:
        trace = self._footage.trace()
        return as_csv(trace, rejudge(trace, self._with(draft)), draft.settings)

    def _with(self, draft: Draft) -> Plan:
        return replace(self._plan, settings=draft.settings)

    def _judge_baseline(self, trace: Trace, corrections: Corrections) -> Judgement:
        return rejudge(trace, self._plan, corrections)


def _problem(trace: Trace, judged: Judgement) -> str | None:
    if not (trace.has_ended or trace.rows or max(trace.looks, default=0) > NOBODY_AFTER):
        return "I am looking for faces."
    return judged.problem or report.leftover(trace, judged)
