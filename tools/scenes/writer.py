"""Writes a scene from its recipe. The card rules decide who signals first, and when."""

from dataclasses import replace
from random import Random

from tools.scenes.card_play import play_cards
from tools.scenes.intervals import Intervals
from tools.scenes.people import random_look, sibling_of
from tools.scenes.script import (
    DEAL_SECONDS,
    RETURN_SECONDS,
    Action,
    Cards,
    Part,
    Race,
    Recipe,
    Scene,
)
from tools.scenes.spoons_writer import SpoonsWriter

SIGNAL = {"pig": "nose", "tongue": "tongue"}
LEAD_IN = 1.3  # ordinary play before the first onset of a clip
PAUSE = 2.0  # between the rounds of a match
ROUNDS_WITH_MOVES = 3  # at the most, since such a match is long to render
BRUSH_SECONDS = 0.08  # a touch of the nose this short is no signal

FACE_DECOYS = ("laugh", "yawn", "shout", "smile", "pout", "talk", "tongue inside")
# These leave the nose and the mouth in view, so they can never make a verdict doubtful.
OPEN_DECOYS = ("scratch cheek", "scratch brow", "rub eye", "hand on chin")
COVERING_DECOYS = ("drink", "cards over mouth", "finger on lips", "reach across")


def write(recipe: Recipe) -> Scene:
    return (SpoonsWriter if recipe.game == "spoons" else _Writer)(recipe).scene()


def run_on(race: Race) -> float:
    """How long after its last onset a race goes on, so that a referee can confirm it."""
    if race.hidden is not None:
        return 3.0
    return 1.6 if len(race.seats) == 3 else 1.1


class _Writer:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.rng = Random(f"script {recipe.pool} {recipe.seed}")
        seeds = [recipe.seed * 100 + seat for seat in range(recipe.players)]
        self.parts = [Part(random_look(recipe.pool, seed), seed, shy=recipe.shy) for seed in seeds]

    def scene(self) -> Scene:
        recipe = self.recipe
        scene = Scene(recipe, self.parts)
        if recipe.alike:
            self._make_alike()
        if recipe.kind in ("match", "moves"):
            self._match(scene)
        elif recipe.kind in ("quiet", "held"):
            self._quiet(scene)
        else:
            self._clip(scene)
        scene.seconds = round(round(scene.seconds * recipe.fps + 0.5) / recipe.fps, 3)
        if not recipe.showpiece:
            chance = 0.6 if recipe.kind == "quiet" else 0.15
            if self.rng.random() < chance:
                scene.passer_by = random_look(recipe.pool, recipe.seed * 100 + 98)
            if self.rng.random() < chance:
                scene.wall_portrait = random_look(recipe.pool, recipe.seed * 100 + 99)
        return scene

    def _make_alike(self) -> None:
        first, second = self.rng.sample(self.parts, 2)
        second.look = sibling_of(first.look, second.look)
        for part in self.parts:
            part.look = replace(part.look, shirt=first.look.shirt, stripes=first.look.stripes)

    def _act(self, seat: int, kind: str, at: float, until: float) -> Action:
        rng = self.rng
        reach = {"nose": rng.uniform(0.3, 0.9), "tongue": rng.uniform(0.12, 0.4)}.get(kind, 0.5)
        brisk = rng.choice((0, rng.uniform(0.3, 1))) if kind in SIGNAL.values() else 0
        action = Action(kind, at, until, reach, brisk, rng.randrange(10**9))
        self.parts[seat - 1].actions.append(action)
        return action

    def _race(self, seats: tuple[int, ...], first: int, at: float, gap: float) -> Race:
        rng, kind = self.rng, self.recipe.kind
        *middle, last = rng.sample([seat for seat in seats if seat != first], len(seats) - 1)
        spread = rng.uniform(0.6, 1.2)
        onsets = {first: at} | {seat: at + rng.uniform(0.4, spread) for seat in middle}
        onsets = {seat: round(onset, 3) for seat, onset in onsets.items()}
        if kind == "heat" and len(middle) > 1:  # Keep any third player well clear of the heat.
            onsets[middle[0]] = round(at + spread + 0.25, 3)
        if kind != "never":
            onsets[last] = round(max(onsets.values()) + gap, 3)
        return Race(seats, onsets, rng.choice((last, *middle)) if kind == "hidden" else None)

    def _round(self, seats: tuple[int, ...], start: float | None, gap: float) -> tuple[Race, float]:
        """A race and when it is over. With no `start`, play is already under way."""
        rng, game = self.rng, self.recipe.game
        holder, passes = play_cards(game, len(seats), 200 if start is None else 2, rng)
        beat, noticing = rng.uniform(1.1, 1.4), 0.75
        if start is None:
            start = LEAD_IN + rng.uniform(0, 0.1) - noticing - passes * beat
        race = self._race(seats, seats[holder], start + passes * beat + noticing, gap)
        over = max(race.onsets.values()) + run_on(race)
        for seat in seats:
            # In Pig the hand that passes is the one that signals. In Tongue they all pass on.
            more = 0 if game == "pig" and seat == seats[holder] else 2
            laid_down = over + rng.uniform(0.2, 0.5)
            cards = Cards(start + rng.uniform(-0.08, 0.08), beat, passes + more, laid_down)
            self.parts[seat - 1].cards.append(cards)
            if seat in race.onsets:
                self._act(seat, SIGNAL[game], race.onsets[seat], over + rng.uniform(0.1, 0.4))
        return race, over

    def _clip(self, scene: Scene) -> None:
        rng = self.rng
        seats = tuple(range(1, len(self.parts) + 1))
        race, scene.seconds = self._round(seats, None, self.recipe.gap)
        scene.races.append(race)
        first = min(race.onsets.values())
        for seat in seats:
            if seat == race.hidden:
                back = max(race.onsets.values()) + rng.choice((rng.uniform(0.5, 0.9), 9))
                hide = self._act(seat, rng.choice(("magazine", "duck")), first + 0.1, back)
                self._keep_reach_after(seat, hide.at)
            elif seat not in race.onsets:
                if rng.random() < 0.7:
                    self._act(seat, rng.choice(OPEN_DECOYS + FACE_DECOYS), first + 0.3, 9)
            elif rng.random() < 0.35 and not self.recipe.showpiece:
                self._decoy_before(seat, first)

    def _keep_reach_after(self, seat: int, hidden_from: float) -> None:
        """Nothing of a hidden player's signal may show before they are out of sight."""
        actions = self.parts[seat - 1].actions
        actions[0] = replace(actions[0], reach=min(actions[0].reach, actions[0].at - hidden_from))

    def _decoy_before(self, seat: int, first_onset: float) -> None:
        free_until = self.parts[seat - 1].actions[0].start - RETURN_SECONDS
        kind = self.rng.choice(FACE_DECOYS + OPEN_DECOYS + COVERING_DECOYS)
        if kind in COVERING_DECOYS:
            free_until = min(free_until, first_onset - 0.2)
        if free_until > 0.7:
            self._act(seat, kind, self.rng.uniform(0.4, 0.6), free_until)

    def _quiet(self, scene: Scene) -> None:
        rng, recipe = self.rng, self.recipe
        scene.seconds = recipe.seconds
        beat, odd_one = rng.uniform(1.1, 1.4), rng.randint(1, len(self.parts))
        for seat, part in enumerate(self.parts, 1):
            passes = int(scene.seconds / beat) + 3
            part.cards.append(Cards(rng.uniform(-0.08, 0.08) - beat, beat, passes, 1e6))
            if seat == odd_one and recipe.kind == "held":
                self._act(seat, SIGNAL[recipe.game], LEAD_IN, LEAD_IN + 20)
                continue
            at = rng.uniform(1, 3)
            while at < scene.seconds:
                kind = rng.choice(FACE_DECOYS + 2 * OPEN_DECOYS + 2 * COVERING_DECOYS)
                until = at + rng.uniform(0.6, 1.8)
                if seat == odd_one and recipe.game == "pig" and rng.random() < 0.4:
                    kind, until = "brush nose", at + BRUSH_SECONDS
                at = self._act(seat, kind, at, until).end + rng.uniform(0.7, 2.2)

    def _match(self, scene: Scene) -> None:
        rng = self.rng
        everyone = seats = tuple(range(1, len(self.parts) + 1))
        intervals = Intervals(scene, rng) if self.recipe.kind == "moves" else None
        start = 0.0
        while len(seats) > 2:
            race, over = self._round(seats, start, round(rng.uniform(0.25, 0.55), 3))
            scene.races.append(race)
            loser, first = race.truth()["loser"], min(race.onsets.values())
            for seat in everyone:
                if seat not in seats:
                    kind = rng.choice(("drink", "hand on chin", "scratch cheek"))
                    self._act(seat, kind, first + rng.uniform(-2, 0), first + rng.uniform(0.5, 1.5))
                mood = "pout" if seat == loser else rng.choice(("laugh", "smile"))
                self._act(seat, mood, over + rng.uniform(0.9, 1.1), over + rng.uniform(1.6, 2.4))
            seats = tuple(seat for seat in seats if seat != loser)
            start, scene.seconds = over + PAUSE + DEAL_SECONDS, over + 1.5
            if intervals and len(seats) > 2:
                if len(scene.races) == ROUNDS_WITH_MOVES:
                    return
                start = intervals.write(over + 1.2, loser) + DEAL_SECONDS
        scene.winners = list(seats)
