"""The bindings for each Blackjack move, at the table and in the drills."""

from textual.binding import Binding

from cardgames.engine.blackjack.events import Move
from cardgames.text.blackjack import MOVE_KEYS
from cardgames.ui.screens.base import key


def move_bindings(action: str) -> list[Binding]:
    keys = [*MOVE_KEYS.items(), (Move.HIT, "t")]
    return [key(letter, f"{action}('{move}')") for move, letter in keys]
