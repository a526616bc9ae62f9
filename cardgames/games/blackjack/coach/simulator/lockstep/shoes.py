"""Many shoes, end to end in one array. A place is an index into it: the next card to deal."""

from collections.abc import Callable

import numpy as np

from cardgames.engine.cards import NEW_DECK
from cardgames.games.blackjack.coach.simulator.lockstep.tables import Ints, as_seen, what_it_tells

Shuffle = Callable[[Ints], Ints]
"""Shuffles each row. Zeros stand for no card, and stay at the end."""

_DECK = np.array([card.points for card in NEW_DECK], np.int8)
# A round that runs past its shoe reads on, and is then played again.
_FILLER = 8
_OVERRUN = 256
_VALUE_BITS = 0xF


def shuffle_with(source: np.random.BitGenerator) -> Shuffle:
    """Each card gets 28 random bits above its value, and a row is then sorted.

    Only the raw bits are used, since NumPy keeps those the same from version to version.
    """

    def shuffle(rows: Ints) -> Ints:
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
    """`seen` has, for each place, what a counter knows there: see `tables.as_seen`."""

    def __init__(self, order: Ints) -> None:
        number, size = order.shape
        self.width = size + 1
        self.tops = np.arange(number) * self.width
        self.cards = np.full(number * self.width + _OVERRUN, _FILLER, np.int8)
        self.seen = np.zeros(len(self.cards), np.int32)
        self._rows(self.cards)[:, :size] = order
        seen = self._rows(self.seen)
        seen[:, 0], seen[:, 1:] = as_seen(0, size), what_it_tells(order)
        seen.cumsum(axis=1, out=seen)

    def _rows(self, flat: Ints) -> Ints:
        return flat[:-_OVERRUN].reshape(-1, self.width)

    @classmethod
    def shuffled(cls, decks: int, number: int, shuffle: Shuffle) -> "Shoes":
        return cls(shuffle(np.tile(_DECK, (number, decks))))

    def refilled(self, places: Ints, shuffle: Shuffle) -> tuple["Shoes", Ints]:
        """The shoes of the rounds that start at `places`, each with its discards behind it.

        Return those places in the new shoes too.
        """
        size, (rows, discarded) = self.width - 1, np.divmod(places, self.width)
        order = self._rows(self.cards)[rows, :size]
        discards = shuffle(np.where(np.arange(size) < discarded[:, None], order, np.int8(0)))
        shoes = Shoes(np.hstack([order, np.where(discards == 0, np.int8(_FILLER), discards)]))
        seen = shoes._rows(shoes.seen)
        seen -= size
        # Once a discard is dealt, all of them are among the unseen again.
        seen[:, self.width :] -= (self.seen[places] - as_seen(0, size))[:, None]
        return shoes, shoes.tops + discarded
