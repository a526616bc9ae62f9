"""Suits, ranks and the 52 cards."""

import re
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NoReturn

from cardgames.engine.errors import BadCard, quoted

_RANK_CODES = "A23456789TJQK"
# Phones add a variation selector to a suit symbol; it is dropped.
_SYMBOLS_AS_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


class Suit(StrEnum):
    """A suit, in new-deck order. Its value is its letter in a card's code."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """One of ♣, ♦, ♥ and ♠."""
        return "♣♦♥♠"["CDHS".index(self)]


SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
"""The order of a sorted hand, in which the colours alternate."""


class Rank(IntEnum):
    """A rank, from Ace (1) to King (13)."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def label(self) -> str:
        """The rank as a card's name has it: "Ace", "10", "Queen"."""
        return str(self.value) if Rank.ACE < self <= Rank.TEN else self.name.title()


class Card:
    """An immutable playing card, which prints as "Ace of Clubs".

    `rank` and `suit` say which card it is, and `code` is its short form, such as "AC".
    `points` is its Blackjack value: its number, 10 for a picture, 11 for an ace.
    """

    # Each card exists once, so comparing and hashing cost nothing in the hot paths.
    __slots__ = ("code", "points", "rank", "suit")
    rank: Rank
    suit: Suit
    points: int
    code: str

    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        """Return the card of this rank and suit."""
        try:
            return _BY_CODE[_RANK_CODES[Rank(rank) - 1] + Suit(suit)]
        except ValueError:
            raise BadCard(f"No card has rank {quoted(rank)} and suit {quoted(suit)}.") from None

    @staticmethod
    def parse(code: str) -> "Card":
        """Read a code such as "AC", "10d" or "Q♥"; raise `BadCard` for anything else."""
        card = _BY_CODE.get(code) or _BY_CODE.get(plain_code(code))
        if card is None:
            raise BadCard(
                f"{quoted(code)} is not a card: give a rank (A, 2 to 10, J, Q, K) "
                "and a suit (C, D, H, S), as in AC or 10D."
            )
        return card

    def __str__(self) -> str:
        return f"{self.rank.label} of {self.suit.name.title()}"

    def __repr__(self) -> str:
        return f"Card.parse({self.code!r})"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[type["Card"], tuple[Rank, Suit]]:
        return Card, (self.rank, self.suit)


def _print_card(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    points = 11 if rank is Rank.ACE else min(rank.value, 10)
    code = _RANK_CODES[rank - 1] + suit
    for name, value in (("rank", rank), ("suit", suit), ("points", points), ("code", code)):
        object.__setattr__(card, name, value)
    return card


NEW_DECK = tuple(_print_card(rank, suit) for suit in Suit for rank in Rank)
_BY_CODE = {card.code: card for card in NEW_DECK}


def plain_code(typed: str) -> str:
    """Bring typed codes to their one spelling: capitals, T for 10, and letters for suits."""
    return typed.strip().upper().translate(_SYMBOLS_AS_LETTERS).replace("10", "T")


def words(text: str) -> list[str]:
    """Split a typed list at spaces and commas."""
    return re.findall(r"[^\s,]+", text)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read codes separated by spaces or commas."""
    return tuple(map(Card.parse, words(text)))


def codes(cards: Iterable[Card]) -> str:
    """Write cards as `parse_cards` reads them."""
    return " ".join([card.code for card in cards])
