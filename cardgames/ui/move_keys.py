"""The key for each Blackjack move, at the table and in the drills."""

from textual.binding import Binding

from cardgames.engine.blackjack.events import Move
from cardgames.ui.screens.base import key

MOVE_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "y",
    Move.DECLINE: "n",
}


def move_bindings(action: str) -> list[Binding]:
    keys = [*MOVE_KEYS.items(), (Move.HIT, "t")]
    return [key(letter, f"{action}('{move}')") for move, letter in keys]
