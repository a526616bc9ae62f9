"""A card table for the terminal. The names here are the public Python interface."""

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import BadCard, BadPosition, CardGamesError, EmptyDeck

__version__ = "1.2.0"
__all__ = [
    "BadCard",
    "BadPosition",
    "Card",
    "CardGamesError",
    "Deck",
    "EmptyDeck",
    "Rank",
    "Sort",
    "Suit",
]
