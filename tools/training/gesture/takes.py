"""A filmed clip, cut by the product's own tracker and cropping."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.random import Generator

from referee.games.gesture.crops import Framing, SteadyCrops
from referee.games.protocols import LOOK_EVERY
from referee.people.sighting import TrackId
from referee.people.track import Track
from referee.video.frame import Frame
from referee.vision.face import FAINT, Face
from referee.vision.following import FaceFollower
from referee.vision.models import models
from referee.vision.region import Region, distance
from tools.scenes.geometry import Array
from tools.training.gesture.clips import EARLY, FACE_WIDTH, SIDE, Clip
from tools.training.gesture.labels import MAYBE_SHOWN, Label, Still, allowed
from tools.training.gesture.webcam import record, retimed

_SHORTEST = 10  # frames after the early ones
_OFF_THE_MARK = 0.3  # face widths; a crop that has slipped this far proves nothing


@dataclass(frozen=True)
class Take:
    times: Array
    crops: Array  # (frames, pixels, pixels, 3), held steady
    labels: Array  # (frames, 2)
    look_at: Array  # the frame of each look
    looks: Array  # and its sharp crop

    def stills(self) -> list[Still]:
        """The looks that are not in the middle of a change, which one picture cannot date."""
        answers = allowed(self.labels)
        return [
            Still(crop, Label(*self.labels[n]))
            for n, crop in zip(self.look_at, self.looks, strict=True)
            if (answers[max(n - 2, 0) : n + 2, 0] == answers[n, 0]).all()
        ]


def take_of(clip: Clip, framing: Framing, rng: Random) -> Take | None:
    """None if the face is not found, for then the product would not look either."""
    clip = retimed(clip, rng)
    frames, starts = record(clip, rng), range(0, EARLY + 1, 2)
    crops: list[Array] = []
    looks: dict[int, Array] = {}
    labels = clip.labels.copy()
    for start, end in zip(starts, [*starts[1:], len(frames)], strict=True):
        for steady, face in _follow(frames[start:end], clip.faces[start], framing):
            crops += steady
            now = len(crops) - 1
            looks[now] = framing.cut_look(frames[now], face)
            aim = framing.look(face).centre * SIDE / frames[0].width
            if distance(aim, clip.spots[now]) > _OFF_THE_MARK * FACE_WIDTH:
                labels[len(crops) - len(steady) : len(crops)] = MAYBE_SHOWN, 1
        if len(crops) < min(end, EARLY + _SHORTEST):
            return None
    times, labels = clip.times[: len(crops)], labels[: len(crops)]
    return Take(times, np.stack(crops), labels, np.array(list(looks)), np.stack([*looks.values()]))


def varied(crops: Array, rng: Generator) -> Array:
    """The same small change to every crop, so that none is seen twice alike."""
    pixels = crops.shape[1]
    middle = (pixels - 1) / 2
    turn, zoom = rng.normal(0, 3), rng.uniform(0.96, 1.12)
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), turn, zoom)
    matrix[:, 2] += rng.normal(0, 0.7, 2)
    if rng.random() < 0.5:
        matrix[0] = [0, 0, pixels - 1] - matrix[0]
    if rng.random() < 0.35:
        return crops[:, :, :: rng.choice((1, -1))]
    size, edge = (pixels, pixels), cv2.BORDER_REPLICATE
    moved = np.vstack([cv2.warpAffine(crop, matrix, size, borderMode=edge) for crop in crops])
    colours = np.diag(np.exp(rng.normal(0, 0.05, 3))) + rng.normal(0, 0.03, (3, 3))
    return cv2.transform(moved, colours).reshape(crops.shape)


def _follow(
    frames: Sequence[Frame], middle: Array, framing: Framing
) -> list[tuple[list[Array], Face]]:
    """At each look, the new steady crops and the face. `middle` is in the clean clip."""
    scale = frames[0].width / SIDE
    first = models().faces.fit(
        frames[0], Region.at(middle * scale, 1.95 * FACE_WIDTH * scale), FAINT
    )
    if first is None:
        return []
    follower, steady = FaceFollower(frames[0], first), SteadyCrops(framing)
    track = Track(TrackId(1, 1), frames[0], follower.first)
    cuts, cut_until, looked_at = [], 0, frames[0].time
    for count, frame in enumerate(frames, 1):
        if frame.time - looked_at > 0.85 * LOOK_EVERY or count == len(frames):
            looked_at = frame.time
            track.update(frame.time, follower.follow(frame, track.wanted([])))
            if track.last_seen == frame.time:
                new, cut_until = frames[cut_until:count], count
                cuts.append((steady.extend(new, track.face), track.face))
    return cuts
