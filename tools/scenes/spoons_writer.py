"""Writes a scene of Spoons: a quiet first take, then a scramble for the rest."""

from dataclasses import replace
from random import Random

from tools.scenes.card_play import play_cards
from tools.scenes.people import random_look
from tools.scenes.script import DEAL_SECONDS, KEPT, Action, Cards, Grab, Part, Race, Recipe, Scene
from tools.scenes.stage import MOST_ROUND_ONE_PILE

LEAD_IN = 2.4  # ordinary play before the first take of a clip: time for a whole feint
RUN_ON = 2.2  # after the last take
TIDYING = 1.9  # between the rounds of a match, to put the spoons back
_SIDE_SHOWS = ("laugh", "talk", "scratch cheek", "hand on chin", "drink", "yawn")


class SpoonsWriter:
    """Spoons are numbered from 0, left to right as they lie in the middle."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.rng = Random(f"script {recipe.pool} {recipe.seed}")
        seeds = [recipe.seed * 100 + seat for seat in range(recipe.players)]
        self.parts = [Part(random_look(recipe.pool, seed), seed) for seed in seeds]

    def scene(self) -> Scene:
        recipe = self.recipe
        scene = Scene(recipe, self.parts)
        {"match": self._match, "quiet": self._quiet}.get(recipe.kind, self._clip)(scene)
        scene.seconds = round(round(scene.seconds * recipe.fps + 0.5) / recipe.fps, 3)
        if not recipe.showpiece and self.rng.random() < 0.15:
            scene.passer_by = random_look(recipe.pool, recipe.seed * 100 + 98)
        return scene

    def _grab(self, seat: int, kind: str, at: float, spoon: int, slow: bool = False) -> Grab:
        rng = self.rng
        reach = rng.uniform(0.6, 0.9) if slow else rng.uniform(0.32, 0.55)
        carry = rng.uniform(0.65, 0.95) if slow else rng.uniform(0.42, 0.7)
        if self.recipe.showpiece and not slow:
            carry = rng.uniform(0.42, 0.5)
        dwell = rng.uniform(0.06, 0.22)
        seed = rng.randrange(10**9)
        grab = Grab(kind, at, at + carry, reach + dwell, 0, seed, spoon, dwell, carry)
        self.parts[seat - 1].actions.append(grab)
        return grab

    def _alter(self, seat: int, grab: Grab, altered: Grab) -> None:
        actions = self.parts[seat - 1].actions
        actions[actions.index(grab)] = altered

    def _round(self, scene: Scene, seats: tuple[int, ...], start: float | None) -> float:
        """Adds a race, and gives the time of its last take. With no `start`, play is under way."""
        rng, recipe = self.rng, self.recipe
        holder, passes = play_cards("spoons", len(seats), 200 if start is None else 2, rng)
        beat, noticing = rng.uniform(1.1, 1.4), 1.0
        if start is None:
            start = LEAD_IN + rng.uniform(0, 0.1) - noticing - passes * beat
        first, at = seats[holder], start + passes * beat + noticing
        *others, loser = rng.sample([seat for seat in seats if seat != first], len(seats) - 1)
        spread = rng.uniform(1.1, 1.9)
        onsets = {first: at} | {seat: at + rng.uniform(0.8, spread) for seat in others}
        if recipe.showpiece:  # slow enough for a viewer to follow
            onsets |= {
                seat: at + 0.85 + 0.3 * n + rng.uniform(0, 0.1) for n, seat in enumerate(others)
            }
        onsets = {seat: round(onset, 3) for seat, onset in sorted(onsets.items())}
        spoons = self._choose_spoons(scene, seats, onsets)
        takes = {s: self._grab(s, "take", onsets[s], spoons[s], s == first) for s in onsets}
        last = max(onsets, key=onsets.__getitem__)
        late_by = None
        if recipe.kind == "tug":
            self._tug(loser, last, takes[last])
            onsets[loser] = onsets[last]
        elif recipe.kind != "never":
            late_by = round(rng.uniform(0.25, 0.5), 3) if recipe.showpiece else recipe.gap
            nearest = min(takes, key=lambda seat: (abs(seat - loser), -onsets[seat]))
            wanted = takes[last if len(seats) <= MOST_ROUND_ONE_PILE else nearest].spoon
            self._too_late(loser, replace(takes[last], spoon=wanted), late_by)
        if recipe.kind in ("race", "never"):
            self._mishaps(scene, takes, loser, first)
        scene.races.append(Race(seats, onsets, late_by=late_by))
        for seat in seats:
            laid_down = onsets[last] + RUN_ON * (0.4 if recipe.showpiece else rng.uniform(0.3, 1.3))
            cards = Cards(start + rng.uniform(-0.08, 0.08), beat, passes + 3, laid_down)
            self.parts[seat - 1].cards.append(cards)
        return onsets[last]

    def _choose_spoons(
        self, scene: Scene, seats: tuple[int, ...], onsets: dict[int, float]
    ) -> dict[int, int]:
        """Each takes a near one of those left, and then two who go together may swap."""
        rng, free, spoons = self.rng, list(range(len(seats) - 1)), {}
        order = sorted(onsets, key=onsets.__getitem__)
        for seat in order:
            nearest = seats.index(seat) - 0.5 + rng.gauss(0, 0.6)
            spoons[seat] = min(free, key=lambda spoon: abs(spoon - nearest))
            free.remove(spoons[seat])
        if len(seats) > MOST_ROUND_ONE_PILE:  # nobody can reach the far end of the row
            spoons = {seat: place for place, seat in enumerate(sorted(onsets))}
        together = [
            (a, b)
            for a in onsets
            for b in onsets
            if a < b <= a + 3 and abs(onsets[a] - onsets[b]) < 0.25
        ]
        if together and rng.random() < 0.6:
            a, b = rng.choice(together)
            spoons[b], spoons[a] = sorted((spoons[a], spoons[b]))
        if any(spoons[a] > spoons[b] for a, b in together):
            scene.mishaps.add("crossed arms")
        return spoons

    def _too_late(self, loser: int, last: Grab, late_by: float) -> None:
        """The loser's hand lands where the last spoon was, and comes away empty."""
        miss = self._grab(loser, "miss", 0, last.spoon)
        at = last.at - last.dwell + late_by + miss.dwell
        self._alter(loser, miss, replace(miss, at=at, until=at + miss.carry))

    def _tug(self, rival: int, taker: int, take: Grab) -> None:
        """Both lift the last spoon, and neither lets go."""
        self._alter(taker, take, replace(take, kind="tug", until=take.at + 9))
        self.parts[rival - 1].actions.append(replace(take, kind="tug too", until=take.at + 9))

    def _mishaps(self, scene: Scene, takes: dict[int, Grab], loser: int, first: int) -> None:
        rng = self.rng
        seats = [seat for seat in (*takes, loser) if seat != first]
        if rng.random() < 0.5:
            self._grab(rng.choice(seats), "feint", rng.uniform(1.2, 1.6), rng.randrange(len(takes)))
        elif rng.random() < 0.6:
            show = Action(rng.choice(_SIDE_SHOWS), 0.9, 1.4, seed=rng.randrange(10**9))
            self.parts[rng.choice(seats) - 1].actions.append(show)
        if rng.random() < 0.35:
            taker = rng.choice(seats[:-1])
            clumsy = loser if self.recipe.kind == "race" and rng.random() < 0.4 else taker
            at = takes[taker].at - takes[taker].dwell - rng.uniform(0.35, 0.5)
            self._grab(clumsy, "knock", at, takes[taker].spoon)
        if self.recipe.keepers:
            for seat in rng.sample(sorted(takes), min(self.recipe.keepers, len(takes))):
                take = takes[seat]
                self._alter(seat, take, replace(take, waves_for=KEPT + 1, until=take.until + KEPT))
            scene.mishaps.add("spoon kept")
        elif rng.random() < 0.2:
            proud = rng.choice(seats[:-1])
            take = takes[proud]
            self._alter(proud, take, replace(take, waves_for=0.9, until=take.until + 0.9))
            scene.mishaps.add("spoon held up")

    def _clip(self, scene: Scene) -> None:
        scene.seconds = self._round(scene, tuple(range(1, len(self.parts) + 1)), None) + RUN_ON
        scene.seconds += 1.0 * bool(self.recipe.keepers)

    def _quiet(self, scene: Scene) -> None:
        """Feints, knocks and fidgeting, with no spoon taken."""
        rng, scene.seconds = self.rng, self.recipe.seconds
        beat = rng.uniform(1.1, 1.4)
        for seat, part in enumerate(self.parts, 1):
            passes = int(scene.seconds / beat) + 3
            part.cards.append(Cards(rng.uniform(-0.08, 0.08) - beat, beat, passes, 1e6))
            at = rng.uniform(2, 5)
            while at < scene.seconds:
                kind = rng.choice(("feint", "feint", "feint", "knock", *_SIDE_SHOWS[2:5]))
                if kind in _SIDE_SHOWS:
                    part.actions.append(Action(kind, at, at + 1, seed=rng.randrange(10**9)))
                else:
                    self._grab(seat, kind, at, rng.randrange(len(self.parts) - 1))
                at += rng.uniform(3, 6)

    def _match(self, scene: Scene) -> None:
        rng = self.rng
        everyone = seats = tuple(range(1, len(self.parts) + 1))
        start = 0.0
        while len(seats) > 2:
            over = self._round(scene, seats, start) + 1.2
            race = scene.races[-1]
            loser, first = race.truth()["loser"], min(race.onsets.values())
            if len(seats) == len(everyone):
                self._grab(loser, "feint", first - 1.5, 1)
            for seat in everyone:
                if seat not in seats:
                    idle = Action("hand on chin", first - 1, first + 1.5, seed=seat)
                    self.parts[seat - 1].actions.append(idle)
                mood = "pout" if seat == loser else rng.choice(("laugh", "smile"))
                face = Action(mood, over, over + rng.uniform(0.8, 1.4), seed=rng.randrange(10**9))
                self.parts[seat - 1].actions.append(face)
            seats = tuple(seat for seat in seats if seat != loser)
            if len(seats) > 2:
                self._put_back(seats, over)
            start, scene.seconds = over + TIDYING + DEAL_SECONDS / 2, over + 1.0
        scene.winners = list(seats)

    def _put_back(self, seats: tuple[int, ...], over: float) -> None:
        for seat in seats:
            take = [a for a in self.parts[seat - 1].actions if a.kind == "take"][-1]
            assert isinstance(take, Grab)
            kind = "put away" if take.spoon == len(seats) - 1 else "put back"
            self._grab(seat, kind, over + self.rng.uniform(0.8, 1.2), take.spoon, slow=True)
