"""Many shoes, end to end in one array. A place is an index into it: the next card to deal."""

from collections.abc import Callable

import numpy as np

from cardgames.engine.cards import NEW_DECK

from .tables import CARDS, Counter, Ints, as_seen

Shuffle = Callable[[Ints], Ints]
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
    """`seen` has, for each place, what the `counter` knows there: see `tables.as_seen`.

    Zeros at the end of a row of `order` stand for no card.
    """

    def __init__(self, order: Ints, counter: Counter) -> None:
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

    def _rows(self, flat: Ints) -> Ints:
        return flat[:-_OVERRUN].reshape(-1, self.width, *flat.shape[1:])

    def _count_left(self, cards: Ints, first: int) -> None:
        """For `cards` that lie from the `first` column, and were shuffled by themselves."""
        columns = slice(first, first + cards.shape[1])
        left = self._rows(self._left)[:, columns]
        _ONE_OF.take(cards[:, ::-1], axis=0).cumsum(axis=1, out=left[:, ::-1])
        number = np.count_nonzero(cards, axis=1)[:, None] - np.arange(cards.shape[1])
        self._rows(self._number)[:, columns] = np.maximum(number, 1)

    def left_at(self, places: Ints) -> tuple[Ints, Ints]:
        """The cards that the one at each place was drawn from: by value, and in all."""
        left = self._left.take(places, axis=0).view(np.uint8)
        return left.astype(np.float32), self._number.take(places)

    @classmethod
    def shuffled(cls, decks: int, number: int, shuffle: Shuffle, counter: Counter) -> "Shoes":
        return cls(shuffle(np.tile(_DECK, (number, decks))), counter)

    def refilled(self, places: Ints, shuffle: Shuffle) -> tuple["Shoes", Ints]:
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
