"""Every hand that is not bust, as rows of arrays: 3,072 of them, and the empty one."""

from collections.abc import Sequence

import numpy as np

from cardgames.games.blackjack.coach.values import ACE, VALUES

_LOW_VALUES = np.array([1 if value == ACE else value for value in VALUES])
_PLACES = 22 ** np.arange(len(VALUES), dtype=np.int64)


def _every_hand() -> np.ndarray:
    hands = np.zeros((1, len(VALUES)), dtype=np.int64)
    for low, one in zip(_LOW_VALUES, np.eye(len(VALUES), dtype=np.int64), strict=True):
        hands = np.concatenate([hands + copies * one for copies in range(21 // low + 1)])
        hands = hands[hands @ _LOW_VALUES <= 21]
    return hands[np.argsort(hands @ _PLACES)]


CARDS = _every_hand()
"""How many of each value a hand holds."""
SIZE = CARDS.sum(axis=1)
HARD = CARDS @ _LOW_VALUES
SOFT = (CARDS[:, -1] > 0) & (HARD <= 11)
TOTAL = HARD + 10 * SOFT
BUST = len(CARDS)
"""The row after the last, where every bust hand goes."""
_KEYS = CARDS @ _PLACES
AFTER = np.where(
    HARD[:, None] + _LOW_VALUES <= 21, np.searchsorted(_KEYS, _KEYS[:, None] + _PLACES), BUST
)
"""The row that a hand becomes with each value."""


def row_of(values: Sequence[int]) -> int:
    return int(np.searchsorted(_KEYS, sum(_PLACES[value - VALUES[0]] for value in values)))
