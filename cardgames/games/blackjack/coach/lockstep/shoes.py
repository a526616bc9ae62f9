"""Many shoes, end to end in one array. A place is an index into it: the next card to deal."""

from collections.abc import Callable

import numpy as np

from cardgames.engine.cards import NEW_DECK
from cardgames.games.blackjack.coach.lockstep.tables import CARDS, Ints
from cardgames.games.blackjack.coach.strategy import TAGS

Shuffle = Callable[[Ints], Ints]
"""Shuffles each row. Zeros stand for no card, and stay at the end."""

TAG = np.array([TAGS.get(value, 0) for value in range(CARDS)], np.int8)
_DECK = np.array([card.points for card in NEW_DECK], np.int8)
# A round that runs past its shoe reads on, and is then played again. This card has no count.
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
    """At each place, `running` is the count of the cards before it, and `left` how many are not."""

    def __init__(self, cards: Ints, running: Ints, left: Ints) -> None:
        self.width = cards.shape[1]
        self.tops = np.arange(len(cards)) * self.width
        self.cards = np.pad(cards.ravel(), (0, _OVERRUN), constant_values=_FILLER)
        self.running = np.pad(running.ravel(), (0, _OVERRUN))
        self.left = np.pad(left.ravel(), (0, _OVERRUN))

    @classmethod
    def shuffled(cls, decks: int, number: int, shuffle: Shuffle) -> "Shoes":
        order = shuffle(np.tile(_DECK, (number, decks)))
        cards = np.pad(order, ((0, 0), (0, 1)), constant_values=_FILLER)
        left = np.arange(order.shape[1], -1, -1, dtype=np.int16)
        return cls(cards, _running(cards), np.tile(left, (number, 1)))

    def refilled(self, places: Ints, shuffle: Shuffle) -> tuple["Shoes", Ints]:
        """The shoes of the rounds that start at `places`, each with its discards behind it.

        Return those places in the new shoes too. Once a discard is dealt, only the cards on
        the table are known to be out of the shoe.
        """
        size, discarded = self.width - 1, places % self.width
        order = self.cards[(places - discarded)[:, None] + np.arange(size)]
        discards = shuffle(np.where(np.arange(size) < discarded[:, None], order, np.int8(0)))
        cards = np.hstack([order, np.where(discards == 0, np.int8(_FILLER), discards)])
        is_past = np.arange(2 * size) > size
        running = _running(cards) - is_past * self.running[places][:, None]
        left = size - np.arange(2 * size) + is_past * discarded[:, None]
        shoes = Shoes(cards, running, left)
        return shoes, shoes.tops + discarded

    def true_count(self, places: Ints, face_down: Ints | None = None) -> Ints:
        """A face-down card is not counted, and is among those unseen."""
        running, unseen = self.running.take(places), self.left.take(places)
        if face_down is not None:
            running, unseen = running - TAG.take(face_down), unseen + 1
        # Dividing floats is far quicker than dividing integers, and exact at these sizes.
        count = running.astype(np.float32) * 52 / np.maximum(unseen, 1)
        return np.floor(count).astype(np.int16)  # type: ignore[no-any-return]


def _running(cards: Ints) -> Ints:
    tags = (cards <= 6).view(np.int8) - (cards >= 10).view(np.int8)
    return np.cumsum(tags, axis=1, dtype=np.int16) - tags  # type: ignore[no-any-return]
