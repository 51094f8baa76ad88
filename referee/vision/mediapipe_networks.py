"""MediaPipe's networks, run one cut-out at a time. They keep no state between calls."""

import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from referee.base.libraries import stderr_silenced
from referee.video.frame import Image
from referee.vision.arrays import Floats, sigmoid
from referee.vision.importing import import_mediapipe

mp = import_mediapipe()

_loading = threading.Lock()  # two threads must not swap stderr at once

_NETWORK = """
input_stream: "image"
node {{
  calculator: "ImageToTensorCalculator" input_stream: "IMAGE:image" output_stream: "TENSORS:pixels"
  options {{ [mediapipe.ImageToTensorCalculatorOptions.ext] {{
    output_tensor_width: {size} output_tensor_height: {size}
    output_tensor_float_range {{ min: {darkest} max: 1 }} }} }}
}}
node {{
  calculator: "InferenceCalculator" input_stream: "TENSORS:pixels" output_stream: "TENSORS:all"
  options {{ [mediapipe.InferenceCalculatorOptions.ext] {{
    model_path: "mediapipe/modules/{model}.tflite" delegate {{ xnnpack {{ num_threads: 1 }} }} }} }}
}}
node {{
  calculator: "SplitTensorVectorCalculator" input_stream: "all"
  output_stream: "first" output_stream: "second"
  options {{ [mediapipe.SplitVectorCalculatorOptions.ext] {{
    ranges {{ begin: 0 end: 1 }} ranges {{ begin: 1 end: 2 }} }} }}
}}
node {{ calculator: "TensorsToFloatsCalculator"
  input_stream: "TENSORS:first" output_stream: "FLOATS:values" }}
node {{ calculator: "TensorsToFloatsCalculator"
  input_stream: "TENSORS:second" output_stream: "FLOATS:scores" }}
"""


class Network:
    """A bundled network whose first two outputs are coordinates and scores.

    MediaPipe's ready-made graphs hide the scores and choose their own regions, so we run the
    networks bare.
    """

    def __init__(self, model: str, size: int, darkest: float = 0.0) -> None:
        self.size = size
        self._outputs: dict[str, Any] = {}
        self._calls = 0
        mp.resource_util.set_resource_dir(str(Path(mp.__file__).parent.parent))
        with _loading, stderr_silenced():
            config = _NETWORK.format(model=model, size=size, darkest=darkest)
            self._graph = mp.CalculatorGraph(graph_config=config)
            for stream in ("values", "scores"):
                self._graph.observe_output_stream(stream, self._outputs.__setitem__)
            self._graph.start_run()
            self.run(np.zeros((size, size, 3), np.uint8))

    def run(self, rgb: Image) -> tuple[Floats, Floats]:
        self._calls += 1
        packet = mp.packet_creator.create_image_frame(rgb, image_format=mp.ImageFormat.SRGB)
        self._graph.add_packet_to_input_stream("image", packet.at(self._calls))
        self._graph.wait_until_idle()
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
