"""The named sets of scenes. Tune on the "tune" sets, and only ever report the "report" sets."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tools.scenes.script import Recipe
from tools.scenes.stage import MOST_ROUND_ONE_PILE
from tools.scenes.tableware import TOKENS

# How many scenes of each kind.
_RACES = {
    "pig-tune": {"race": 27, "never": 3, "heat": 3, "hidden": 3},
    "pig-report": {"race": 54, "never": 6, "heat": 6, "hidden": 6},
    "pig-close": {"race": 30},
    "tongue-shy": {"race": 18, "never": 2},
    "tongue-tune": {"race": 14, "never": 2, "heat": 2, "hidden": 2},
    "tongue-report": {"race": 54, "never": 6, "heat": 6, "hidden": 6},
    "spoons-tune": {"race": 36, "never": 3, "tug": 2},
    "spoons-report": {"race": 54, "never": 6, "tug": 4},
}
# Once a report scene has led to a change in the referee, its set moves on to fresh seeds.
_FIRST_SEED = {"pig-report": 301, "tongue-report": 701, "tongue-shy": 201, "spoons-report": 1001}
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
    Recipe(
        "pig_ring", "pig", "race", 6, "sample", 402, showpiece=True, crf=24, cameras=3, tie="sound"
    ),
    Recipe("tongue_match", "tongue", "match", 5, "sample", 168, showpiece=True, crf=24),
    Recipe("spoons_match", "spoons", "match", 5, "sample", 301, showpiece=True, crf=25),
)
# Matches in which people move between rounds: how many, and the first seed.
_MOVES = {"moves-tune": (12, 1), "moves-report": (30, 419)}
_RINGS = {"rings-tune": (14, 1), "rings-report": (30, 201)}
RING_SETS = tuple(_RINGS)
SETS = (*_RACES, *_MOVES, "samples")

_PLAYERS = (4, 8, 6, 13, 3, 10, 5, 12, 7, 9, 11)
_AT_SPOONS = (4, 10, 8, 6, 13, 3, 7, 9, 5, 12, 6)
_ON_THE_MOVE = (4, 6, 5, 8, 5, 7, 4, 6, 13, 5)
_IN_A_RING = (
    (6, 2),
    (8, 3),
    (13, 4),
    (7, 3),
    (10, 3),
    (9, 4),
    (6, 3),
    (12, 4),
    (8, 2),
    (11, 4),
    (9, 3),
)
_LIGHTS = ("good", "warm", "good", "dim", "good", "back", "warm")
_RATES = (30, 30, 30, 30, 15, 30, 30, 60, 30, 30, 15, 30, 30)
_USUAL_GAPS, _GAPS = (0.1, 0.6), {"pig-close": (0.05, 0.1)}  # between the last two


def _kinds(name: str) -> list[str]:
    """Spread evenly, so that a set that is half rendered already has some of each."""
    spaced = [
        ((n + 0.5) / count, kind) for kind, count in _RACES[name].items() for n in range(count)
    ]
    return [kind for _, kind in sorted(spaced)]


def _at_spoons(recipe: Recipe) -> Recipe:
    """A third are cluttered, a quarter have corks or sweets, and in a fifth a spoon is kept."""
    seed = recipe.seed
    players = min(recipe.players, MOST_ROUND_ONE_PILE) if recipe.kind == "tug" else recipe.players
    return replace(
        recipe,
        name=f"{seed:02}_{recipe.kind}_{players}",
        players=players,
        is_cluttered=seed % 3 == 0,
        tokens=TOKENS[seed // 4 % 2] if seed % 4 == 0 and recipe.kind != "tug" else "",
        keepers=1 + seed // 5 % 2 if seed % 5 == 0 else 0,
    )


def _scenes(name: str) -> Iterator[Recipe]:
    game, rng = name.split("-")[0], Random(name)
    seeds = itertools.count(_FIRST_SEED.get(name, 1))
    nearest, furthest = _GAPS.get(name, _USUAL_GAPS)
    # The three cycles have lengths with no common factor, so they do not line up.
    cycles = map(itertools.cycle, (_AT_SPOONS if game == "spoons" else _PLAYERS, _LIGHTS, _RATES))
    for kind, players, light, fps in zip(_kinds(name), *cycles, strict=False):
        seed = next(seeds)
        # Even in ratio, which favours the close finishes where a referee is tested.
        gap = nearest * (furthest / nearest) ** rng.random()
        gap = round(rng.uniform(0, 0.008) if kind == "heat" else gap, 3)
        title = f"{seed:02}_{kind}_{players}"
        shy = name == "tongue-shy" or (name == "tongue-tune" and seed % 3 == 0)
        recipe = Recipe(title, game, kind, players, name, seed, gap, light, fps, shy=shy)
        yield _at_spoons(recipe) if game == "spoons" else recipe
    for (kind, players, seconds), light in zip(_LULLS.get(name, ()), _LIGHTS, strict=False):
        seed = next(seeds)
        title = f"{seed:02}_{kind}_{players}"
        yield Recipe(title, game, kind, players, name, seed, light=light, seconds=seconds)


def _matches_with_moves(name: str) -> Iterator[Recipe]:
    count, first = _MOVES[name]
    for seed in range(first, first + count):
        turn = (seed - 1) % 100
        players, light = _ON_THE_MOVE[turn % len(_ON_THE_MOVE)], _LIGHTS[turn % len(_LIGHTS)]
        game = "tongue" if turn % 4 == 2 else "pig"
        fps, title = 30 if seed % 11 == 0 else 15, f"{seed:02}_{game}_{players}"
        yield Recipe(
            title, game, "moves", players, name, seed, light=light, fps=fps, alike=seed % 3 == 0
        )


def _rings(name: str) -> Iterator[Recipe]:
    count, first = _RINGS[name]
    cycles = map(itertools.cycle, (("pig", "tongue"), _IN_A_RING, _LIGHTS))
    for seed, game, (players, cameras), light in zip(
        range(first, first + count), *cycles, strict=False
    ):
        title, tie = f"{seed:02}_{game}_{players}", "lights" if seed % 3 == 0 else "sound"
        yield Recipe(
            title, game, "race", players, name, seed, 0.15, light, cameras=cameras, tie=tie
        )


def recipes(name: str) -> list[Recipe]:
    if name in _RINGS:
        return list(_rings(name))
    if name in _MOVES:
        return list(_matches_with_moves(name))
    return list(SAMPLES if name == "samples" else _scenes(name))
