"""The bindings for each Blackjack move, at the table and in the drills."""

from textual.binding import Binding

from cardgames.text.blackjack import MOVES_BY_KEY
from cardgames.ui.screens.base import key


def move_bindings(action: str) -> list[Binding]:
    return [key(letter, f"{action}('{move}')") for letter, move in MOVES_BY_KEY.items()]
