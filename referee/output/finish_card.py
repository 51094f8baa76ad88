"""A photo finish as pictures, and as a slow-motion video of its own."""

import io
from datetime import datetime
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from referee.base.files import data_folder, make_folder
from referee.output.lettering import CREAM, GOLD, INK, label, stick
from referee.output.photo_finish import PIXELS, PhotoFinish, Shot
from referee.rules.match import Match
from referee.video.writer import VideoWriter

SLOWED = 4  # times
_EDGE, _TEXT = 10, 22  # pixels


def finish_card(finish: PhotoFinish, shot: Shot, match: Match) -> Image.Image:
    """The two side by side. `match` is as it stood after their round."""
    card = Image.new("RGB", (2 * PIXELS + 3 * _EDGE, PIXELS + 5 * _TEXT), INK)
    first = min((lane.arrival.at for lane in finish.lanes if lane.arrival), default=0.0)
    for place, (lane, jpeg) in enumerate(zip(finish.lanes, shot.pictures, strict=True)):
        left, top = _EDGE + place * (PIXELS + _EDGE), round(2.5 * _TEXT)
        card.paste(Image.open(io.BytesIO(jpeg)), (left, top))
        name = match.standing(match.rounds[-1].player_at(lane.seat)).name
        stick(card, label(name, _TEXT, widest=PIXELS), left + PIXELS / 2, _EDGE)
        news, paper = "not seen" if lane.seat in finish.verdict.unseen else "not yet", CREAM
        if lane.arrival and shot.time >= lane.arrival.at:
            gap = lane.arrival.at - first
            news, paper = f"there, {gap:.2f} s later" if gap else "there!", GOLD
        stick(card, label(news, _TEXT, paper), left + PIXELS / 2, top + PIXELS + _EDGE)
    return card


def save_finish(finish: PhotoFinish, match: Match) -> Path:
    """Writes a new file in the user's data folder."""
    folder = data_folder() / "replays"
    make_folder(folder)
    stamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    paths = (folder / f"{stamp}{f'_{n}' if n > 1 else ''}.mp4" for n in count(1))
    path = next(path for path in paths if not path.exists())
    with VideoWriter(path) as writer:
        for shot in finish.shots.copy():
            writer.write(shot.time * SLOWED, np.asarray(finish_card(finish, shot, match)))
    return path
