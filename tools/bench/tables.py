"""The Markdown tables for one set of scored scenes."""

from collections.abc import Iterable, Sequence

from tools.bench.figures import SPLITS, sum_up
from tools.bench.scoring import OUTCOMES, RoundScore, SceneScore

_KINDS = {"loser": "With a loser", "too_close": "Dead heats", "unseen": "A player hidden"}
_COUNTS = ("Rounds", *(outcome.capitalize() for outcome in OUTCOMES))


def rounds_ending(scenes: Sequence[SceneScore], verdict: str) -> list[RoundScore]:
    return [
        score for scene in scenes for score in scene.rounds if score.truth["verdict"] == verdict
    ]


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(heading) - text_columns)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heading, rule, *rows))


def _ms(value: float | None) -> str:
    return "-" if value is None else f"{round(value)} ms"


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def _counts(scores: Sequence[RoundScore]) -> list[object]:
    outcomes = sum_up(scores).outcomes
    return [len(scores), *(outcomes[outcome] for outcome in OUTCOMES)]


def _verdicts(scenes: Sequence[SceneScore]) -> str:
    rows = [[label, *_counts(rounds_ending(scenes, kind))] for kind, label in _KINDS.items()]
    return _table(("Truth", *_COUNTS), rows)


def _timing(scores: Sequence[RoundScore]) -> str:
    figures = sum_up(scores)
    rows = [
        ("Onsets timed", sum(len(score.timings) for score in scores)),
        ("Timing error, median (late is positive)", _ms(figures.bias)),
        ("Timing error either way, 90th percentile", _ms(figures.error_p90)),
        ("Spread within a round, 90th percentile", _ms(figures.spread_p90)),
        ("Stated error covers the truth", _share(figures.covered)),
        ("Verdict delay, median", _ms(figures.delay_median)),
        ("Verdict delay, worst", _ms(figures.delay_worst)),
    ]
    return _table(("Rounds with a loser", "Figure"), rows)


def _false_rounds(scenes: Sequence[SceneScore]) -> str:
    # A scene that the referee refused was not watched, so it must not count as quiet.
    watched = [scene for scene in scenes if not scene.trouble or scene.false_rounds]
    lulls = [scene for scene in watched if not scene.rounds]
    rows = []
    for label, group in (("Play in which no round ends", lulls), ("All scenes", watched)):
        seconds = sum(scene.truth["seconds"] for scene in group)
        false = sum(len(scene.false_rounds) for scene in group)
        rows.append(
            (label, f"{seconds:.0f}", false, f"{600 * false / seconds:.1f}" if seconds else "-")
        )
    return _table(("Footage", "Seconds", "False rounds", "In ten minutes"), rows)


def _splits(scores: Sequence[RoundScore]) -> str:
    rows = []
    for split in SPLITS:
        for place, (label, group) in enumerate(split.groups(scores).items()):
            figures = sum_up(group)
            timing = _ms(figures.error_p90), _share(figures.covered)
            rows.append(["" if place else split.title, label, *_counts(group), *timing])
    return _table(("Split", "Group", *_COUNTS, "Error, p90", "Covered"), rows, text_columns=2)


def markdown(scenes: Sequence[SceneScore]) -> str:
    races = rounds_ending(scenes, "loser")
    tables = _verdicts(scenes), _timing(races), _false_rounds(scenes), _splits(races)
    return "\n\n".join(tables) + "\n"
