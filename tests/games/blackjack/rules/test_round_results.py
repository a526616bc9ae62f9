"""What a round allows and costs, and what it is worth to each seat."""

import pytest

from cardgames.engine.cards import NEW_DECK
from cardgames.games.blackjack.rules.casino import CasinoRound, Stake
from cardgames.games.blackjack.rules.events import Move
from cardgames.games.blackjack.rules.house import MOST_SHOWDOWN_SEATS, HouseRules
from cardgames.games.blackjack.rules.round import ClassicRound, ShowdownRound
from tests.support.data import shoe


def casino(cards, bankroll=100_000, **rules):
    round_ = CasinoRound(shoe(cards), HouseRules(**rules), [Stake(1, 1000, bankroll)])
    round_.deal()
    return round_


@pytest.mark.parametrize(
    ("cards", "gain"), [("TC TD TH 9S", 1), ("TC TD 9H 9S", 0), ("TC TD 8H 9S", -1)]
)
def test_a_classic_round_is_worth_a_win_a_tie_or_a_loss(cards, gain):
    round_ = ClassicRound(shoe(cards), 17)
    round_.deal()
    round_.play(1, Move.STAND)
    assert round_.gain(1) == gain


@pytest.mark.parametrize(
    ("cards", "costs"),
    [
        ("8C TD 8H 9S", {"hit": 0, "stand": 0, "double": 1000, "split": 1000, "surrender": 0}),
        ("8C TD 7H 9S", {"hit": 0, "stand": 0, "double": 1000, "surrender": 0}),
        ("8C 5D 8H AS", {"insure": 500, "decline": 0}),
        ("AC TD KH 9S", {}),
    ],
)
def test_only_a_legal_move_is_allowed_or_costs_anything(cards, costs):
    round_ = casino(cards)
    assert {move: round_.cost(1, move) for move in Move if round_.allows(move)} == costs
    assert sum(round_.cost(1, move) for move in Move) == sum(costs.values())
    assert not any(round_.cost(2, move) for move in Move)


@pytest.mark.parametrize(("bankroll", "allowed"), [(1499, False), (1500, True)])
def test_insurance_needs_half_the_bet_in_hand(bankroll, allowed):
    assert casino("8C 5D 8H AS", bankroll).allows(Move.INSURE) is allowed


@pytest.mark.parametrize(("upcard", "peeks"), [("9S", False), ("TS", True)])
def test_the_dealer_peeks_by_the_upcard_and_so_tells_nothing_of_the_hole_card(upcard, peeks):
    for hole in ("5D", "KD"):
        round_ = CasinoRound(shoe(f"8C {hole} 7H {upcard}"), HouseRules(), [Stake(1, 1000, 9000)])
        assert ("peeked" in [event.kind for event, _ in round_.deal()]) is peeks


def test_no_seat_is_to_move_until_it_has_a_choice():
    round_ = CasinoRound(shoe("8C TD 8H 9S 2C 3C"), HouseRules(), [Stake(1, 1000, 9000)])
    round_.deal()
    steps = round_.play(1, Move.SPLIT)
    assert [view.seat_to_move for _, view in steps] == [None, 1]


def test_one_deck_suffices_for_a_full_showdown_table_that_always_draws():
    most_points = (MOST_SHOWDOWN_SEATS + 1) * (20 + 10)
    assert most_points <= sum(min(card.rank.value, 10) for card in NEW_DECK)
    for seed in range(200):
        round_ = ShowdownRound(shoe(seed=seed), range(1, MOST_SHOWDOWN_SEATS + 1))
        steps = round_.deal()
        while seat := steps[-1][1].seat_to_move:
            steps = round_.play(seat, Move.HIT)
        assert all(hand.outcome for hand in round_.hands)
