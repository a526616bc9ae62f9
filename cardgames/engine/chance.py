"""Fair choices that a seed repeats on every Python version.

Python keeps only `Random.random()` stable between versions, so nothing else is called.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.errors import BadCard


class Chance(Protocol):
    """A source of randomness, such as `random.Random(seed)`."""

    def random(self) -> float:
        """Return a number from 0 up to, but not including, 1."""


def below(limit: int, chance: Chance) -> int:
    """Pick a whole number from 0 to `limit` - 1."""
    return int(chance.random() * limit)


def shuffled(cards: Iterable[Card], chance: Chance) -> list[Card]:
    """Fisher-Yates. Deal numbers depend on these exact steps, so they may never change."""
    order = list(cards)
    random = chance.random
    for last in range(len(order) - 1, 0, -1):
        other = int(random() * (last + 1))
        order[last], order[other] = order[other], order[last]
    return order


def shuffled_shoe(decks: int, chance: Chance, top: Sequence[Card] = ()) -> list[Card]:
    """Return `top`, then the rest of `decks` decks shuffled."""
    if top:
        check_stack(top, decks)
    rest = list(NEW_DECK * decks)
    for card in top:
        rest.remove(card)
    return [*top, *shuffled(rest, chance)]


def check_stack(top: Sequence[Card], decks: int) -> None:
    """Refuse a stack that names a card more often than the shoe holds it."""
    for card, times in Counter(top).items():
        if times > decks:
            holder = "the deck holds" if decks == 1 else f"{decks} decks hold"
            raise BadCard(f"{card.code} ({card}) is named {times} times, but {holder} {decks}.")
