"""A card table for the terminal. The names here are the public Python interface."""

from typing import TYPE_CHECKING

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import BadCard, BadPosition, CardGamesError, EmptyDeck

if TYPE_CHECKING:
    from cardgames.table.turns.in_python import PythonGame

__version__ = "2.0.0"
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
    "new_game",
]


def new_game(name: str, **options: object) -> "PythonGame":
    """Deal a game of turns. Its `options`, such as `seed`, are named as its flags are."""
    from cardgames.games import GAMES
    from cardgames.table.turns.in_python import PythonGame

    return PythonGame(GAMES, name, options)
