"""Every hand that is not bust, as rows of arrays: 3,072 of them, and the empty one."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..advice import ACE, VALUES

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
BUST = len(CARDS)
"""The row after the last, where every bust hand goes."""
AFTER = np.where(
    HARD[:, None] + LOW_VALUES <= 21, np.searchsorted(KEYS, KEYS + PLACES[:, None]).T, BUST
)
"""The row that a hand becomes with each value."""


def row_of(values: Iterable[int]) -> int:
    return int(KEYS.searchsorted(key_of(values)))
