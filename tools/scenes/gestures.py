"""Hand poses and facial expressions, as tables. Poses are for a right hand; a left mirrors them."""

from dataclasses import dataclass
from typing import TypeAlias

Triple: TypeAlias = tuple[float, float, float]

# How curled the thumb and the four fingers are.
POINTING = (0.9, 0.18, 0.95, 1.0, 1.0)
STRAIGHT = (1.0, 0.06, 1.0, 1.0, 1.0)
LOOSE = (0.4, 0.18, 0.55, 0.68, 0.75)
RELAXED = (0.15, 0.14, 0.17, 0.2, 0.24)
PINCHING = (0.7, 0.36, 0.42, 0.55, 0.62)
CLAWED = (0.3, 0.38, 0.4, 0.45, 0.55)
HOOKED = (0.7, 0.42, 0.7, 0.7, 0.55)
FIST = (0.9, 0.8, 0.9, 0.95, 1.0)


@dataclass(frozen=True)
class Hold:
    """A hand's pose. `tip` places the index fingertip, from a spot on the face or on the table."""

    tip: Triple
    along: Triple  # from the wrist to the knuckles
    palm: Triple  # the way the palm faces
    curls: tuple[float, ...]
    spot: str = "table"
    rub: float = 0.0  # how far the hand goes to and fro


AT_REST = Hold((-0.09, 0.016, 0.5), (0.5, 0.05, 1), (0.2, -1, 0), RELAXED)
HOLDING_FAN = Hold((0.0, 0.125, 0.33), (0.65, 0.35, 0.65), (0.6, 0.3, -0.75), PINCHING)
AT_FAN = Hold((-0.035, 0.175, 0.31), (0.55, 0.55, 0.6), (0.6, -0.7, -0.1), PINCHING)
AT_NEAR_PILE = Hold((-0.27, 0.02, 0.45), (-0.1, -0.05, 1), (0.2, -1, 0), PINCHING)
AT_FAR_PILE = Hold((0.14, 0.02, 0.43), (0.8, -0.05, 0.7), (0.1, -1, 0), PINCHING)
AT_CUP = Hold((-0.17, 0.075, 0.54), (0.1, 0, 1), (1, 0, -0.1), CLAWED)
IN_LAP = Hold((-0.1, -0.2, 0.18), (0.5, -0.5, 0.6), (0.3, -0.8, -0.4), RELAXED)
HANGING = Hold((-0.25, -0.38, 0.04), (0, -1, 0.1), (1, 0, -0.2), RELAXED)

NOSE_TOUCHES = (
    Hold((0, 0, 0), (0.25, 0.95, -0.15), (0.55, 0, -0.8), POINTING, "nose"),
    Hold((0, 0, 0), (0.15, 1, -0.2), (1, 0, -0.25), STRAIGHT, "nose"),
    Hold((0, 0, 0), (0.45, 0.8, -0.35), (0.5, -0.5, -0.7), POINTING, "nose"),
    Hold((0, 0, 0), (0.3, 0.95, -0.05), (0.45, 0, -0.9), LOOSE, "nose"),
    Hold((0, 0, 0), (0.7, 0.7, 0), (0.3, -0.4, -0.85), POINTING, "nose"),
    Hold((0, 0, 0), (0.35, 0.9, -0.1), (0.7, -0.1, -0.7), POINTING, "nose side"),
    Hold((0, 0, 0), (0.3, 0.95, -0.1), (0.8, 0, -0.6), LOOSE, "bridge"),
)

# For the hand that passes cards.
FREE_HAND = {
    "fist at mouth": Hold((0, -0.038, 0), (0.4, 0.9, 0.1), (0.3, 0, -0.95), FIST, "lips"),
    "scratch cheek": Hold((0, 0, 0), (0.05, 1, 0), (0.8, 0, -0.6), CLAWED, "cheek", 0.008),
    "scratch brow": Hold((-0.01, 0, 0), (0.5, 0.85, 0.1), (0.6, -0.2, -0.7), CLAWED, "brow", 0.007),
    "rub eye": Hold((-0.005, 0, 0), (0.3, 0.95, 0.1), (0.8, -0.1, -0.55), LOOSE, "eye", 0.004),
    "hand on chin": Hold((0, -0.025, 0), (0.3, 0.95, 0), (0.6, 0, -0.8), FIST, "chin"),
    "finger on lips": Hold((0, 0, 0), (0.15, 1, -0.15), (0.95, 0, -0.3), STRAIGHT, "lips"),
    "fingers over mouth": Hold((0.04, 0.012, 0), (0.9, 0.45, 0.1), (0, 0, -1), RELAXED, "lips"),
    "brush nose": NOSE_TOUCHES[4],
}
DRINKING = Hold((0.005, -0.012, 0.095), (0.55, 0.6, 0.45), (0.8, -0.5, -0.35), CLAWED, "lips")
CARDS_OVER_MOUTH = Hold((0, -0.05, 0.075), (0.85, 0.5, 0.1), (0.1, 0, -1), PINCHING, "lips")

# Amounts of the template's FACE_UNITS.
EXPRESSIONS: dict[str, dict[str, float]] = {
    "smile": {"mouthSmile": 0.8, "cheekSquint": 0.4, "mouthUpperUp": 0.25, "jawOpen": 0.06},
    "laugh": {
        **{"mouthSmile": 0.85, "jawOpen": 0.36, "mouthUpperUp": 0.4},
        **{"cheekSquint": 0.6, "eyeSquint": 0.6, "browInnerUp": 0.3},
    },
    "shout": {"jawOpen": 0.65, "mouthStretch": 0.4, "mouthLowerDown": 0.35, "browDown": 0.5},
    "yawn": {"jawOpen": 0.85, "mouthFunnel": 0.25, "eyeBlink": 0.7, "browInnerUp": 0.6},
    "pout": {"mouthPucker": 0.55, "mouthShrugLower": 0.6, "mouthFrown": 0.5, "browInnerUp": 0.7},
    "talk": {"jawOpen": 0.2, "mouthFunnel": 0.15, "mouthLowerDown": 0.2},
    "tongue inside": {"jawOpen": 0.55, "mouthSmile": 0.2, "mouthLowerDown": 0.15},
    "bite lip": {"mouthRollLower": 0.7, "mouthPress": 0.4, "mouthUpperUp": 0.3},
    "drink": {"mouthFunnel": 0.3, "jawOpen": 0.08},
}
