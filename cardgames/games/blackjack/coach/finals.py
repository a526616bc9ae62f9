"""The dealer's final hands: listed once for an upcard, then priced for many shoes together."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cardgames.games.blackjack.coach.values import ACE, VALUES, CasinoRules
from cardgames.games.blackjack.rules.hand import add_points
from cardgames.games.blackjack.rules.house import STICK_POINTS, HouseRules

Floats = NDArray[np.float64]
_Ints = NDArray[np.intp]
_Number = TypeVar("_Number", np.intp, np.float64)
LOWEST = STICK_POINTS[0]
BUST, NATURAL = 22, 23
OUTCOMES = range(LOWEST, NATURAL + 1)
_BITS = 4  # A dealer's draws are a number, with this many bits for the count of each value.
_ROWS_IN_CACHE = 32
_IS_SMALL = np.isin(VALUES, (2, 3, ACE))


class Finals:
    """Each final hand is a set of drawn cards, with the number of orders that reach it.

    The chance of one order is a falling factorial for each value, over one for the shoe's size.
    The small cards and the rest are priced apart, since few halves of a hand or a shoe differ.
    """

    def __init__(self, ways: Counter[tuple[int, int]], dealers: int) -> None:
        hands, position = np.unique([drawn for drawn, _ in ways], return_inverse=True)
        self._ways = np.zeros((len(hands), len(OUTCOMES)))
        self._ways[position, [outcome - LOWEST for _, outcome in ways]] = list(ways.values())
        self._ways /= dealers
        counts = hands[:, None] >> _BITS * np.arange(len(VALUES)) & (1 << _BITS) - 1
        self._sizes = counts.sum(axis=1)
        self._small, self._rest = _Half(counts, _IS_SMALL), _Half(counts, ~_IS_SMALL)

    def chances(self, shoes: Floats) -> Floats:
        """For each shoe, the chance of each of `OUTCOMES`. A shoe that runs out sums under 1.

        A shoe may hold part of a card, but the shoes must differ by whole cards.
        """
        small, rest = self._small.picks(shoes), self._rest.picks(shoes)
        sizes, size_of = _distinct(shoes.sum(axis=1, keepdims=True))
        chances = np.empty((len(shoes), len(OUTCOMES)))
        for size, all_picks in enumerate(_falling(sizes[:, 0]).T):
            ways = self._ways / np.where(all_picks > 0, all_picks, np.inf)[self._sizes, None]
            alike = np.flatnonzero(size_of == size)
            for start in range(0, len(alike), _ROWS_IN_CACHE):
                rows = alike[start : start + _ROWS_IN_CACHE]
                each = small(rows)
                each *= rest(rows)
                chances[rows] = each.T @ ways
        return chances


class _Half:
    """Some values' part of every final hand."""

    def __init__(self, counts: _Ints, values: NDArray[np.bool_]) -> None:
        self._values = values
        self._hands, self._hand_of = _distinct(counts[:, values])

    def picks(self, shoes: Floats) -> Callable[[_Ints], Floats]:
        """For any rows of `shoes`, the ways to pick this half of each hand from each."""
        different, shoe_of = _distinct(shoes[:, self._values])
        by_value = _falling(different.T)[self._hands, np.arange(different.shape[1])]
        picks: Floats = by_value.prod(axis=1)
        return lambda rows: picks.take(shoe_of[rows], axis=1).take(self._hand_of, axis=0)


def _falling(cards: Floats) -> Floats:
    """Row k has the ways to pick k of `cards`, in order."""
    left: Floats = np.maximum(np.add.outer(1.0 - np.arange(1 << _BITS), cards), 0)
    left[0] = 1
    return left.cumprod(axis=0)


def _distinct(rows: NDArray[_Number]) -> tuple[NDArray[_Number], _Ints]:
    """The different rows, and which of them each row is."""
    steps = np.rint(rows - rows.min(axis=0)).astype(np.intp)
    keys = np.ravel_multi_index(tuple(steps.T), steps.max(axis=0) + 1)
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], which


def finals(table: CasinoRules, upcard: int) -> Finals:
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
