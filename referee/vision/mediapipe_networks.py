"""MediaPipe's networks, run one cut-out at a time. They keep no state between calls."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from referee.base.libraries import loading_model, stderr_silenced
from referee.video.frame import Image
from referee.vision.arrays import Floats, sigmoid
from referee.vision.importing import import_mediapipe

mp = import_mediapipe()

_loading = threading.Lock()  # two threads must not swap stderr at once

# MediaPipe cannot open a path with non-ASCII letters on Windows, so it is given the model's bytes.
_INFERENCE = """
input_stream: "image"
node {{ calculator: "TfLiteModelCalculator"
  input_side_packet: "MODEL_BLOB:bytes" output_side_packet: "MODEL:model" }}
node {{ calculator: "TfLiteCustomOpResolverCalculator" output_side_packet: "OP_RESOLVER:layers" }}
node {{
  calculator: "ImageToTensorCalculator" input_stream: "IMAGE:image" output_stream: "TENSORS:pixels"
  options {{ [mediapipe.ImageToTensorCalculatorOptions.ext] {{
    output_tensor_width: {size} output_tensor_height: {size}
    output_tensor_float_range {{ min: {darkest} max: 1 }} }} }}
}}
node {{
  calculator: "InferenceCalculator" input_stream: "TENSORS:pixels" output_stream: "TENSORS:all"
  input_side_packet: "MODEL:model" input_side_packet: "OP_RESOLVER:layers"
  options {{ [mediapipe.InferenceCalculatorOptions.ext] {{
    delegate {{ xnnpack {{ num_threads: 1 }} }} }} }}
}}
"""
_VALUES_AND_SCORES = """
node {
  calculator: "SplitTensorVectorCalculator" input_stream: "all"
  output_stream: "first" output_stream: "second"
  options { [mediapipe.SplitVectorCalculatorOptions.ext] {
    ranges { begin: 0 end: 1 } ranges { begin: 1 end: 2 } } }
}
node { calculator: "TensorsToFloatsCalculator"
  input_stream: "TENSORS:first" output_stream: "FLOATS:values" }
node { calculator: "TensorsToFloatsCalculator"
  input_stream: "TENSORS:second" output_stream: "FLOATS:scores" }
"""
_MASK = """
node { calculator: "TensorsToSegmentationCalculator"
  input_stream: "TENSORS:all" output_stream: "MASK:found" }
node { calculator: "FromImageCalculator"
  input_stream: "IMAGE:found" output_stream: "IMAGE_CPU:mask" }
"""


class _Graph:
    def __init__(
        self, model: str, size: int, darkest: float, ending: str, outputs: tuple[str, ...]
    ) -> None:
        self.size = size
        self._outputs: dict[str, Any] = {}
        self._calls = 0
        path = Path(mp.__file__).parent / "modules" / f"{model}.tflite"
        config = _INFERENCE.format(size=size, darkest=darkest) + ending
        with _loading, stderr_silenced(), loading_model(path, RuntimeError, ValueError) as data:
            self._graph = mp.CalculatorGraph(graph_config=config)
            for stream in outputs:
                self._graph.observe_output_stream(stream, self._outputs.__setitem__)
            self._graph.start_run({"bytes": mp.packet_creator.create_string(data)})
            self._show(np.zeros((size, size, 3), np.uint8))

    def _show(self, rgb: Image) -> None:
        self._calls += 1
        packet = mp.packet_creator.create_image_frame(rgb, image_format=mp.ImageFormat.SRGB)
        self._graph.add_packet_to_input_stream("image", packet.at(self._calls))
        self._graph.wait_until_idle()


class Segmenter(_Graph):
    """Finds which pixels are people, whichever way they face. One should fill much of the area."""

    def __init__(self) -> None:
        super().__init__("selfie_segmentation/selfie_segmentation", 256, 0.0, _MASK, ("mask",))

    def run(self, rgb: Image) -> Floats:
        """The chance for each pixel, from 0 to 1."""
        self._show(rgb)
        return np.array(mp.packet_getter.get_image_frame(self._outputs["mask"]).numpy_view())


class Network(_Graph):
    """A bundled network whose first two outputs are coordinates and scores.

    MediaPipe's ready-made graphs hide the scores and choose their own regions, so we run the
    networks bare.
    """

    def __init__(self, model: str, size: int, darkest: float = 0.0) -> None:
        super().__init__(model, size, darkest, _VALUES_AND_SCORES, ("values", "scores"))

    def run(self, rgb: Image) -> tuple[Floats, Floats]:
        self._show(rgb)
        return self._output("values"), self._output("scores")

    def _output(self, stream: str) -> Floats:
        floats = mp.packet_getter.get_float_list(self._outputs[stream])
        return np.fromiter(floats, np.float64, len(floats))


@dataclass(frozen=True)
class Detection:
    """Something found in a cut-out, in its pixels."""

    score: float
    centre: Floats  # (2,)
    size: float
    points: Floats  # (n, 2)


class Detector:
    """A single-shot detector: the network gives offsets from a grid of anchors."""

    def __init__(self, network: Network, grids: list[tuple[int, int]]) -> None:
        """`grids` gives each output layer's stride in pixels and its anchors in one cell."""
        self.size = network.size
        self._network = network
        layers = []
        for stride, per_cell in grids:
            centres = np.arange(stride / 2, self.size, stride)
            cells = np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)
            layers.append(np.repeat(cells, per_cell, axis=0))
        self._anchors = np.concatenate(layers)

    def detect(self, rgb: Image, min_score: float) -> list[Detection]:
        """Best first. Anchors that found the same thing are averaged."""
        values, logits = self._network.run(rgb)
        scores = sigmoid(logits)
        kept = np.flatnonzero(scores >= min_score)
        pairs = values.reshape(len(logits), -1, 2)[kept]
        scores, sizes = scores[kept], pairs[:, 1].max(axis=1, initial=0)
        pairs = pairs + self._anchors[kept, None]
        found = []
        while scores.any():
            best = int(scores.argmax())
            same = np.linalg.norm(pairs[:, 0] - pairs[best, 0], axis=1) <= 0.4 * sizes[best]
            mean = np.average(pairs[same], axis=0, weights=scores[same])
            size = float(np.average(sizes[same], weights=scores[same]))
            found.append(Detection(float(scores[best]), mean[0], size, mean[2:]))
            scores = np.where(same, 0, scores)
        return found
