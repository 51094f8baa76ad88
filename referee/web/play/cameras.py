"""The cameras that the page offers."""

from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.names import printable
from referee.video.camera import list_cameras
from referee.video.trouble import CameraError


def is_file(camera: str) -> bool:
    try:
        return not camera.strip().isdecimal() and Path(camera).is_file()
    except OSError:
        return False


class Cameras:
    """Those that are plugged in, and the one that the command was given."""

    def __init__(self, given: str) -> None:
        self.wanted = self._given = given
        self._labels = {given: _label(given)}

    @property
    def labels(self) -> list[str]:
        return list(self._labels.values())

    @property
    def chosen(self) -> int | None:
        return next((i for i, camera in enumerate(self._labels) if camera == self.wanted), None)

    def look(self) -> None:
        """Call on the main thread, with no camera open."""
        self._labels = {self._given: _label(self._given)} | dict(list_cameras())

    def choose(self, index: int) -> None:
        if not 0 <= index < len(self._labels):
            raise RefereeError("There is no such camera.")
        self.wanted = list(self._labels)[index]

    def offers_a_way_round(self, error: RefereeError) -> bool:
        return isinstance(error, CameraError) and len(self._labels) > 1


def _label(camera: str) -> str:
    if is_file(camera):
        return printable(Path(camera).name)
    # An address may hold a password.
    return f"Camera {camera}" if camera.isdecimal() else "The camera given with --camera"
