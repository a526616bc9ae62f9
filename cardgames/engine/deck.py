"""A deck that can be looked at, shuffled, sorted and drawn from, and its sorts in words."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from random import Random

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.chance import below, shuffled
from cardgames.engine.errors import BadCard, BadPosition, BadValue, EmptyDeck, quoted


class Sort(StrEnum):
    """The four orders. Aces are low, and suits run Clubs, Diamonds, Hearts, Spades."""

    VALUE = "value"
    VALUE_REVERSE = "value-reverse"
    SUIT = "suit"
    SUIT_REVERSE = "suit-reverse"


class Deck:
    """Cards in order, with position 0 on top. It prints whole, one card a line.

    `len(deck)` is its size, `deck[n]` looks at a position, and iteration runs from the top.
    """

    def __init__(self, cards: Iterable[Card] = NEW_DECK) -> None:
        """Hold `cards`; by default Clubs, Diamonds, Hearts, Spades, each from Ace to King."""
        self._cards = list(cards)
        for card in self._cards:
            if not isinstance(card, Card):
                raise BadCard(f"{quoted(card)} is not a Card: make one with Card.parse.")

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __getitem__(self, position: int) -> Card:
        return self.peek(position)

    def __str__(self) -> str:
        return "\n".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"

    def peek(self, position: int = 0) -> Card:
        """Look at the card at `position`, from 0 to the size less one, and leave it there."""
        self._need_a_card()
        if not isinstance(position, int) or not 0 <= position < len(self):
            raise BadPosition(
                f"There is no position {position!r}: this deck runs from 0 to {len(self) - 1}."
            )
        return self._cards[position]

    def shuffle(self, seed: int | Random | None = None) -> None:
        """Shuffle fairly. The same `seed` gives the same order on every Python version."""
        self._cards = shuffled(self._cards, _chance(seed))

    def draw(self) -> Card:
        """Take the top card."""
        self._need_a_card()
        return self._cards.pop(0)

    def draw_random(self, seed: int | Random | None = None) -> Card:
        """Take any card, each as likely as the next."""
        self._need_a_card()
        return self._cards.pop(below(len(self), _chance(seed)))

    def sort(self, order: Sort | str) -> None:
        """Put the cards in one of the four `Sort` orders, which may be given by name."""
        name = str(order).strip().lower()
        if name not in list(Sort):
            raise BadValue(f"{quoted(order)} is not a sort: choose from {', '.join(Sort)}.")
        by_value = name in (Sort.VALUE, Sort.VALUE_REVERSE)
        self._cards.sort(
            key=lambda card: (card.rank, card.suit) if by_value else (card.suit, card.rank),
            reverse=name in (Sort.VALUE_REVERSE, Sort.SUIT_REVERSE),
        )

    def _need_a_card(self) -> None:
        if not self._cards:
            raise EmptyDeck("The deck is empty.")


def _chance(seed: int | Random | None) -> Random:
    return seed if isinstance(seed, Random) else Random(seed)


SORT_NAMES = {
    Sort.VALUE: "By value, Aces first",
    Sort.VALUE_REVERSE: "By value, Kings first",
    Sort.SUIT: "By suit, Clubs first",
    Sort.SUIT_REVERSE: "By suit, Spades first",
}


def read_position(typed: str, size: int) -> int:
    """The index of the position that was typed."""
    if not (typed.isdecimal() and 1 <= int(typed) <= size):
        raise BadPosition(f"There is no position {typed}: this deck runs from 1 to {size}.")
    return int(typed) - 1


def name_position(index: int, cards: Sequence[Card], before: Sequence[Card] = ()) -> str:
    if not cards:
        return ""
    if before:
        return f"Position {index + 1} was the {before[index]}, and is the {cards[index]}."
    return f"Position {index + 1} is the {cards[index]}."
