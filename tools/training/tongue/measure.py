"""The shipped model on rendered people it has not seen: python -m tools.training.tongue.measure"""

from collections import defaultdict

import cv2

from referee.games.gesture.holds import State
from referee.games.tongue.gesture import Tongue
from referee.settings.thresholds import Settings
from referee.video.frame import Frame
from referee.vision.face import Face
from tools.scenes.portraits import EXPRESSIONS
from tools.training.heads import FACE_WIDTH, Head
from tools.training.rendered import rendered_head

SEEDS = range(900_000, 900_240)  # far from any used in training
FACE_WIDTHS = (30, 45, 70)
SMALL_MM = 18
_DECOYS = (*EXPRESSIONS, "tongue inside")


def state_at(head: Head, width: int) -> State:
    """What one JPEG picture of that head, with a face so many pixels wide, is taken for."""
    scale = width / FACE_WIDTH
    small = cv2.resize(head.rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    packed = cv2.imencode(".jpg", small[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    frame = Frame.from_rgb(0, cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))
    sign, face = Tongue(), Face(head.face.points * scale, head.face.presence)
    return sign.state(sign.glance(frame, face), Settings())


def main() -> None:
    states: dict[str, dict[bool, list[State]]] = defaultdict(lambda: defaultdict(list))
    for seed in SEEDS:
        still = rendered_head(seed, "tongue" if seed % 2 else _DECOYS[seed // 2 % len(_DECOYS)])
        if still is None:
            continue
        truth = still.truth
        for width in FACE_WIDTHS:
            state = state_at(still.head, width)
            groups = [f"Face {width} px", f"Skin {truth.look.skin_tone}"]
            if truth.tongue_out:
                size = "under" if truth.tongue_mm < SMALL_MM else "over"
                groups.append(f"Tongue {size} {SMALL_MM} mm")
            for group in groups:
                states[group][truth.tongue_out].append(state)
    print("| | Tongues found | Tongues taken for none | False |\n|---|---|---|---|")
    for group, seen in sorted(states.items()):
        shares = (seen[True], State.UP), (seen[True], State.DOWN), (seen[False], State.UP)
        cells = [f"{s.count(state) / len(s):.0%} of {len(s)}" if s else "" for s, state in shares]
        print(f"| {group} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
