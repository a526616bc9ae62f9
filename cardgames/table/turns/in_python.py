"""A game of turns for a Python program: no table, no clock, and nothing saved."""

from collections.abc import Iterable
from numbers import Integral
from random import Random
from typing import Any

import msgspec

from cardgames.engine.cards import Card
from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.table.deals import Deals
from cardgames.table.entry import Games
from cardgames.table.grammar import listed
from cardgames.table.messages import encode
from cardgames.table.options import CARDS, SEED, Choices

from .entry import LEVEL, STRONG
from .game import TurnGame
from .position import SeatView

_Game = TurnGame[Any, SeatView, Any]


class PythonGame:
    """What `cardgames.new_game` returns. Seats count from 1."""

    def __init__(self, games: Games, name: str, options: dict[str, object]) -> None:
        self._game = _game_called(games, name)
        choices = _choices(self._game, options)
        self._play = self._game.begin(choices, Deals(choices[SEED], choices[CARDS]))
        self._advise = self._game.adviser(self._play)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that must choose now. Empty once the game is over."""
        return self._play.position.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """In seat order."""
        return self._play.position.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""
        return self._play.position.winners

    def moves(self, seat: int) -> tuple[str, ...]:
        """Its legal moves, if it must choose."""
        return self._play.position.view(self._checked(seat)).moves

    def view(self, seat: int) -> dict[str, Any]:
        """What it may know, as the protocol has it in a view's `game`."""
        sent = encode(self._play.position.view(self._checked(seat)))
        return msgspec.json.decode(sent, type=dict)

    def play(self, seat: int, move: str) -> None:
        """An illegal move raises `CardGamesError`, and changes nothing."""
        if not isinstance(move, str):
            raise BadValue(f"A move is text, and {quoted(move)} is not.")
        self._play.play(self._checked(seat), move)
        if self._play.position.is_between_hands:
            self._play.deal()

    def advice(self, seat: int, level: str = STRONG, seed: int | None = None) -> str:
        """The computer's move, from what that seat has seen. A `seed` repeats it."""
        if self._checked(seat) not in self.to_move:
            raise IllegalMove(f"Seat {seat} has no move to make.")
        level = LEVEL.read(str(level), "level")
        chance = Random(int(seed) if isinstance(seed, Integral) else seed)  # NumPy's too.
        return self._advise(int(seat), level, chance)

    def _checked(self, seat: int) -> int:
        if seat not in range(1, (seats := self._play.record.seats) + 1):
            raise BadValue(f"There is no seat {quoted(seat)}: they run from 1 to {seats}.")
        return int(seat)


def _game_called(games: Games, name: str) -> _Game:
    plain = "-".join(str(name).lower().replace("_", " ").split())
    if plain in games and isinstance(game := games[plain].game, TurnGame):
        return game
    names = [entry.name for entry in games if isinstance(entry.game, TurnGame)]
    raise BadValue(f"{quoted(name)} is not a game of turns: use {listed(names, 'or')}.")


def _choices(game: _Game, given: dict[str, object]) -> Choices:
    options = {option.name: option for option in (*game.rule_options, game.seats, SEED, CARDS)}
    if unknown := given.keys() - options.keys():
        raise BadValue(f"{game.name} has no option {min(unknown)}: use {listed([*options], 'or')}.")
    return Choices(
        {
            name: options[name].read(_as_typed(value), name)
            for name, value in given.items()
            if value not in (None, options[name].default)
        }
    )


def _as_typed(value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return " ".join(map(_as_typed, value))
    return value.code if isinstance(value, Card) else str(value)
