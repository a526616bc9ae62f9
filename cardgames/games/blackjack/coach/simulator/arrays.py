"""The rules, many shoes and a strategy as arrays, so that a step of play is a look-up.

The shoes lie end to end in one array. A place is an index into it: the next card to deal.
"""

from collections.abc import Callable
from enum import IntEnum
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from cardgames.engine.cards import NEW_DECK

from ...rules.events import Move
from ...rules.house import HouseRules
from ...rules.round import add_points
from ...rules.systems import System
from ..advice import ACE, VALUES, total_of
from ..strategy import Chart, Indices, Strategy
from .results import TENTHS

Array = NDArray[Any]

# A hand is one small number: its total, plus SOFT if it is soft; or one of these.
BUST, NATURAL, SURRENDERED, INSURED = 22, 23, 24, 25
SOFT = 32
PAIR = 64
"""Plus its value: a pair that may be split."""
HANDS, CARDS = PAIR + ACE + 1, ACE + 1

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_TOTALS = [*range(2, 22), *range(SOFT + 11, SOFT + 22)]
_SPAN = 512  # More than a shoe's cards, and than twice its highest running count.


class Stage(IntEnum):
    FIRST_TWO = 0
    AFTER_SPLIT = 1
    SPLIT_ACE = 2
    LATER = 3


def _table(rows: int, columns: int, cell: Callable[[int, int], int], kind: DTypeLike) -> Array:
    """Flat, since one index is quicker than two."""
    return np.array([cell(*at) for at in product(range(rows), range(columns))], kind)


def _after(hand: int, card: int) -> int:
    total, soft = add_points(hand % SOFT, hand >= SOFT, card)
    return BUST if total > 21 else total + SOFT * soft


def _dealt(first: int, second: int) -> int:
    hand = _after(_after(0, first), second)
    return NATURAL if hand % SOFT == 21 else hand


AFTER = _table(PAIR, CARDS, _after, np.int16)
"""By hand and card."""
DEALT = _table(CARDS, CARDS, _dealt, np.int16)
"""By the first two cards of a hand that is not from a split."""
IS_LIVE = np.isin(np.arange(PAIR), _TOTALS)
"""Whether the dealer must play to beat it."""


def held(first: Array, second: Array) -> Array:
    """The first two cards, as a hand or as a pair."""
    return np.where(first == second, PAIR + first, DEALT.take(first * CARDS + second))


def dealer_draws(rules: HouseRules) -> Array:
    return IS_LIVE & [rules.dealer_draws(hand % SOFT, hand >= SOFT) for hand in range(PAIR)]


def payouts(rules: HouseRules) -> Array:
    """By the player's hand and the dealer's."""

    def payout(hand: int, dealer: int) -> int:
        if hand == NATURAL:
            return 0 if dealer == NATURAL else rules.natural_wins(TENTHS)
        if hand == INSURED:
            return TENTHS if dealer == NATURAL else -TENTHS // 2
        if hand == SURRENDERED:
            return -TENTHS // 2
        if hand == BUST or dealer == NATURAL:
            return -TENTHS
        return TENTHS if dealer == BUST else TENTHS * int(np.sign(hand % SOFT - dealer % SOFT))

    return _table(PAIR, PAIR, payout, np.int16)


def as_seen(running: int, unseen: int) -> int:
    """What a counter knows, as one number to which each card that is shown simply adds."""
    return (running + _SPAN // 2) * _SPAN + unseen


class Counter:
    """A counting system, as look-ups."""

    def __init__(self, system: System, decks: int) -> None:
        tags = [system.tag(card) if card in VALUES else 0 for card in range(CARDS)]
        self.tells = np.array(tags, np.int16) * _SPAN - 1
        """By card, what it adds to what has been seen: its tag, and one fewer unseen."""
        running, unseen = np.ogrid[-_SPAN // 2 : _SPAN // 2, :_SPAN]
        decks_unseen = np.maximum(unseen, 1) if system.has_true_count else np.full_like(unseen, 52)
        self.count = ((running + system.start(decks)) * 52 // decks_unseen).astype(np.int16).ravel()
        """By what has been seen."""


Shuffle = Callable[[Array], Array]
"""Shuffles each row. Zeros stand for no card, and stay at the end."""

_DECK = np.array([card.points for card in NEW_DECK], np.int8)
# A round that runs past its shoe reads on, and is then played again.
_FILLER = 8
_OVERRUN = 256
_VALUE_BITS = 0xF
_ONE_OF = np.diag([0, 0, *[1] * (CARDS - 2)]).astype(np.uint8).view(np.uint32)
"""By card, a byte for each value. Four are added at once, since no value fills its byte."""


def shuffle_with(source: np.random.BitGenerator) -> Shuffle:
    """Each card gets 28 random bits above its value, and a row is then sorted.

    Only the raw bits are used, since NumPy keeps those the same from version to version.
    """

    def shuffle(rows: Array) -> Array:
        raw = source.random_raw((rows.size + 1) // 2).astype("<u8", copy=False)
        keys = raw.view("<u4")[: rows.size].reshape(rows.shape)
        keys &= ~np.uint32(_VALUE_BITS)
        keys |= rows.view(np.uint8)
        if not rows[:, -1].all():
            keys[rows == 0] = ~np.uint32(_VALUE_BITS)
        keys.sort()
        return keys.astype(np.int8) & _VALUE_BITS

    return shuffle


class Shoes:
    """`seen` has, for each place, what the `counter` knows there: see `as_seen`.

    Zeros at the end of a row of `order` stand for no card.
    """

    def __init__(self, order: Array, counter: Counter) -> None:
        number, size = order.shape
        self.width, self._counter = size + 1, counter
        self.tops = np.arange(number) * self.width
        self.cards = np.full(number * self.width + _OVERRUN, _FILLER, np.int8)
        self._rows(self.cards)[:, :size] = np.where(order, order, _FILLER)
        self.seen = np.zeros(len(self.cards), np.int32)
        seen = self._rows(self.seen)
        seen[:, 0], seen[:, 1:] = as_seen(0, size), counter.tells.take(order)
        seen.cumsum(axis=1, out=seen)
        self._left = np.zeros((len(self.cards), _ONE_OF.shape[1]), np.uint32)
        self._number = np.ones(len(self.cards), np.float32)
        self._count_left(order, 0)

    def _rows(self, flat: Array) -> Array:
        return flat[:-_OVERRUN].reshape(-1, self.width, *flat.shape[1:])

    def _count_left(self, cards: Array, first: int) -> None:
        """For `cards` that lie from the `first` column, and were shuffled by themselves."""
        columns = slice(first, first + cards.shape[1])
        left = self._rows(self._left)[:, columns]
        _ONE_OF.take(cards[:, ::-1], axis=0).cumsum(axis=1, out=left[:, ::-1])
        number = np.count_nonzero(cards, axis=1)[:, None] - np.arange(cards.shape[1])
        self._rows(self._number)[:, columns] = np.maximum(number, 1)

    def left_at(self, places: Array) -> tuple[Array, Array]:
        """The cards that the one at each place was drawn from: by value, and in all."""
        left = self._left.take(places, axis=0).view(np.uint8)
        return left.astype(np.float32), self._number.take(places)

    @classmethod
    def shuffled(cls, decks: int, number: int, shuffle: Shuffle, counter: Counter) -> "Shoes":
        return cls(shuffle(np.tile(_DECK, (number, decks))), counter)

    def refilled(self, places: Array, shuffle: Shuffle) -> tuple["Shoes", Array]:
        """The shoes of the rounds that start at `places`, each with its discards behind it.

        Return those places in the new shoes too.
        """
        size, (rows, discarded) = self.width - 1, np.divmod(places, self.width)
        order = self._rows(self.cards)[rows, :size]
        discards = shuffle(np.where(np.arange(size) < discarded[:, None], order, np.int8(0)))
        shoes = Shoes(np.hstack([order, discards]), self._counter)
        shoes._count_left(order, 0)
        shoes._count_left(discards, size)
        seen = shoes._rows(shoes.seen)
        seen -= size
        # Once a discard is dealt, all of them are among the unseen again.
        seen[:, self.width :] -= (self.seen[places] - as_seen(0, size))[:, None]
        return shoes, shoes.tops + discarded


class Moves:
    """Every move of a `Strategy`. Counts beyond its indices play as the nearest within them."""

    def __init__(
        self, rules: HouseRules, chart: Chart, counter: Counter, indices: Indices | None = None
    ) -> None:
        strategy = Strategy.of(chart, indices)
        self.counts = indices is not None
        starts = [indices.insurance, *(i.start for i in indices.plays.values())] if indices else []
        counts = range(min(starts) - 1, max(starts) + 1) if starts else range(1)
        pages = counter.count.clip(counts[0], counts[-1]) - counts[0]
        self.insures = np.array([strategy.insures(count) for count in counts]).take(pages)
        """By what has been seen."""
        self._page_starts = pages.astype(np.int32) * HANDS * CARDS
        moves = np.full((len(Stage), len(counts), HANDS, CARDS), STAND, np.int8)
        for stage, hand in product(Stage, (*_TOTALS, *(PAIR + value for value in VALUES))):
            pair = max(0, hand - PAIR)
            total, soft = total_of((pair, pair)) if pair else (hand % SOFT, hand >= SOFT)
            if (12 if soft else 4) <= total < 21:
                allows = _allowed(rules, stage, total, pair).__contains__
                for (page, count), upcard in product(enumerate(counts), VALUES):
                    move = strategy.move(total, soft, pair, upcard, allows, count)
                    moves[stage, page, hand, upcard] = _MOVES.index(move)
        self._moves = moves.reshape(len(Stage), -1)

    def move(self, stage: Stage, hand: Array, upcard: Array, seen: Array | None) -> Array:
        cell = hand * CARDS + upcard
        if seen is not None:
            cell = cell + self._page_starts.take(seen)
        return self._moves[stage].take(cell)


def _allowed(rules: HouseRules, stage: Stage, total: int, pair: int) -> set[Move]:
    first_two = stage is Stage.FIRST_TWO
    may_double = first_two or (stage is Stage.AFTER_SPLIT and rules.das)
    allowed = {
        Move.STAND: True,
        Move.HIT: stage is not Stage.SPLIT_ACE,
        Move.DOUBLE: may_double and rules.may_double_on(total),
        Move.SPLIT: bool(pair),
        Move.SURRENDER: first_two and rules.surrender,
    }
    return {move for move, is_allowed in allowed.items() if is_allowed}
