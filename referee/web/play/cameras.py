"""The cameras that the page offers."""

from collections.abc import Sequence
from pathlib import Path

from referee.base.errors import RefereeError
from referee.base.names import printable
from referee.base.wording import phrase
from referee.run.feeds import ONLY_PHONES, are_files
from referee.video import devices
from referee.video.trouble import CameraError


class Cameras:
    """Those that are plugged in, and the first that the command was given."""

    def __init__(self, given: Sequence[str]) -> None:
        self.wanted = self._given = given[0]
        self._further = list(given[1:])  # which stay, whichever is chosen
        self._labels = {self._given: _label(self._given)}
        self._plugged_in: list[str] = []

    @property
    def in_use(self) -> list[str]:
        return [self.wanted, *self._further]

    @property
    def count(self) -> int:
        return sum(camera != ONLY_PHONES for camera in self.in_use)

    @property
    def labels(self) -> list[str]:
        return list(self._labels.values())

    @property
    def chosen(self) -> int | None:
        return next((i for i, camera in enumerate(self._labels) if camera == self.wanted), None)

    def look(self) -> None:
        """From here on they go by name, as a number may pass to another camera."""
        found = devices.list_cameras()

        def named(camera: str) -> str:
            device = devices.find(camera.strip(), found)
            return device.label if device else camera

        self._given, self.wanted = named(self._given), named(self.wanted)
        self._further = list(map(named, self._further))
        self._plugged_in = [each.label for each in found if each.label not in self._further]
        offered = (self._given, self.wanted, *self._plugged_in)
        self._labels = {one: one if one in self._plugged_in else _label(one) for one in offered}

    def offer_only_phones(self) -> None:
        self._labels[ONLY_PHONES] = _label(ONLY_PHONES)

    def choose(self, index: int) -> bool:
        """Whether it is another one."""
        if not 0 <= index < len(self._labels):
            raise RefereeError(phrase("There is no such camera."))
        before, self.wanted = self.wanted, list(self._labels)[index]
        if self.wanted in self._plugged_in:
            devices.remember_camera(self.wanted)
        return self.wanted != before

    def offers_a_way_round(self, error: RefereeError) -> bool:
        return isinstance(error, CameraError) and (
            len(self._labels) > 1 or self.wanted == ONLY_PHONES
        )


def _label(camera: str) -> str:
    if camera == ONLY_PHONES:
        return phrase("Only the phones")
    if are_files([camera]):
        return printable(Path(camera).name)
    if "://" in camera:  # it may hold a password
        return phrase("Network camera")
    return phrase("Camera {number}", number=camera) if camera.isdecimal() else printable(camera)
