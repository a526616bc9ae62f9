from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames.engine.cards import NEW_DECK, parse_cards
from cardgames.engine.errors import IllegalMove
from cardgames.games.blackjack.rules.events import Kind, Move, Outcome, Reason
from cardgames.games.blackjack.rules.round import STICK_POINTS, ClassicRound, Hand, pick_stick_point
from tests.support.data import shoe


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [
        ("AC 6D", 17, True),
        ("AC AD", 12, True),
        ("AC 6D KH", 17, False),
        ("5C AD AH 5S", 12, False),
        ("AC TD AH", 12, False),
        ("AC AD AH AS 7C", 21, True),
        ("KC QD AH AS", 22, False),
    ],
)
def test_an_ace_counts_11_until_that_would_bust(cards, total, soft):
    hand = Hand(1)
    for card in parse_cards(cards):
        hand.take(card)
    assert (hand.total, hand.soft) == (total, soft)


def test_a_hand_stands_by_itself_at_21_and_two_cards_are_just_21():
    round_ = ClassicRound(shoe("AC 7D KH 7S 7C"), 17)
    round_.deal()
    assert (round_.over, round_.hands[0].outcome) == (True, Outcome.TIE)


def test_the_computer_draws_nothing_against_a_bust():
    round_ = ClassicRound(shoe("KC 2D QH 3S 5C"), 17)
    round_.deal()
    stopped = [event for event, _ in round_.play(1, Move.HIT) if event.kind is Kind.STOPPED]
    assert (round_.dealer.total, stopped[0].reason) == (5, Reason.NO_LIVE_HAND)


def test_the_four_stick_points_are_as_likely():
    chance = Random(0)
    counts = Counter(pick_stick_point(chance) for _ in range(8000))
    assert sorted(counts) == [15, 16, 17, 18]
    assert all(1850 < count < 2150 for count in counts.values())


ATTEMPTS = st.lists(st.tuples(st.integers(1, 2), st.sampled_from(Move)), max_size=20)


@given(st.integers(0), st.sampled_from(STICK_POINTS), ATTEMPTS)
def test_an_illegal_move_changes_nothing_and_no_card_is_lost(seed, stick, attempts):
    round_ = ClassicRound(shoe(seed=seed), stick)
    round_.deal()
    for seat, move in attempts:
        before = round_.view()
        if seat == 1 and move in round_.legal_moves():
            round_.play(seat, move)
        else:
            with pytest.raises(IllegalMove):
                round_.play(seat, move)
            assert round_.view() == before
        held = [*round_.hands[0].cards, *round_.dealer.cards]
        assert Counter([*held, *round_.shoe.order[round_.shoe.dealt :]]) == Counter(NEW_DECK)


@given(st.integers(0), st.integers(0, 3))
def test_no_view_or_event_holds_a_hidden_card(seed, hits):
    round_ = ClassicRound(shoe(seed=seed), 17)
    steps = round_.deal()
    for move in [Move.HIT] * hits + [Move.STAND]:
        steps += [] if round_.over else round_.play(1, move)
    turned = [event.kind for event, _ in steps].index(Kind.REVEALED)
    hidden = [
        round_.dealer.cards[0],
        *round_.dealer.cards[2:],
        *round_.shoe.order[round_.shoe.dealt :],
    ]
    told = repr(steps[:turned])
    assert repr(round_.hands[0].cards[0]) in told
    assert not [card for card in hidden if repr(card) in told]
    assert all(view.dealer.total is None for _, view in steps[:turned] if view.dealer.cards)
