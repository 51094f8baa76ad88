"""Plays a deal by the card rules, to find who signals first."""

from random import Random

from referee.rules.cards import Deal, least_useful
from referee.rules.games import Game


def play_cards(game: str, players: int, most_passes: int, rng: Random) -> tuple[int, int]:
    """Who first holds four of a kind, from 0, and after how many passes (two at least)."""
    while True:
        deal, passes = Deal.shuffled(Game(game), players, rng), 0
        while not deal.with_four_of_a_kind and passes < most_passes:
            deal = deal.pass_all([least_useful(hand, rng) for hand in deal.hands])
            passes += 1
        if deal.with_four_of_a_kind and passes >= 2:
            return rng.choice(deal.with_four_of_a_kind), passes
