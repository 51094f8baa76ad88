"""`referee inspect`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit

from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.base.wording import counted, listed
from referee.cli import options, terminal
from referee.run.planning import game_named


def inspect(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Photos or clips of people.")],
    game: options.GameName = None,
    settings: options.SettingsFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Say what the referee sees in photos or clips."""
    chosen, thresholds = game_named(game or options.DEFAULT_GAME), options.load_settings(settings)
    with loading_libraries():
        from referee.run.inspect import inspect_file
    faults: set[str] = set()
    for file in files:
        try:
            inspection = inspect_file(file, chosen, thresholds)
        except RefereeError as error:
            if str(error) not in faults:  # a fault of the game, say, is the same for every file
                terminal.fail(str(error))
            faults.add(str(error))
            continue
        for warning in inspection.warnings:
            terminal.warn(warning)
        if as_json:
            terminal.say_json(inspection.to_json())
        else:
            _describe(inspection.to_json())
    if faults:
        raise Exit(1)


def _describe(report: dict[str, Any]) -> None:
    terminal.say(f"{report['file']}: {counted(len(report['faces']), 'face')}", "bold")
    for face in report["faces"]:
        terminal.say(f"  Seat {face['seat']}, {face['width']:.0f} px wide: {_finding(face)}")
    if (spoons := report.get("spoons")) is not None:
        places = listed(f"({spoon['x']}, {spoon['y']})" for spoon in spoons) if spoons else ""
        terminal.say(f"  {counted(len(spoons), 'spoon')}{places and f', at {places}'}")


def _finding(face: dict[str, Any]) -> str:
    if "signals" in face:
        spans = [f"from {span['from']:.2f} to {span['to']:.2f} s" for span in face["signals"]]
        return f"signalling {listed(spans)}" if spans else "no signal"
    score = "" if face.get("score") is None else f" (score {face['score']:.2f})"
    if face["signalling"]:
        return f"signalling{score}"
    return f"no signal{score}" if face["clear"] else f"no signal seen, but none ruled out{score}"
