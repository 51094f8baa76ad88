"""The named sets of scenes. Tune on the "tune" sets, and only ever report the "report" sets."""

import itertools
from collections.abc import Iterator
from random import Random

from tools.scenes.script import Recipe

# How many scenes of each kind.
_RACES = {
    "pig-tune": {"race": 27, "never": 3, "heat": 3, "hidden": 3},
    "pig-report": {"race": 54, "never": 6, "heat": 6, "hidden": 6},
    "tongue-shy": {"race": 18, "never": 2},
    "tongue-tune": {"race": 14, "never": 2, "heat": 2, "hidden": 2},
    "tongue-report": {"race": 54, "never": 6, "heat": 6, "hidden": 6},
    "spoons-tune": {"race": 25, "never": 3, "tug": 2},
    "spoons-report": {"race": 35, "never": 5, "tug": 4},
}
# Once a report scene has led to a change in the referee, its set moves on to fresh seeds.
_FIRST_SEED = {"pig-report": 301, "tongue-report": 501, "tongue-shy": 201, "spoons-report": 501}
# Play in which no round ends: kind, players and seconds.
_LULLS = {
    "pig-tune": (("quiet", 3, 15), ("quiet", 6, 15)),
    "tongue-tune": (("quiet", 3, 10), ("quiet", 6, 10)),
    "spoons-tune": (("quiet", 3, 10), ("quiet", 5, 10)),
    "spoons-report": (("quiet", 3, 15), ("quiet", 4, 15), ("quiet", 6, 15)),
    **dict.fromkeys(
        ("pig-report", "tongue-report"),
        (
            *(("quiet", 3, 22), ("quiet", 4, 22), ("quiet", 5, 22), ("quiet", 7, 20)),
            *(("quiet", 10, 11), ("held", 5, 23)),
        ),
    ),
}
SAMPLES = (
    Recipe("pig_match", "pig", "match", 5, "sample", 254, showpiece=True, crf=22),
    Recipe("pig_photo_finish", "pig", "race", 4, "sample", 231, gap=0.12, showpiece=True, crf=22),
    Recipe("tongue_match", "tongue", "match", 5, "sample", 168, showpiece=True, crf=24),
    Recipe("spoons_match", "spoons", "match", 5, "sample", 301, showpiece=True, crf=25),
)
SETS = (*_RACES, "samples")

_PLAYERS = (4, 8, 6, 13, 3, 10, 5, 12, 7, 9, 11)
_AT_SPOONS = (4, 8, 6, 3, 7, 5)
_LIGHTS = ("good", "warm", "good", "dim", "good", "back", "warm")
_RATES = (30, 30, 30, 30, 15, 30, 30, 60, 30, 30, 15, 30, 30)
_NEAREST, _FURTHEST = 0.1, 0.6  # between the last two


def _kinds(name: str) -> list[str]:
    """Spread evenly, so that a set that is half rendered already has some of each."""
    spaced = [
        ((n + 0.5) / count, kind) for kind, count in _RACES[name].items() for n in range(count)
    ]
    return [kind for _, kind in sorted(spaced)]


def _scenes(name: str) -> Iterator[Recipe]:
    game, rng = name.split("-")[0], Random(name)
    seeds = itertools.count(_FIRST_SEED.get(name, 1))
    # The three cycles have lengths with no common factor, so they do not line up.
    cycles = map(itertools.cycle, (_AT_SPOONS if game == "spoons" else _PLAYERS, _LIGHTS, _RATES))
    for kind, players, light, fps in zip(_kinds(name), *cycles, strict=False):
        seed = next(seeds)
        # Even in ratio, which favours the close finishes where a referee is tested.
        gap = _NEAREST * (_FURTHEST / _NEAREST) ** rng.random()
        gap = round(rng.uniform(0, 0.008) if kind == "heat" else gap, 3)
        title = f"{seed:02}_{kind}_{players}"
        shy = name == "tongue-shy" or (name == "tongue-tune" and seed % 3 == 0)
        yield Recipe(title, game, kind, players, name, seed, gap, light, fps, shy=shy)
    for (kind, players, seconds), light in zip(_LULLS.get(name, ()), _LIGHTS, strict=False):
        seed = next(seeds)
        title = f"{seed:02}_{kind}_{players}"
        yield Recipe(title, game, kind, players, name, seed, light=light, seconds=seconds)


def recipes(name: str) -> list[Recipe]:
    return list(SAMPLES if name == "samples" else _scenes(name))
