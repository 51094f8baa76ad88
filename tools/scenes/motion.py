"""Everything one figure does, worked out for all frames at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tools.scenes import gestures
from tools.scenes.figure import BONE, Figure, Pose
from tools.scenes.geometry import Array, carry, length
from tools.scenes.hand_motion import Hands, Surroundings
from tools.scenes.head_motion import FaceTrack, move_face, move_trunk
from tools.scenes.props import place_props
from tools.scenes.reaching import Errand, lunge, run_errand
from tools.scenes.script import Part
from tools.scenes.skeleton import SIDES
from tools.scenes.timing import TOUCHING

_TOLERANCE = 0.0002


@dataclass(frozen=True)
class Motion:
    bones: Array  # (frames, bones, 4, 4)
    face: FaceTrack

    def pose(self, frame: int) -> Pose:
        face = self.face
        tongue = float(face.tongue_out[frame]), face.tongue_shapes[frame]
        return Pose(self.bones[frame], face.units[frame], *tongue)


def animate(
    figure: Figure,
    part: Part,
    times: Array,
    around: Surroundings,
    walking: bool = False,
    errands: Sequence[Errand] = (),
) -> Motion:
    """Raises AssertionError rather than return a signal that does not begin at its onset."""
    signals = [action for action in part.actions if action.kind in ("nose", "tongue")]
    samples = np.concatenate([times, [signal.at for signal in signals]])
    lunging = lunge(figure, errands, samples) if errands else None
    bones, eyes_down = move_trunk(figure, part, samples, around.camera, lunging)
    face = move_face(figure, part, samples, eyes_down)
    hands = Hands(figure, part, samples, bones, around)
    for errand in errands:
        run_errand(hands, errand, samples)
    for side, arm in hands.arms.items():
        if walking:
            hands.states[side][:] = hands.on_table(gestures.HANGING, side)
            hands.states[side][:, 2] += 0.15 * SIDES[side] * np.sin(5.5 * samples)
        arm.pose(bones, hands.states[side])
    place_props(bones, hands, part, samples, around.camera)

    for onset, signal in enumerate(signals, len(times)):
        if signal.kind == "nose":
            spot = carry(bones[:, BONE["head"]], hands.touches[signal])
            to_go = length(hands.arms[hands.free].fingertip(bones) - spot) - TOUCHING
        else:
            to_go = -face.tongue_out
        before = (samples > signal.start) & (samples < signal.at)
        held = (samples > signal.at) & (samples < signal.until)
        early, late = (to_go[before] < -_TOLERANCE).any(), (to_go[held] > _TOLERANCE).any()
        if early or late or abs(to_go[onset]) > _TOLERANCE:
            raise AssertionError(f"The motion does not match the script: {signal}")
    return Motion(bones[: len(times)], face)
