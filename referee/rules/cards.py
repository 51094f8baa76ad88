"""The cards: which ranks to use, the deal, and passing. Hands are indexed from 0 by seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from referee.base.wording import phrase
from referee.rules.games import MAX_PLAYERS, MIN_PLAYERS, Game, RuleError

RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_PLURALS = (
    *(phrase("aces"), phrase("twos"), phrase("threes"), phrase("fours"), phrase("fives")),
    *(phrase("sixes"), phrase("sevens"), phrase("eights"), phrase("nines"), phrase("tens")),
    *(phrase("jacks"), phrase("queens"), phrase("kings")),
)
SUITS = ("clubs", "diamonds", "hearts", "spades")
HAND_SIZE = 4


class Card(NamedTuple):
    rank: str
    suit: str


Hand = tuple[Card, ...]


def ranks_for(players: int) -> tuple[str, ...]:
    """One rank for each player, from aces up, so the highest is the next to leave."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise RuleError(f"The game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    return RANKS[:players]


def spoons_for(players: int) -> int:
    return players - 1


def plural(rank: str) -> str:
    return _PLURALS[RANKS.index(rank)]


def is_four_of_a_kind(hand: Hand) -> bool:
    return len(hand) == HAND_SIZE and len({card.rank for card in hand}) == 1


@dataclass(frozen=True)
class Deal:
    """Where every card is. Each move returns a new deal.

    Players face the camera, so a player's left is the next seat up, and the last passes to
    the first.
    """

    game: Game
    hands: tuple[Hand, ...]
    waiting: tuple[Hand, ...]  # passed to each player and not yet picked up, oldest first
    passing_on: bool = False  # house rule: those who have signalled go on passing, to hide it
    signalled: tuple[int, ...] = ()  # in order

    def __post_init__(self) -> None:
        if self.passing_on and not self.game.allows_passing_on:
            raise RuleError("In Pig nobody passes on after a signal: that hand is busy.")

    @classmethod
    def shuffled(cls, game: Game, players: int, rng: Random, passing_on: bool = False) -> "Deal":
        deck = [Card(rank, suit) for rank in ranks_for(players) for suit in SUITS]
        rng.shuffle(deck)
        hands = tuple(tuple(deck[player::players]) for player in range(players))
        return cls(game, hands, ((),) * players, passing_on)

    @property
    def with_four_of_a_kind(self) -> tuple[int, ...]:
        return tuple(player for player, hand in enumerate(self.hands) if is_four_of_a_kind(hand))

    @property
    def false_start(self) -> int | None:
        """Whoever signalled first, if they cannot show four of a kind."""
        if self.signalled and self.signalled[0] not in self.with_four_of_a_kind:
            return self.signalled[0]
        return None

    def signal(self, player: int) -> "Deal":
        if player in self.signalled:
            return self
        return replace(self, signalled=(*self.signalled, player))

    def put_down(self, player: int, card: Card) -> "Deal":
        """Pass a card from the hand to the player on the left."""
        self._check_may_pass(player)
        hand = self.hands[player]
        if card not in hand:
            raise RuleError(f"That player does not hold the {card.rank} of {card.suit}.")
        if len(hand) < HAND_SIZE:
            raise RuleError("Pick up a card before passing another.")
        if self._is_bluffing(player):
            raise RuleError("With four of a kind, pass on the card just picked up.")
        kept = tuple(held for held in hand if held != card)
        return replace(self, hands=_with(self.hands, player, kept))._send_left(player, card)

    def pick_up(self, player: int) -> "Deal":
        """Take the card from the right. Someone hiding four of a kind passes it straight on."""
        self._check_may_pass(player)
        if len(self.hands[player]) >= HAND_SIZE and not self._is_bluffing(player):
            raise RuleError("Nobody may hold more than four cards: pass before picking up.")
        if not self.waiting[player]:
            raise RuleError("There is no card to pick up yet.")
        card, *rest = self.waiting[player]
        deal = replace(self, waiting=_with(self.waiting, player, tuple(rest)))
        if self._is_bluffing(player):
            return deal._send_left(player, card)
        return replace(deal, hands=_with(self.hands, player, (*self.hands[player], card)))

    def pass_all(self, cards: Sequence[Card | None]) -> "Deal":
        """Everyone passes at once, then picks up. Someone hiding four of a kind gives None."""
        if len(cards) != len(self.hands):
            raise RuleError("Everyone passes at once: give one card for each player.")
        deal = self
        for player, card in enumerate(cards):
            if card is not None:
                deal = deal.put_down(player, card)
            elif not self._is_bluffing(player):
                raise RuleError("Everyone passes at once: give one card for each player.")
        while any(deal.waiting):
            deal = deal.pick_up(next(player for player, pile in enumerate(deal.waiting) if pile))
        return deal

    def _is_bluffing(self, player: int) -> bool:
        return player in self.signalled and is_four_of_a_kind(self.hands[player])

    def _check_may_pass(self, player: int) -> None:
        if player in self.signalled and not self.passing_on:
            raise RuleError("A player who has signalled stops passing.")

    def _send_left(self, player: int, card: Card) -> "Deal":
        left = (player + 1) % len(self.hands)
        return replace(self, waiting=_with(self.waiting, left, (*self.waiting[left], card)))


def least_useful(hand: Hand, rng: Random) -> Card:
    """The card that a sensible player passes: one of the rank they hold fewest of."""
    ranks = [card.rank for card in hand]
    fewest = min(map(ranks.count, ranks))
    return rng.choice([card for card in hand if ranks.count(card.rank) == fewest])


def _with(piles: tuple[Hand, ...], player: int, pile: Hand) -> tuple[Hand, ...]:
    return (*piles[:player], pile, *piles[player + 1 :])
