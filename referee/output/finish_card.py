"""A photo finish as pictures, and as a slow-motion video of its own."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from referee.base.catalogue import translated
from referee.base.files import data_folder, dated_names, make_folder
from referee.base.wording import phrase
from referee.match.roster import Roster
from referee.output.calls import later_by
from referee.output.lettering import CREAM, GOLD, INK, label, stick
from referee.output.photo_finish import PIXELS, PhotoFinish, Shot
from referee.video.writer import VideoWriter

SLOWED = 4  # times
_EDGE, _TEXT = 0.02, 0.075  # of a picture's side


def finish_card(
    finish: PhotoFinish, shot: Shot, roster: Roster, side: int = PIXELS, language: str | None = None
) -> Image.Image:
    """The two side by side, each that many pixels across."""
    edge, size = round(_EDGE * side), max(round(_TEXT * side), 6)
    card = Image.new("RGB", (2 * side + 3 * edge, side + 2 * size), INK)
    first = min((lane.arrival.at for lane in finish.lanes if lane.arrival), default=0.0)
    for place, (lane, jpeg) in enumerate(zip(finish.lanes, shot.pictures, strict=True)):
        left, paper = edge + place * (side + edge), CREAM
        card.paste(Image.open(io.BytesIO(jpeg)).resize((side, side)), (left, size))
        news = phrase("Not seen") if lane.person in finish.verdict.unseen else phrase("Not yet…")
        if lane.arrival and shot.time >= lane.arrival.at:
            # Where the referee could not tell them apart, no figure may.
            gap = 0 if finish.verdict.loser is None else lane.arrival.at - first
            news, paper = later_by(gap) if gap else phrase("There!"), GOLD
        name, news = translated((roster.name(lane.person), news), language)
        stick(card, label(name, size, widest=side), left + side / 2, size / 4)
        stick(card, label(news, size, paper, side), left + side / 2, side + size / 4)
    return card


def save_finish(finish: PhotoFinish, roster: Roster, language: str | None = None) -> Path:
    """Writes a new file in the user's data folder."""
    folder = data_folder() / "replays"
    make_folder(folder)
    path = next(path for path in dated_names(folder, ".mp4") if not path.exists())
    with VideoWriter(path) as writer:
        for shot in finish.shots.copy():
            card = finish_card(finish, shot, roster, language=language)
            writer.write(shot.time * SLOWED, np.asarray(card))
    return path
