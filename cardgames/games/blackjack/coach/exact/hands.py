"""Every hand that is not bust, the dealer's final hands, and the trees that starting hands grow.

The 3,072 hands, and the empty one, are rows of arrays. The dealer's are listed once for an upcard,
then priced for many shoes together. The chance of drawing a set of cards in one order is a falling
factorial for each value, over one for the shoe's size. The small cards and the rest are priced
apart, since few halves of a hand or of a shoe differ.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rules.house import STICK_POINTS, HouseRules
from ..advice import ACE, VALUES, CasinoRules, Counts

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

LOW_VALUES = np.array([1 if value == ACE else value for value in VALUES])
BITS = 5
"""A set of cards is a number, its key, with this many bits to count each value, aces lowest."""
_SHIFTS = BITS * (LOW_VALUES - 1)
PLACES = 1 << _SHIFTS


def key_of(values: Iterable[int]) -> int:
    return sum(int(PLACES[value - VALUES[0]]) for value in values)


def cards_of(keys: Ints) -> Ints:
    """How many of each value each set holds."""
    cards: Ints = keys[:, None] >> _SHIFTS & (1 << BITS) - 1
    return cards


def _every_hand() -> Ints:
    keys, hard = np.zeros((2, 1), dtype=np.int64)
    for low in range(1, 11):
        copies = np.arange(21 // low + 1)[:, None]
        keys, hard = keys + (copies << BITS * (low - 1)), hard + copies * low
        keys, hard = keys[hard <= 21], hard[hard <= 21]
    return np.sort(keys)


KEYS = _every_hand()
"""In rising order."""
CARDS = cards_of(KEYS)
SIZE = CARDS.sum(axis=1)
HARD = CARDS @ LOW_VALUES
SOFT = (CARDS[:, -1] > 0) & (HARD <= 11)
TOTAL = HARD + 10 * SOFT
BUST_ROW = len(CARDS)
"""The row after the last, where every bust hand goes."""
AFTER = np.where(
    HARD[:, None] + LOW_VALUES <= 21, np.searchsorted(KEYS, KEYS + PLACES[:, None]).T, BUST_ROW
)
"""The row that a hand becomes with each value."""


def row_of(values: Iterable[int]) -> int:
    return int(KEYS.searchsorted(key_of(values)))


LOWEST = STICK_POINTS[0]
BUST, NATURAL = 22, 23
OUTCOMES = range(LOWEST, NATURAL + 1)
_SMALL = 2  # Aces and twos, which are the lowest bits of a key.
_IS_SMALL = LOW_VALUES <= _SMALL
_SMALL_BITS = BITS * _SMALL
_SMALL_MASK = (1 << _SMALL_BITS) - 1
_MOST_DRAWS = 16
_Endings = tuple[Ints, Ints, Floats]


class Removals:
    """Sets of cards to take out of a shoe, each in turn, laid out for `Finals.chances`.

    Sets with the same rest are neighbours, and so are rests that have equally many sets.
    Each such block is then one stack of matrix products.
    """

    def __init__(self, keys: Ints, sizes: Ints) -> None:
        """`sizes` counts the cards of each key."""
        keys, set_of = np.unique(keys, return_inverse=True)
        rests, rest_of, sets = np.unique(
            keys >> _SMALL_BITS, return_inverse=True, return_counts=True
        )
        rest_order, order = sets.argsort(kind="stable"), sets[rest_of].argsort(kind="stable")
        self.set_of = order.argsort()[set_of]
        self.rests = cards_of(rests[rest_order] << _SMALL_BITS)[:, ~_IS_SMALL]
        # Small halves are told apart by the whole set's size too, since that sizes the shoe.
        sized = np.empty_like(keys)
        sized[self.set_of] = sizes << _SMALL_BITS
        smalls, self.small_of = np.unique(sized | keys[order] & _SMALL_MASK, return_inverse=True)
        self.smalls = cards_of(smalls & _SMALL_MASK)[:, _IS_SMALL]
        self.sizes = smalls >> _SMALL_BITS
        self.blocks = list(runs(sets[rest_order]))


class Finals:
    """The number of orders that reach each final hand, by its rest, small half and outcome."""

    def __init__(self, keys: Ints, outcomes: Ints, orders: Floats) -> None:
        self._outcomes, outcome_of = np.unique(outcomes - LOWEST, return_inverse=True)
        rests, rest_of = np.unique(keys & ~_SMALL_MASK, return_inverse=True)
        rest_cards = cards_of(rests)[:, ~_IS_SMALL]
        rest_sizes = rest_cards.sum(axis=1)
        # A column is a small half, with the number of other cards that go with it.
        columns, column_of = np.unique(
            rest_sizes[rest_of] << _SMALL_BITS | keys & _SMALL_MASK, return_inverse=True
        )
        self._rests, self._smalls = rest_cards, cards_of(columns & _SMALL_MASK)[:, _IS_SMALL]
        self._sizes = self._smalls.sum(axis=1) + (columns >> _SMALL_BITS)
        ways = np.zeros((len(rests), len(columns), len(self._outcomes)))
        np.add.at(ways, (rest_of, column_of, outcome_of), orders)
        self._by_size = []  # A column goes only with rests of its size, so most of `ways` is 0.
        for size, run in runs(columns >> _SMALL_BITS):
            fit = np.flatnonzero(rest_sizes == size)
            self._by_size.append((fit, run, ways[fit, run].reshape(len(fit), -1)))

    def chances(self, shoe: Counts, removals: Removals) -> Floats:
        """With each removal, the chance of each of `OUTCOMES`. A shoe that runs out sums under 1.

        A shoe may hold part of a card.
        """
        counts, outcomes = np.array(shoe, dtype=float), len(self._outcomes)
        small, by_rest = self._by_small(counts, removals), self._by_rest(counts, removals)
        found, done = np.zeros((len(removals.small_of), len(OUTCOMES))), 0
        for sets, rests in removals.blocks:
            rows = slice(done, done := done + sets * (rests.stop - rests.start))
            block = small[removals.small_of[rows].reshape(-1, sets)] @ by_rest[rests]
            found[rows, self._outcomes] = block.reshape(-1, outcomes)
        return found.take(removals.set_of, axis=0)

    def _by_small(self, counts: Floats, removals: Removals) -> Floats:
        """The ways to pick each column's small half, over the ways to pick any hand of its size."""
        every = _falling(counts.sum())
        small = _picks(counts[_IS_SMALL], removals.smalls, self._smalls)
        small /= np.where(every > 0, every, np.inf)[:, self._sizes][removals.sizes]
        return small

    def _by_rest(self, counts: Floats, removals: Removals) -> Floats:
        """The ways to finish each column's small half in each outcome."""
        picks = _picks(counts[~_IS_SMALL], removals.rests, self._rests)
        outcomes = len(self._outcomes)
        ways = np.empty((len(picks), len(self._smalls) * outcomes))
        for rests, columns, orders in self._by_size:
            part = ways[:, columns.start * outcomes : columns.stop * outcomes]
            np.matmul(picks[:, rests], orders, out=part)
        return ways.reshape(len(picks), -1, outcomes)


def runs(rising: Ints) -> Iterator[tuple[int, slice]]:
    """Each different number, and where it stands."""
    edges = [0, *(np.flatnonzero(np.diff(rising)) + 1).tolist(), len(rising)]
    return ((int(rising[start]), slice(start, stop)) for start, stop in pairwise(edges))


def _picks(counts: Floats, removed: Ints, drawn: Ints) -> Floats:
    """With each row of `removed` gone, the ways to pick each row of `drawn` in one order."""
    picks = np.ones((len(removed), len(drawn)))
    for falling, gone, taken in zip(_falling(counts), removed.T, drawn.T, strict=True):
        picks *= falling.take(taken, axis=1).take(gone, axis=0)
    return picks


def _falling(cards: Floats) -> Floats:
    """At [..., gone, k], the ways to pick k of `cards` in order, once `gone` are out."""
    out = np.add.outer(np.arange(1 << BITS), np.arange(-1, _MOST_DRAWS))
    left: Floats = np.maximum(np.subtract.outer(cards, out), 0)
    left[..., 0] = 1
    return left.cumprod(axis=-1)


def finals(table: CasinoRules, upcard: int) -> Finals:
    return _finals(table.soft17 if table else None, upcard)


@cache
def _finals(soft17: str | None, upcard: int) -> Finals:
    if soft17:
        return Finals(*_endings(upcard, HouseRules(soft17=soft17).dealer_draws, naturals=True))
    each = [
        _endings(upcard, lambda total, _soft, stick=stick: total < stick, naturals=False)
        for stick in STICK_POINTS
    ]
    keys, outcomes, orders = _joined(each)
    return Finals(keys, outcomes, orders / len(STICK_POINTS))


def _endings(upcard: int, draws: Callable[..., bool], naturals: bool) -> _Endings:
    """For each hand and last card: the cards drawn, the outcome, and the orders that lead there."""
    rule = np.array([[draws(total, soft) for total in range(22)] for soft in (False, True)])
    drawing = np.append(rule[SOFT.astype(int), TOTAL], False)
    rows = np.array([row_of([upcard])])
    orders: Floats = np.ones(1)
    endings: list[_Endings] = []
    totals = np.append(TOTAL, BUST)
    while len(rows):
        after = AFTER[rows]
        ends, each = ~drawing[after], orders.repeat(len(VALUES)).reshape(after.shape)
        outcome = totals[after[ends]]
        if naturals and not endings:
            outcome[outcome == 21] = NATURAL
        drawn = KEYS[rows, None] + PLACES - key_of([upcard])
        endings.append((drawn[ends], outcome, each[ends]))
        reached = np.bincount(after[~ends], each[~ends])
        rows = np.flatnonzero(reached)
        orders = reached[rows].astype(float)
    return _joined(endings)


def _joined(parts: list[_Endings]) -> _Endings:
    keys, outcomes, orders = map(np.concatenate, zip(*parts, strict=True))
    return keys, outcomes, orders


class Start(NamedTuple):
    """`aside` are out of the shoe, but not in the hand. With `one_card`, it takes just one."""

    hand: tuple[int, ...] = ()
    aside: tuple[int, ...] = ()
    one_card: bool = False


class Tree:
    """A node is one hand from one start. `rows` has, for each start, the rows wanted.

    Nodes go by hard total. One more, after the last, stands for any hand that is bust or absent.
    """

    def __init__(self, starts: Sequence[Start], rows: Sequence[Ints]) -> None:
        row, start = np.concatenate(rows), np.arange(len(rows)).repeat([len(each) for each in rows])
        order = HARD[row].astype(np.int8).argsort(kind="stable")
        self.row, self.start = row, start = row[order], start[order]
        self.levels = [nodes for _, nodes in runs(HARD[row])]
        self.node = np.full((len(starts), BUST_ROW + 1), len(row))
        """By start and row."""
        self.node[start, row] = np.arange(len(row))
        self.firsts = [self.node_of(each.hand, n) for n, each in enumerate(starts)]
        after = AFTER.take(row, axis=0)
        self.busts = after == BUST_ROW
        self.after = self.node.take(after + start[:, None] * (BUST_ROW + 1))
        keys = KEYS[row] + np.array([key_of(each.aside) for each in starts])[start]
        self.gone = cards_of(keys).astype(np.int8)
        self.size = SIZE[row] + np.array([len(each.aside) for each in starts])[start]
        """How many cards are gone."""
        self.removals = Removals(keys, self.size)

    def node_of(self, hand: Sequence[int], start: int = 0) -> int:
        return int(self.node[start, row_of(hand)])


def tree_from(shoe: Counts, *starts: Start) -> Tree:
    """Every hand that the shoe has the cards for. Shoes with plenty of each card share a tree."""
    plenty = 21 // LOW_VALUES + max(len(start.aside) for start in starts)
    return _tree(tuple(np.minimum(shoe, plenty).astype(int).tolist()), starts)


@lru_cache(maxsize=4)
def _tree(shoe: Counts, starts: tuple[Start, ...]) -> Tree:
    return Tree(starts, [dealable(shoe, start, _grown_from(start)) for start in starts])


def _grown_from(start: Start) -> Ints:
    most_cards = len(start.hand) + 1 if start.one_card else 21
    wanted = most_cards >= SIZE
    for value in set(start.hand):
        wanted &= CARDS[:, value - VALUES[0]] >= start.hand.count(value)
    return np.flatnonzero(wanted)


def dealable(shoe: Counts, start: Start, rows: Ints) -> Ints:
    """Those of `rows` that the shoe has the cards for."""
    left = np.array([n - start.aside.count(value) for n, value in zip(shoe, VALUES, strict=True)])
    kept: Ints = rows[(CARDS.take(rows, axis=0) <= left).all(axis=1)]
    return kept
