"""How the seats of a play-out choose: each likely card gets a score from tables of weights.

Everything is an array whose last axis is the play-outs. A set of cards is 16 bits to a suit, with
the 2 lowest, and a card is the number of its bit. `scripts/tune_hearts.py` makes the weights.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.cards import NEW_DECK, SUITS, Card

from . import rules

Numbers = NDArray[Any]
Floats = NDArray[np.floating]

NUMBER = {card: 16 * SUITS.index(card.suit) + rules.height(card) - 2 for card in NEW_DECK}
DIAMONDS, SPADES, HEARTS = (NUMBER[Card.parse(f"2{suit}")] >> 4 for suit in "DSH")
QUEEN, JACK = NUMBER[rules.QUEEN], NUMBER[rules.JACK]
WHOLE_SUIT = (1 << 13) - 1
COUNT = np.array([cards.bit_count() for cards in range(WHOLE_SUIT + 1)], np.int16)
_TOP = np.array([max(cards.bit_length() - 1, 0) for cards in range(WHOLE_SUIT + 1)], np.int16)
_SUITS = np.arange(4, dtype=np.int16)[:, None]

LEAD, FOLLOW, LAST, DISCARD, PASS = range(5)
WEIGHTS = Path(__file__).with_name("weights.npy")
TABLES, TABLE_SIZE, UNIT = 8, 4096, 12
"""A weight is stored as a small whole number: `UNIT` of them make a card e times as likely."""
_SHARPNESS, _STRAYING = 0.8, 0.5


def bit(card: Numbers) -> Numbers:
    return 1 << card.astype(np.int64)


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


def _kind(card: int, queen: int, is_jack_live: int) -> int:
    """Cards of one kind share their weights. The `queen` is gone (0), held (1) or still out (2)."""
    if card >> 4 == SPADES and queen:
        return 2 if card == QUEEN else 1 + 2 * queen + (card > QUEEN)
    if card >> 4 == DIAMONDS and is_jack_live:
        return 7 if card == JACK else 8 + (card > JACK)
    return int(card >> 4 == HEARTS)


_KINDS = np.array([_kind(c, q, j) for j in (0, 1) for q in range(3) for c in range(64)], np.int16)


class Turn(NamedTuple):
    """What the seat to move knows: never another's hand, but only all that is still `out`.

    `prizes` are the Queen, and the Jack if it counts, until they are played. `best` is the card
    that is taking the trick, and `voids` has a bit for each suit that a later seat lacks. The
    `stake` is nothing (0), hearts (1), the Queen (2), the Jack (3), or a first trick (4).
    """

    mode: int
    left: int
    hand: Numbers
    legal: Numbers
    out: Numbers
    prizes: Numbers
    is_shooting: Numbers
    best: Numbers
    voids: Numbers
    stake: Numbers
    moon: Numbers


def lowest(cards: Numbers) -> Numbers:
    return cards & -cards


def _of_suit(cards: Numbers, suit: Numbers | int) -> Numbers:
    return (cards >> 16 * suit).astype(np.int16)


def _likely_cards(turn: Turn) -> tuple[Numbers, Numbers]:
    """Their suits, and sets whose top cards they are. A set may be empty."""
    if turn.mode in (FOLLOW, LAST):
        suit = turn.best >> 4
        legal, prize = _of_suit(turn.legal, suit), _of_suit(turn.prizes, suit)
        plain, under = legal & ~prize, (1 << (turn.best & 15)) - 1
        sets = [lowest(plain), plain & under, plain, plain & prize - 1 & -np.sign(prize)]
        return suit[None], np.stack([*sets, legal & prize])
    legal, prize = _of_suit(turn.legal, _SUITS), _of_suit(turn.prizes, _SUITS)
    plain = legal & ~prize
    suits = np.concatenate([_SUITS, _SUITS, _SUITS[[DIAMONDS, SPADES]]])
    return suits, np.concatenate([lowest(plain), plain, (legal & prize)[[DIAMONDS, SPADES]]])


def _place(*features: tuple[Numbers | int, int]) -> Numbers:
    """In a table. Each feature comes with its number of values, and stops at the last."""
    place = np.zeros(1, np.int16)
    for values, size in features:
        place = place * size + np.minimum(values, np.int16(size - 1), dtype=np.int16)
    return place


def card_features(turn: Turn) -> tuple[Numbers, Numbers, list[Numbers]]:
    """The likely cards, whether the seat has each, and its place in each table."""
    suit, sets = _likely_cards(turn)
    rank, own, out = _TOP.take(sets), _of_suit(turn.hand, suit), _of_suit(turn.out, suit)
    card, length, rivals = 16 * suit + rank, COUNT.take(own), COUNT.take(out)
    below, guard = COUNT.take(out & (1 << rank) - 1), COUNT.take(out & lowest(own) - 1)
    above, is_void = rivals - below, turn.voids >> suit & 1
    queen = ((turn.hand >> QUEEN & 1) + 2 * (turn.out >> QUEEN & 1)).astype(np.int16)
    kind = _KINDS.take(card + 64 * (queen + 3 * (turn.prizes >> JACK & 1).astype(np.int16)))
    is_ahead = card > turn.best if turn.mode in (FOLLOW, LAST) else (below > 0) | (above == 0)
    takes = is_ahead * (np.int16(1) + (above == 0))  # No, perhaps, or surely.
    spades = _of_suit(turn.hand, SPADES)
    exposure = (spades >> (QUEEN & 15) > 0) * (queen > 0) * COUNT.take(spades)
    is_heart, mode = suit == HEARTS, _place((turn.mode, 5), (turn.is_shooting, 2))
    tables = [
        [(kind, 10), (below, 7), (above, 5)],
        [(kind, 10), (length, 6), (guard, 5)],
        [(queen, 3), (is_void, 2), (rivals, 11), (takes, 3)],
        [(turn.stake, 5), (is_void, 2), (kind, 10), (takes, 3)],
        [(turn.moon, 9), (turn.stake > 0, 2), (is_heart, 2), (takes, 3), (above, 3)],
        [(queen, 3), (turn.left // 3, 5), (length, 4), (guard > 0, 2), (takes, 3)],
        [(exposure, 6), (kind, 10), (length > 2, 2), (takes, 3)],
        [(turn.moon > 2, 2), (kind, 10), (rank, 13)],
    ]
    return card, sets != 0, [_place((mode, 10), *table) for table in tables]


def aim_features(hand: Numbers, out: Numbers, left: int, points: Numbers) -> list[Numbers]:
    """The places, at the far end of the tables, of the weights for trying for the moon."""
    own, out = _of_suit(hand, _SUITS), _of_suit(out, _SUITS)
    kind, top = (_SUITS == HEARTS) + 2 * (_SUITS == SPADES), _TOP.take(own)
    second, bottom = _TOP.take(own & (1 << top) - 1), _TOP.take(lowest(own))
    above = [COUNT.take(out >> rank) for rank in (top, second, bottom)]
    tables = [_place((kind, 3), (COUNT.take(own), 7), (each, 9)) for each in above]
    tables.append(_place((left, 14), (points >= 13, 2), (points % 13, 7))[None])
    return [TABLE_SIZE - 1 - places for places in tables]


class Policy:
    """It takes the best score. `seats` tell a policy that is learning whose choices these are."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights

    def weigh(self, places: Sequence[Numbers]) -> list[Floats]:
        return [table.take(each) for table, each in zip(self.weights, places, strict=False)]

    def scores(self, turn: Turn) -> tuple[Numbers, Floats, list[Numbers]]:
        cards, is_held, places = card_features(turn)
        return cards, sum(self.weigh(places), start=~is_held * np.float32(-1000)), places

    def card(self, turn: Turn, seats: Numbers) -> Numbers:
        cards, scores, _ = self.scores(turn)
        return (cards * (scores == scores.max(axis=0))).max(axis=0)

    def shoots(self, places: Sequence[Numbers], seats: Numbers) -> Numbers:
        return np.concatenate(self.weigh(places)).sum(axis=0) > 0

    def likelihood(self, card: int, turn: Turn) -> Floats:
        """Of this card, or one with no rival between them. Real seats stray from the scores."""
        cards, scores, _ = self.scores(turn)
        odds = np.exp(np.maximum(scores - scores.max(axis=0), -60) * _SHARPNESS)
        rivals = turn.out | turn.prizes | (turn.mode != LEAD) * bit(turn.best)
        between = 2 * bit(np.maximum(cards, card)) - bit(np.minimum(cards, card))
        is_alike = (cards == card) | (cards >> 4 == card >> 4) & (rivals & between == 0)
        return _STRAYING + (odds * is_alike).sum(axis=0) / odds.sum(axis=0)


TUNED = Policy(np.load(WEIGHTS) / np.float32(UNIT))
