"""What a person looks like, drawn from a seed."""

from dataclasses import dataclass, replace
from random import Random
from typing import TypeAlias

Colour: TypeAlias = tuple[float, ...]  # sRGB, 0 to 255

SEXES = ("female", "male")
AGES = ("child", "young", "old")
ANCESTRIES = ("african", "asian", "caucasian")
FEATURES = (
    *("head/head-fat-incr", "head/head-round", "head/head-oval", "chin/chin-width-incr"),
    *("chin/chin-height-incr", "nose/nose-scale-horiz-incr", "nose/nose-scale-depth-incr"),
    *("nose/nose-point-up", "nose/nose-scale-vert-incr", "mouth/mouth-scale-horiz-incr"),
    *("mouth/mouth-lowerlip-volume-incr", "mouth/mouth-upperlip-volume-incr"),
    *("mouth/mouth-lowerlip-height-incr", "mouth/mouth-angles-up"),
)
SKIN_TONES = ("light", "medium", "dark")

_SKINS = ((238, 200, 180), (222, 176, 146), (188, 138, 104), (138, 94, 68), (84, 57, 45))
_DARK_HAIR = ((30, 25, 24), (44, 32, 27), (62, 42, 30))
_FAIR_HAIR = ((92, 62, 40), (128, 90, 54), (184, 148, 92), (146, 72, 38))
_SHIRTS = (
    *((56, 98, 160), (226, 184, 66), (176, 56, 64), (72, 140, 106), (216, 116, 56)),
    *((122, 90, 158), (84, 88, 96), (44, 132, 144), (226, 222, 212), (224, 138, 164)),
    *((44, 54, 86), (134, 160, 78), (108, 196, 190), (36, 36, 40), (140, 180, 214)),
)
_LIPSTICKS = ((176, 36, 52), (206, 92, 112), (124, 40, 62), (208, 84, 72))


@dataclass(frozen=True)
class Look:
    male: float
    ages: tuple[float, ...]  # shares of AGES
    ancestry: tuple[float, ...]  # shares of ANCESTRIES
    features: tuple[float, ...]  # amounts of FEATURES
    darkness: float  # of the skin, 0 to 1
    skin: Colour
    lips: Colour
    iris: Colour
    hair: Colour
    hairstyle: str  # bald, short, full, bun, bob or long
    fringe: float  # how far the hairline comes down the brow
    brows: float  # thickness, 0 to 1
    beard: float  # 0 shaved, 0.4 stubble, 1 full
    glasses: Colour | None
    shirt: Colour
    stripes: bool
    long_sleeves: bool
    hand: str  # L or R: the one that passes cards and signals
    tongue: Colour
    tongue_width: float

    @property
    def skin_tone(self) -> str:
        return SKIN_TONES[min(int(self.darkness * 3), 2)]


def _skin(darkness: float, rng: Random) -> Colour:
    step, share = divmod(darkness * (len(_SKINS) - 1), 1)
    pairs = zip(_SKINS[int(step)], _SKINS[int(step) + 1], strict=True)
    return tuple((a + (b - a) * share) * rng.uniform(0.98, 1.02) for a, b in pairs)


def _ancestry(darkness: float, rng: Random) -> tuple[float, ...]:
    african = min(1.0, max(0.0, 1.6 * darkness - 0.45 + rng.uniform(-0.2, 0.2)))
    asian = (1 - african) * rng.choice((0, 0, 0.3, 0.9))
    return african, asian, 1 - african - asian


def random_look(pool: str, seed: int) -> Look:
    """Different pools never share a person, whatever the seeds."""
    rng = Random(f"person {pool} {seed}")
    male = rng.random() < 0.5
    child = rng.uniform(0.6, 1) if rng.random() < 0.35 else 0.0
    old = rng.uniform(0.5, 1) if not child and rng.random() < 0.28 else 0.0
    man = male and not child
    darkness = rng.random()
    skin = _skin(darkness, rng)
    tint = (rng.uniform(0.84, 0.95), rng.uniform(0.62, 0.76), rng.uniform(0.7, 0.84))
    lips: Colour = tuple(channel * share for channel, share in zip(skin, tint, strict=True))
    if not male and not child and rng.random() < 0.4:
        lips = rng.choice(_LIPSTICKS)
    hair = rng.choice(_FAIR_HAIR if darkness < 0.4 and rng.random() < 0.7 else _DARK_HAIR)
    styles = ["short", "short", "full"] if male else ["bun", "bob", "long", "long", "full"]
    pink = rng.uniform(0.85, 1.08)
    return Look(
        male=rng.uniform(0.85, 1) if male else rng.uniform(0, 0.1),
        ages=(child, 1 - child - old, old),
        ancestry=_ancestry(darkness, rng),
        features=tuple(rng.uniform(-0.3, 0.5) for _ in FEATURES),
        darkness=darkness,
        skin=skin,
        lips=lips,
        iris=rng.choice(((92, 126, 158), (96, 116, 82))) if hair in _FAIR_HAIR else (70, 44, 28),
        hair=(168, 166, 164) if old > 0.65 else hair,
        hairstyle="bald" if man and rng.random() < 0.15 else rng.choice(styles),
        fringe=rng.uniform(-0.014, 0.002) if man else rng.uniform(-0.006, 0.014),
        brows=rng.uniform(0.5, 1) if man else rng.uniform(0.1, 0.55),
        beard=rng.choice((0, 0, 0.35, 0.7, 1)) if man else 0,
        glasses=rng.choice(((28, 26, 28), (96, 52, 34), (150, 150, 156)))
        if rng.random() < 0.2 + 0.4 * old
        else None,
        shirt=rng.choice(_SHIRTS),
        stripes=rng.random() < 0.25,
        long_sleeves=rng.random() < 0.55,
        hand="L" if rng.random() < 0.3 else "R",
        tongue=(200 * pink, rng.uniform(92, 128) * pink, rng.uniform(104, 132) * pink),
        tongue_width=rng.uniform(0.026, 0.038) * (1 - 0.15 * child),
    )


def sibling_of(first: Look, other: Look) -> Look:
    """`other`, with the colouring and age of `first`."""
    same = ("ages", "ancestry", "darkness", "skin", "lips", "iris", "hair")
    beard = 0 if first.ages[0] else other.beard
    return replace(other, beard=beard, **{name: getattr(first, name) for name in same})
