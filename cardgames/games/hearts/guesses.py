"""Deals of the unseen cards that fit what a seat has seen."""

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.cards import NEW_DECK, Card, Suit
from cardgames.games.hearts.memory import Sight, in_suit, plays, unseen
from cardgames.games.hearts.playouts import Bits, bits
from cardgames.games.hearts.rules import QUEEN, SEATS, Cards, height, points

Floats = NDArray[np.float64]
_UNLIKELY = 0.3
"""The weight left on a card that a seat would probably have played, had it held it."""


def guess_hands(seen: Sight, deals: int, dice: np.random.Generator) -> Bits:
    """By seat, then by deal. Each deal is as likely as the product of its cards' weights."""
    others, cards = [seat for seat in SEATS if seat != seen.seat], unseen(seen)
    weights = _weights(seen)
    # Until the exchange, every seat is dealt all 13, though some have set three aside.
    room = [len(seen.view.hand) if seen.view.is_passing else seen.view.held[s - 1] for s in others]
    chances = _chances([[weights[seat][card] for seat in others] for card in cards])
    hands = np.zeros((len(SEATS), deals), np.int64)
    hands[seen.seat - 1] = bits(seen.view.hand)
    first, second = np.full(deals, room[0]), np.full(deals, room[1])
    for card, (to_first, to_either) in zip(cards, chances, strict=True):
        roll = dice.random(deals)
        is_first, is_either = roll < to_first[first, second], roll < to_either[first, second]
        is_second = is_either & ~is_first
        for seat, gets in zip(others, (is_first, is_second, ~is_either), strict=True):
            hands[seat - 1] |= gets * np.int64(bits([card]))
        first, second = first - is_first, second - is_second
    return hands


def _chances(weights: list[list[float]]) -> list[tuple[Floats, Floats]]:
    """For each card, the chance that it goes to the first seat, and to the first or second.

    Both are tables by the room left in those two hands. They come from counting the ways to
    deal the later cards, so no deal reaches a dead end and none has to be thrown away.
    """
    ways, chances = np.zeros((14, 14)), []
    ways[0, 0] = 1
    for first, second, third in reversed(weights):
        to_first, to_second = np.zeros((2, *ways.shape))
        to_first[1:], to_second[:, 1:] = first * ways[:-1], second * ways[:, :-1]
        ways = to_first + to_second + third * ways
        total = np.where(ways > 0, ways, 1)
        chances.append((to_first / total, (to_first + to_second) / total))
    return chances[::-1]


def _weights(seen: Sight) -> dict[int, dict[Card, float]]:
    """How likely each seat is to hold each card: 0 if it cannot, and 1 if nothing says."""
    weights = {seat: dict.fromkeys(NEW_DECK, 1.0) for seat in SEATS}
    for seat in set(SEATS) - {seen.view.passing.receiver(seen.seat)}:
        weights[seat] |= dict.fromkeys(seen.view.passed, 0.0)
    is_broken = False
    for number, (seat, card, trick) in enumerate(plays(seen)):
        is_first = number < len(SEATS)
        weights[seat] |= dict.fromkeys(_ruled_out(card, trick, is_first, is_broken), 0.0)
        for other in () if is_first else _passed_over(card, trick):
            weights[seat][other] *= _UNLIKELY
        is_broken |= points([card]) > 0
    return weights


def _ruled_out(card: Card, trick: Cards, is_first: bool, is_broken: bool) -> Cards:
    """The cards that would have made this play illegal."""
    if is_first and points([card]):
        return tuple(other for other in NEW_DECK if not points([other]))
    if not trick and card.suit is Suit.HEARTS and not is_broken:
        return tuple(other for other in NEW_DECK if other.suit is not Suit.HEARTS)
    return in_suit(NEW_DECK, trick[0].suit) if trick and card.suit is not trick[0].suit else ()


def _passed_over(card: Card, trick: Cards) -> Cards:
    """The cards that most players would sooner have got rid of."""
    if not trick or card is QUEEN:
        return ()
    suit = in_suit(NEW_DECK, card.suit)
    if card.suit is not trick[0].suit:
        return (QUEEN, QUEEN, *(other for other in suit if height(other) > height(card)))
    to_beat = max(map(height, in_suit(trick, card.suit)))
    return tuple(other for other in suit if height(card) < height(other) < to_beat)
