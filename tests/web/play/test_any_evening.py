"""Random evenings on the real engine, log and server, beside a model that only counts losses."""

from random import Random

import pytest

from referee.match.log import read_roster
from referee.rules.house_rules import HouseRules
from referee.video.trouble import Trouble, TroubleKind
from tests.builders import NAMES, dead_heat

PLAYERS, LIVES, STEPS = range(1, 6), 2, 45


class Model:
    def __init__(self):
        self.rounds, self.away, self.history = [], set(), []  # a round is (dealt in, loser)

    def lives(self, who):
        return LIVES - sum(loser == who for _, loser in self.rounds)

    @property
    def is_over(self):
        return sum(self.lives(who) > 0 for who in PLAYERS) <= 2

    @property
    def playing(self):
        return [who for who in PLAYERS if self.lives(who) > 0 and who not in self.away]

    @property
    def may_play(self):
        return len(self.playing) >= 3 and not self.is_over

    def change(self, rounds=None, away=None):
        self.history.append((self.rounds, self.away))
        self.rounds = self.rounds if rounds is None else rounds
        self.away = self.away if away is None else away

    def obey(self, do, who):
        """Whether the order is allowed."""
        *earlier, (dealt_in, _) = self.rounds or [((), None)]
        if do == "score_by_hand" and self.may_play and who in self.playing:
            self.change([*self.rounds, (self.playing, who)])
        elif do in ("overrule", "false_start") and who in dealt_in:
            self.change([*earlier, (dealt_in, who)])
        elif do == "void" and self.rounds:
            self.change([*earlier, (dealt_in, None)])
        elif do == "sit_out" and who in self.playing:
            self.change(away=self.away | {who})
        elif do == "come_back" and who in self.away and self.lives(who) > 0:
            self.change(away=self.away - {who})
        elif do == "rematch":
            self.change([])
        elif do == "undo" and self.history:
            self.rounds, self.away = self.history.pop()
        else:
            return False
        return True


class Evening:
    def __init__(self, night, seed):
        self.night, self.rng, self.model = night, Random(seed), Model()
        self.game = night(names=NAMES, rules=HouseRules(LIVES)).seat(5).start()
        self.given = []  # every order that was obeyed, with its turn

    def ruling(self):
        orders = ("score_by_hand", "overrule", "false_start", "void", "sit_out", "come_back")
        do = self.rng.choice((*orders, "come_back", "undo", "undo", "rematch"))
        who = self.rng.choice(PLAYERS)
        fields = {"loser": who, "player": who, "turn": self.game.state["turn"]}
        is_obeyed = self.game.refusal(do, **fields) is None
        assert is_obeyed == self.model.obey(do, who), (do, who)
        self.given += [(do, fields)] * is_obeyed

    def repeated_or_stale_order(self):
        if self.given:
            do, fields = self.rng.choice((self.given[-1], self.rng.choice(self.given)))
            assert self.game.refusal(do, **fields)

    def round(self):
        if self.model.may_play:
            order, is_heat = self._order(), self.rng.random() < 0.2
            self._deal()
            self.game.play(*order, **({"verdict": dead_heat} if is_heat else {}))
            self.model.change([*self.model.rounds, (sorted(order), None if is_heat else order[-1])])

    def race_that_must_not_count(self):
        if self.model.may_play:
            stop, go_on = self.rng.choice((("pause", "resume"), ("hold", "hold")))
            self.game.order(stop, tab="a", on=True)
            self.game.play(*self._order())
            self.game.room.next_verdict = None
            self.game.order(go_on, tab="a", on=False)

    def camera_fault(self):
        self.game.camera.show(Trouble(TroubleKind.UNPLUGGED, "It is unplugged.", self.game.now))
        self.ruling()
        self.game.wait(0.1)

    def other_camera(self):
        self.game.change_camera(1 - self.game.state["camera"])
        self._start()

    def restart(self):
        if not self.model.is_over:
            self.game.close()
            self.game = self.night().seat(5).carry_on()
            self._start()

    def _start(self):
        self.game.refusal("start")

    def _order(self):
        return self.rng.sample(self.model.playing, len(self.model.playing))

    def _deal(self):
        if self.game.state["phase"] == "set_up":
            self.game.order("start")
        self.game.order("move_on")


@pytest.mark.parametrize("seed", range(6))
def test_the_score_is_the_models_and_the_log_is_the_match(night, seed):
    evening = Evening(night, seed)
    steps = (
        *[evening.ruling] * 6,
        *[evening.round] * 4,
        *[evening.repeated_or_stale_order] * 2,
        *(evening.race_that_must_not_count, evening.camera_fault),
        *(evening.other_camera, evening.restart),
    )
    for _ in range(STEPS):
        evening.rng.choice(steps)()
        game, model = evening.game, evening.model
        assert [lives for _, lives in game.table] == list(map(model.lives, PLAYERS))
        assert (game.state["phase"] == "over") == model.is_over
        assert read_roster(game.scribe.path) == game.night._running().roster
