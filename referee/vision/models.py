"""Each thread's own copy of the networks, loaded when first needed."""

import threading
from functools import cache, cached_property

from referee.vision.classifier import Classifier
from referee.vision.face_models import FaceModels
from referee.vision.hands import HandModels
from referee.vision.mediapipe_networks import Segmenter


class Models(threading.local):
    def __init__(self) -> None:
        self.classifier = cache(Classifier)

    @cached_property
    def faces(self) -> FaceModels:
        return FaceModels()

    @cached_property
    def hands(self) -> HandModels:
        return HandModels()

    @cached_property
    def silhouettes(self) -> Segmenter:
        return Segmenter()


models = cache(Models)
