"""What would make a face easier to judge."""

import numpy as np

from referee.people.sighting import Sighting
from referee.video.frame import Frame

SMALLEST = 28  # pixels; faces of 30 are refereed well, and their measured width wavers
DARKEST = 60  # of 255, for the brightest part of a face: its highlights, whatever the skin
MOST_TURNED = 0.75  # the sine of about 50 degrees, past which a hand hides behind the nose
GONE_AFTER = 1.0  # seconds


def advice_for(seen: Sighting, frame: Frame) -> str | None:
    if frame.time - seen.last_seen > GONE_AFTER:
        return "hidden"
    if seen.width < SMALLEST:
        return "small"
    reach = seen.width * 0.4
    rows = slice(max(int(seen.y - reach), 0), max(int(seen.y + reach), 0))
    columns = slice(max(int(seen.x - reach), 0), max(int(seen.x + reach), 0))
    face = frame.y[rows, columns]
    if face.size and np.percentile(face, 95) < DARKEST:
        return "dark"
    return "turned" if abs(seen.turn) > MOST_TURNED else None
