"""The dealer's final hands: listed once for an upcard, then priced for many shoes together."""

from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardgames.coach.values import ACE, VALUES, Table
from cardgames.engine.blackjack.classic import STICK_POINTS
from cardgames.engine.blackjack.hand import add_points
from cardgames.engine.blackjack.house import HouseRules

Floats = NDArray[np.float64]
LOWEST = STICK_POINTS[0]
BUST, NATURAL = 22, 23
OUTCOMES = range(LOWEST, NATURAL + 1)
_BITS = 4  # A dealer's draws are a number, with this many bits for the count of each value.
_NO_CHANCE = -60.0  # Stands for log 0. Far lower, and exp would take its slow path.
_ROWS_IN_CACHE = 32
_SMALL_CARDS = [VALUES.index(value) for value in (2, 3, ACE)]


class Finals:
    """Each final hand is a set of drawn cards, with the number of orders that reach it.

    Its chance is a product of falling factorials, so its logarithm is a sum, and one matrix
    product gives it for every pair of a shoe and a final hand. The small cards and the rest
    are priced apart, since far fewer of each half are different.
    """

    def __init__(self, ways: Counter[tuple[int, int]], dealers: int) -> None:
        hands, position = np.unique([drawn for drawn, _ in ways], return_inverse=True)
        self._ways = np.zeros((len(hands), len(OUTCOMES)))
        self._ways[position, [outcome - LOWEST for _, outcome in ways]] = list(ways.values())
        self._ways /= dealers
        counts = hands[:, None] >> _BITS * np.arange(len(VALUES)) & (1 << _BITS) - 1
        # The last column is the number of cards, whose falling factorial divides the rest.
        counts = np.column_stack([counts, counts.sum(axis=1)])
        factors = [
            (column, k) for column, most in enumerate(counts.max(axis=0)) for k in range(most)
        ]
        self._column, self._taken = np.array(factors).T
        self._sign = np.where(self._column == len(VALUES), -1.0, 1.0)
        uses = counts[:, self._column] > self._taken
        self._small = np.isin(self._column, _SMALL_CARDS)
        self._halves = [_distinct(uses[:, half]) for half in (self._small, ~self._small)]

    def chances(self, shoes: Floats) -> Floats:
        """For each shoe, the chance of each of `OUTCOMES`. A shoe that runs out sums under 1."""
        left = np.column_stack([shoes, shoes.sum(axis=1)])[:, self._column] - self._taken
        logs = np.where(left > 0, np.log(np.maximum(left, 1e-300)) * self._sign, _NO_CHANCE)
        (small_uses, small_of), (other_uses, other_of) = self._halves
        chances = np.empty((len(shoes), len(OUTCOMES)))
        for start in range(0, len(shoes), _ROWS_IN_CACHE):
            rows = slice(start, start + _ROWS_IN_CACHE)
            each = np.exp(small_uses @ logs[rows, self._small].T).take(small_of, axis=0)
            each *= np.exp(other_uses @ logs[rows, ~self._small].T).take(other_of, axis=0)
            chances[rows] = each.T @ self._ways
        return chances


def _distinct(uses: NDArray[np.bool_]) -> tuple[Floats, NDArray[np.intp]]:
    """The different rows, and which of them each row is."""
    keys = uses @ (1 << np.arange(uses.shape[1], dtype=np.int64))
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return uses[first].astype(float), which


def finals(table: Table, upcard: int) -> Finals:
    return _finals(table.soft17 if table else None, upcard)


@cache
def _finals(soft17: str | None, upcard: int) -> Finals:
    if soft17:
        return Finals(_ways(upcard, HouseRules(soft17=soft17).dealer_draws, naturals=True), 1)
    ways: Counter[tuple[int, int]] = Counter()
    for stick in STICK_POINTS:
        ways += _ways(upcard, lambda total, _soft, stick=stick: total < stick, naturals=False)
    return Finals(ways, len(STICK_POINTS))


def _ways(upcard: int, draws: Callable[..., bool], naturals: bool) -> Counter[tuple[int, int]]:
    """How many orders of drawing end in each set of cards, with its outcome."""
    ended: Counter[tuple[int, int]] = Counter()
    drawing = Counter({(0, *add_points(0, False, upcard)): 1})
    while drawing:
        before, drawing = drawing, Counter()
        for (drawn, total, soft), orders in before.items():
            for position, value in enumerate(VALUES):
                more, (new_total, new_soft) = (
                    drawn + (1 << _BITS * position),
                    add_points(total, soft, value),
                )
                if draws(new_total, new_soft):
                    drawing[more, new_total, new_soft] += orders
                elif naturals and not drawn and new_total == 21:
                    ended[more, NATURAL] += orders
                else:
                    ended[more, min(new_total, BUST)] += orders
    return ended
