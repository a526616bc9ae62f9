"""The four sorts, and positions in a deck, in words. On a screen the top card is position 1."""

from collections.abc import Sequence

from cardgames.engine.cards import Card
from cardgames.engine.deck import Sort
from cardgames.engine.errors import BadPosition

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
