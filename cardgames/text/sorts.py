"""The four sorts, in words."""

from cardgames.engine.deck import Sort

SORT_NAMES = {
    Sort.VALUE: "By value, Aces first",
    Sort.VALUE_REVERSE: "By value, Kings first",
    Sort.SUIT: "By suit, Clubs first",
    Sort.SUIT_REVERSE: "By suit, Spades first",
}
