"""Finding faces, and fitting the landmarks to one."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.video.frame import Frame, Image
from referee.vision.face import FAINT, MESH_MARGIN, Face
from referee.vision.mediapipe_networks import Detector, Network
from referee.vision.region import Region, direction, distance

SURE_SCORE = 0.57  # of the detector
# The detector misses dark faces against a window without this.
_LIFT_SHADOWS = (255 * np.linspace(0, 1, 256) ** 0.7).astype(np.uint8)


@dataclass(frozen=True)
class Hit:
    """What the detector took for a face."""

    region: Region
    score: float


class FaceModels:
    def __init__(self) -> None:
        far = Network("face_detection/face_detection_full_range_sparse", 192, darkest=-1)
        self._detector = Detector(far, [(4, 1)])
        self._mesh = Network("face_landmark/face_landmark", 192)

    def detect(self, frame: Frame, area: Region, min_score: float = 0.5) -> list[Hit]:
        """Where there may be faces in that area, best first."""
        pixels = self._detector.size
        rgb = cv2.LUT(frame.cut(area.matrix(pixels), (pixels, pixels)), _LIFT_SHADOWS)
        hits = []
        for found in self._detector.detect(rgb, min_score):
            roll = direction(*area.to_frame(found.points[:2], pixels))
            size = found.size * area.size / pixels * MESH_MARGIN
            hits.append(
                Hit(Region.at(area.to_frame(found.centre, pixels), size, roll), found.score)
            )
        return hits

    def confirm(self, frame: Frame, hit: Hit) -> Face | None:
        """The face that the detector saw. The surer it was, the less sure the mesh need be."""
        return self.fit(frame, hit.region, FAINT if hit.score >= SURE_SCORE else 0.0)

    def fit(
        self, frame: Frame, region: Region, min_presence: float = 0.0, before: Sequence[Frame] = ()
    ) -> Face | None:
        """The face in that region. It is fitted again if the region was far off.

        The frames `before` are averaged with this one, which quietens the noise on a dim face.
        """
        frames = [frame, *before]
        face = self._fit_once(frames, region)
        if face.presence > FAINT and not _is_close(face.region, region):
            face = max(face, self._fit_once(frames, face.region), key=lambda fit: fit.presence)
        return face if face.presence > min_presence else None

    def _fit_once(self, frames: Sequence[Frame], region: Region) -> Face:
        pixels = self._mesh.size
        mean, *others = (frame.cut(region.matrix(pixels), (pixels, pixels)) for frame in frames)
        for count, cut in enumerate(others, 2):
            mean = cv2.addWeighted(mean, 1 - 1 / count, cut, 1 / count, 0)
        values, logit = self._mesh.run(_with_contrast(mean))
        raw = values.reshape(-1, 3)
        depth = raw[:, 2] * region.size / pixels
        return Face(np.column_stack([region.to_frame(raw[:, :2], pixels), depth]), float(logit[0]))


def _is_close(a: Region, b: Region) -> bool:
    shift = distance(a.centre, b.centre)
    return shift < 0.08 * a.size and 0.87 < a.size / b.size < 1.15


def _with_contrast(rgb: Image) -> Image:
    """The mesh loses dark faces against a window unless their own tones are spread out."""
    quarter, third = len(rgb) // 4, len(rgb) // 3
    tones = np.sort(rgb[quarter:-quarter:4, third:-third:4].mean(axis=2), axis=None)
    darkest, lightest = tones[len(tones) // 50], tones[len(tones) * 9 // 10]
    gain = float(np.clip(150 / (lightest - darkest + 1), 1, 5))
    return cv2.addWeighted(rgb, gain, rgb, 0, min(0.0, 25 - float(darkest) * gain))
