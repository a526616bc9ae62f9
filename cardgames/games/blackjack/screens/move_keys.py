"""The bindings for each Blackjack move, at the table and in the drills."""

from textual.binding import Binding

from cardgames.games.blackjack.words.story import MOVES_BY_KEY
from cardgames.ui.bindings import key


def move_bindings(action: str) -> list[Binding]:
    return [key(letter, f"{action}('{move}')") for letter, move in MOVES_BY_KEY.items()]
