"""A photo finish as pictures, and as a slow-motion video of its own."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from referee.base.files import data_folder, dated_names, make_folder
from referee.match.roster import Roster
from referee.output.lettering import CREAM, GOLD, INK, label, stick
from referee.output.photo_finish import PIXELS, PhotoFinish, Shot
from referee.video.writer import VideoWriter

SLOWED = 4  # times
_EDGE, _TEXT = 10, 22  # pixels


def finish_card(finish: PhotoFinish, shot: Shot, roster: Roster) -> Image.Image:
    """The two side by side."""
    card = Image.new("RGB", (2 * PIXELS + 3 * _EDGE, PIXELS + 5 * _TEXT), INK)
    first = min((lane.arrival.at for lane in finish.lanes if lane.arrival), default=0.0)
    for place, (lane, jpeg) in enumerate(zip(finish.lanes, shot.pictures, strict=True)):
        left, top = _EDGE + place * (PIXELS + _EDGE), round(2.5 * _TEXT)
        card.paste(Image.open(io.BytesIO(jpeg)), (left, top))
        name = roster.name(lane.person)
        stick(card, label(name, _TEXT, widest=PIXELS), left + PIXELS / 2, _EDGE)
        news, paper = "not seen" if lane.person in finish.verdict.unseen else "not yet", CREAM
        if lane.arrival and shot.time >= lane.arrival.at:
            gap = lane.arrival.at - first
            news, paper = f"there, {gap:.2f} s later" if gap else "there!", GOLD
        stick(card, label(news, _TEXT, paper), left + PIXELS / 2, top + PIXELS + _EDGE)
    return card


def save_finish(finish: PhotoFinish, roster: Roster) -> Path:
    """Writes a new file in the user's data folder."""
    folder = data_folder() / "replays"
    make_folder(folder)
    path = next(path for path in dated_names(folder, ".mp4") if not path.exists())
    with VideoWriter(path) as writer:
        for shot in finish.shots.copy():
            writer.write(shot.time * SLOWED, np.asarray(finish_card(finish, shot, roster)))
    return path
