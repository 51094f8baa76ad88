"""Each thread's own copy of the networks, loaded when first needed."""

import threading
from functools import cached_property

from referee.vision.classifier import Classifier
from referee.vision.faces import FaceModels
from referee.vision.hands import HandModels


class Models:
    def __init__(self) -> None:
        self._classifiers: dict[str, Classifier] = {}

    @cached_property
    def faces(self) -> FaceModels:
        return FaceModels()

    @cached_property
    def hands(self) -> HandModels:
        return HandModels()

    def classifier(self, name: str) -> Classifier:
        if name not in self._classifiers:
            self._classifiers[name] = Classifier(name)
        return self._classifiers[name]


_thread = threading.local()


def models() -> Models:
    if not hasattr(_thread, "models"):
        _thread.models = Models()
    own: Models = _thread.models
    return own
