from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules.cards import SUITS, Card, Deal, least_useful, plural, ranks_for, spoons_for
from referee.rules.games import Game, RuleError

player_counts = st.integers(3, 13)
seeds = st.integers(0, 10_000)


def every_card(deal):
    return Counter(card for pile in (*deal.hands, *deal.waiting) for card in pile)


def aces_dealt_to_the_first(game=Game.TONGUE, passing_on=False):
    aces, twos, threes = ([Card(rank, suit) for suit in SUITS] for rank in ranks_for(3))
    hands = (tuple(aces), (*twos[:2], *threes[:2]), (*twos[2:], *threes[2:]))
    return Deal(game, hands, ((),) * 3, passing_on)


def test_five_players_use_aces_to_fives_and_four_spoons():
    assert [plural(rank) for rank in ranks_for(5)] == ["aces", "twos", "threes", "fours", "fives"]
    assert plural("six") == "sixes"
    assert spoons_for(5) == 4


@pytest.mark.parametrize("players", [0, 2, 14])
def test_one_deck_serves_three_to_thirteen(players):
    with pytest.raises(RuleError, match="3 to 13"):
        ranks_for(players)


@given(player_counts, seeds)
def test_a_deal_is_four_cards_each_from_one_rank_a_player(players, seed):
    deal = Deal.shuffled(Game.PIG, players, Random(seed))
    assert [len(hand) for hand in deal.hands] == [4] * players
    assert every_card(deal) == Counter(Card(r, s) for r in ranks_for(players) for s in SUITS)


@given(player_counts, seeds)
def test_everyone_passes_left_at_once_and_no_card_is_lost(players, seed):
    rng = Random(seed)
    deal = Deal.shuffled(Game.PIG, players, rng)
    for _ in range(5):
        passed = [least_useful(hand, rng) for hand in deal.hands]
        after = deal.pass_all(passed)
        for player, hand in enumerate(after.hands):
            assert set(hand) == set(deal.hands[player]) - {passed[player]} | {passed[player - 1]}
        assert every_card(after) == every_card(deal)
        deal = after


def test_picking_up_before_passing_is_illegal():
    deal = aces_dealt_to_the_first()
    deal = deal.put_down(1, deal.hands[1][0])
    with pytest.raises(RuleError, match="more than four"):
        deal.pick_up(2)
    assert len(deal.put_down(2, deal.hands[2][0]).pick_up(2).hands[2]) == 4


def test_other_illegal_passes():
    deal = aces_dealt_to_the_first()
    passed = deal.put_down(1, deal.hands[1][0])
    with pytest.raises(RuleError, match="does not hold"):
        deal.put_down(1, deal.hands[0][0])
    with pytest.raises(RuleError, match="before passing another"):
        passed.put_down(1, passed.hands[1][0])
    with pytest.raises(RuleError, match="no card to pick up"):
        passed.pick_up(1)
    with pytest.raises(RuleError, match="at once"):
        deal.pass_all([None, deal.hands[1][0], deal.hands[2][0]])


def test_signalling_first_without_four_of_a_kind_is_a_false_start():
    deal = aces_dealt_to_the_first()
    assert deal.with_four_of_a_kind == (0,)
    assert deal.signal(0).signal(1).false_start is None
    assert deal.signal(1).signal(0).false_start == 1


def test_a_signal_ends_that_players_passing_unless_the_house_allows_it():
    deal = aces_dealt_to_the_first().signal(1)
    with pytest.raises(RuleError, match="stops passing"):
        deal.put_down(1, deal.hands[1][0])
    with pytest.raises(RuleError, match="hand is busy"):
        aces_dealt_to_the_first(Game.PIG, passing_on=True)


@pytest.mark.parametrize("game", [Game.TONGUE, Game.SPOONS])
def test_whoever_hides_four_of_a_kind_passes_on_the_card_just_picked_up(game):
    deal = aces_dealt_to_the_first(game, passing_on=True).signal(0)
    with pytest.raises(RuleError, match="just picked up"):
        deal.put_down(0, deal.hands[0][0])
    after = deal.pass_all([None, deal.hands[1][0], deal.hands[2][0]])
    assert after.hands[0] == deal.hands[0]
    assert deal.hands[2][0] in after.hands[1]
    assert every_card(after) == every_card(deal)
