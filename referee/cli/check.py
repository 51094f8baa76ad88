"""`referee check`. What it prints is for a bug report, so it names no file, address or person."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import referee
from referee.base.errors import RefereeError
from referee.base.libraries import loading_libraries
from referee.base.wording import counted
from referee.cli import options, terminal
from referee.rules.games import MIN_PLAYERS
from referee.run.planning import game_named

if TYPE_CHECKING:
    from referee.run.check import Trial

Camera = Annotated[
    str | None,
    Option("--camera", metavar="CAMERA", help="As for `referee play`, but only one."),
]
SLOW, UNEVEN, BEHIND = 20.0, 0.03, 1.0  # frames a second; seconds; seconds
_FOR_FACES = {
    "small": "too small: move the camera closer",
    "dark": "too dark: put a lamp near the camera",
    "turned": "turned away: open up the horseshoe",
    "hidden": "often hidden: move whatever is in the way",
}


def check(camera: Camera = None, game: options.GameName = None) -> None:
    """Try the camera and the models for ten seconds, and say what to change."""
    chosen = game_named(game or options.DEFAULT_GAME)
    terminal.say(
        f"Referee {referee.__version__}, Python {platform.python_version()},"
        f" {platform.platform(terse=True)}, {platform.machine()},"
        f" {counted(os.cpu_count() or 1, 'core')}"
    )
    with loading_libraries():
        from referee.run.check import SECONDS, try_out
        from referee.video.devices import list_cameras
        from referee.video.live import LiveVideo
    (wanted,) = options.cameras_or_usual(None if camera is None else [camera])
    plugged_in = [device.label for device in list_cameras()]
    terminal.say(f"Plugged in: {', '.join(map(_unowned, plugged_in)) or 'no camera'}")
    public = {name: _unowned(name) for name in plugged_in}
    try:
        video = LiveVideo(wanted)
    except RefereeError:
        raise RefereeError(
            "I cannot open that as a camera, a stream or a video. `referee play` says why."
        ) from None
    kind = "a network camera" if "://" in wanted else "a video file"
    public[video.name] = _unowned(video.name) if video.is_plugged_in else kind
    terminal.say(f"Camera: {public[video.name]}")
    terminal.aside(f"Sit as you would to play, for {SECONDS:.0f} seconds.", "dim")

    def in_public(words: str) -> str:
        names = "|".join(map(re.escape, sorted(public, key=len, reverse=True)))
        return re.sub(names, lambda found: public[found[0]], words)

    try:
        trial = try_out(video, chosen)
    except RefereeError as error:
        raise RefereeError(in_public(str(error))) from None
    terminal.say(f"Models: those for {chosen.title()} have loaded")
    for words in dict.fromkeys(trial.troubles):
        terminal.say(f"Trouble: {in_public(words)}", "yellow")
    if len(trial.times) < 2:
        terminal.fail("No moving picture came. Check the lens cover, and close any video call.")
        raise Exit(1)
    for line in _findings(trial):
        terminal.say(line)
    terminal.say()
    for line in list(_remedies(trial)) or ["All is well. Start with `referee play`."]:
        terminal.say(line, "bold")


def _unowned(name: str) -> str:
    """A phone that serves as a webcam goes by its owner's name, as in "Anna's iPhone Camera"."""
    is_owned = re.search(r"iPhone|iPad|Galaxy|Pixel|Virtual Camera\)|['\u2019]s\b", name)
    return "someone's phone or device" if is_owned else name


def _findings(trial: Trial) -> Iterator[str]:
    yield f"Size: {trial.size[0]}x{trial.size[1]}"
    yield f"True rate: {trial.rate:.1f} frames a second"
    yield f"Jitter: {1000 * trial.jitter:.0f} ms"
    yield f"Light: {trial.brightness:.0%} of full brightness"
    narrowest = f", the smallest {min(trial.widths):.0f} pixels wide" if trial.widths else ""
    yield f"Faces: {len(trial.widths)}{narrowest}"
    pace = "keeps up" if _keeps_up(trial) else "does not keep up"
    lost = counted(trial.dropped, "frame")
    yield f"This computer: {pace}, at most {trial.behind:.1f} s behind, with {lost} lost"


def _keeps_up(trial: Trial) -> bool:
    return trial.behind < BEHIND and trial.dropped < 0.02 * len(trial.times)


def _remedies(trial: Trial) -> Iterator[str]:
    if trial.rate < SLOW:
        yield "The picture is slow. Turn on more light, and plug the camera in without a hub."
    if trial.jitter > UNEVEN:
        yield "The frames come unevenly. Use a cable, or move nearer the Wi-Fi."
    if not _keeps_up(trial):
        yield "Close other programs, and plug the laptop into the mains."
    if len(trial.widths) < MIN_PLAYERS:
        yield f"A game needs {MIN_PLAYERS} faces in view. Face the camera, with light on your face."
    for kind, faces in trial.advice.items():
        yield f"{counted(faces, 'face is', 'faces are')} {_FOR_FACES[kind]}."
