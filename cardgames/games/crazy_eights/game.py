"""Crazy Eights' side of the contract."""

from collections.abc import Sequence
from typing import Any

from cardgames.games.crazy_eights import entry, words
from cardgames.games.crazy_eights.computer import computer_move, timed_out_move
from cardgames.games.crazy_eights.formats import FORMATS
from cardgames.games.crazy_eights.rules import Position, Rules, start
from cardgames.games.crazy_eights.scene import scene_of
from cardgames.games.crazy_eights.words import EightsUpdate
from cardgames.table.options import Choices
from cardgames.table.scene import Scene
from cardgames.table.turns.game import TurnGame
from cardgames.table.turns.table import Turns


class CrazyEights(TurnGame):
    formats = FORMATS
    turns = Turns("crazy-eights", start, computer_move, timed_out_move)
    seats = entry.SEATS
    tell = staticmethod(words.tell)
    page = staticmethod(words.page)

    def rules(self, choices: Choices) -> Rules:
        return Rules(choices[entry.FIRST_TO])

    def scene(self, updates: Sequence[EightsUpdate], seats: tuple[int, ...]) -> Scene:
        my_seat = next(iter(seats), None)
        return scene_of(updates, my_seat, self.tell_all(updates, my_seat))

    def is_sound(self, update: EightsUpdate) -> bool:
        game, seats = update.view.game, update.view.seats
        by_seat = game is None or len(game.held) == len(game.scores) == seats
        return by_seat and super().is_sound(update)

    def figures(self, end: Position) -> dict[str, Any]:
        return {"points": max(end.scores)}
