"""A picture of who was found, with each seat's number on its face."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from referee.base.files import whole_file
from referee.games.protocols import Observation
from referee.match.roster import Roster
from referee.output.lettering import CREAM, GOLD, label, stick
from referee.video.frame import Frame


class LineUp:
    def __init__(self) -> None:
        self._best: tuple[Frame, Roster, Observation] | None = None

    def see(self, frame: Frame, roster: Roster, seen: Observation) -> None:
        """Keeps the last frame before the match begins in which every seat's face is in view."""
        in_view = {face.track for face in seen.faces if face.face}
        is_other_row = self._best is None or self._best[1].tracks != roster.tracks
        if is_other_row or (not roster.match.rounds and in_view.issuperset(roster.tracks)):
            self._best = frame, roster, seen

    def save(self, path: Path, inputs: Sequence[Path]) -> bool:
        """False if there was no frame."""
        if self._best is None:
            return False
        frame, roster, seen = self._best
        picture, size = Image.fromarray(frame.rgb()), max(frame.width // 40, 10)
        for face in seen.present:
            seat = roster.tracks.index(face.track) + 1 if face.track in roster.tracks else None
            colour, reach = GOLD if seat else CREAM, 0.9 * face.width
            ring = (face.x - reach, face.y - reach, face.x + reach, face.y + reach)
            ImageDraw.Draw(picture).ellipse(ring, outline=colour, width=max(size // 8, 1))
            stick(picture, label(str(seat or "no seat"), size, colour), face.x, face.y + reach)
        with whole_file(path, inputs) as draft:
            picture.save(draft, "PNG")
        return True
