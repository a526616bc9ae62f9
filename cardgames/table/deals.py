"""Where a table's shuffles come from."""

import os
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random, SystemRandom

from cardgames.engine.cards import Card
from cardgames.engine.chance import Chance, shuffled_shoe

DEAL_NUMBERS = 10**9


def new_deal_number() -> int:
    return SystemRandom().randrange(DEAL_NUMBERS)


@dataclass(frozen=True, slots=True)
class Deal:
    """A shuffle. Its `number`, if it has one, repeats the cards and what `chance` does next."""

    cards: list[Card]
    chance: Chance
    number: int | None


class Deals:
    """Numbered shuffles for local play: `seed` and the numbers after it, or else random ones.

    The first has `top` stacked on it.
    """

    def __init__(self, seed: int | None = None, top: Sequence[Card] = ()) -> None:
        self._seed = seed
        self._top = top

    def next(self, decks: int = 1) -> Deal:
        chance, number = self._chance()
        top, self._top = self._top, ()
        return Deal(shuffled_shoe(decks, chance, top), chance, None if top else number)

    def _chance(self) -> tuple[Chance, int | None]:
        if self._seed is None:
            number = new_deal_number()
        else:
            number, self._seed = self._seed, self._seed + 1
        return Random(number), number


class _SystemChance:
    """The system's randomness, fetched in blocks: a call for each card is most of a shuffle."""

    def __init__(self) -> None:
        self.random = chain.from_iterable(iter(self._block, None)).__next__

    @staticmethod
    def _block() -> list[float]:
        return [(bits >> 11) * 2**-53 for bits in struct.unpack("512Q", os.urandom(4096))]


class SecretDeals(Deals):
    """A server's shuffles, which have no seed that anyone could learn or guess."""

    _system = _SystemChance()

    def _chance(self) -> tuple[Chance, None]:
        return self._system, None
