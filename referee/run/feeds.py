"""From the cameras that were asked for to one run of live frames."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.wording import phrase
from referee.games.kits import check_cameras
from referee.rules.games import Game
from referee.run.recording import opened_together
from referee.video import live
from referee.video.group import CameraGroup, Member
from referee.video.looping_file import LoopingFile
from referee.video.phone import PhoneCamera
from referee.video.trouble import CameraError, TroubleKind

ONLY_PHONES = "phones"  # in place of a camera

Feed = live.LiveVideo | LoopingFile | CameraGroup


def are_files(cameras: Sequence[str]) -> bool:
    try:
        return all(not each.strip().isdecimal() and Path(each).is_file() for each in cameras)
    except OSError:
        return False


def feed_from(
    game: Game,
    cameras: Sequence[str],
    phones: Mapping[int, PhoneCamera] | None = None,
    loops: bool = False,
    is_patient: bool = False,
) -> Feed:
    """Nothing is running yet. If it `loops`, a recording waits while the host sets up."""
    phones = phones or {}
    own = {number: each for number, each in enumerate(cameras, 1) if each != ONLY_PHONES}
    if not (own or phones):
        raise CameraError(
            TroubleKind.UNPLUGGED, phrase("No phone has joined yet. Add one on the page.")
        )
    check_cameras(game, len(own) + len(phones))
    if len(set(own.values())) < len(own):
        raise RefereeError("One camera is given twice. Give each --camera its own.")
    if are_files(cameras) and not phones:
        video = opened_together(game, list(map(Path, cameras)))
        return LoopingFile(video) if loops else live.LiveVideo(video)
    if len(cameras) == 1 and not phones:
        return live.LiveVideo(cameras[0], is_patient=is_patient)
    members: dict[int, Member] = {
        number: live.LiveVideo(each, is_patient=is_patient) for number, each in own.items()
    }
    return CameraGroup(members | dict(phones))
