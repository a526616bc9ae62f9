"""Saving a game by appending, so that a move costs the same late in a game as early.

A game's row has its table with only the latest moves. Each earlier run of moves is a row of
`parts`, which is written once. A short game has no parts, and its row is the table as it is.
"""

import os
from collections.abc import Callable, Sequence

import msgspec
from msgspec.json import encode

from cardgames.engine.errors import BadValue
from cardgames.storage.parts import Parts
from cardgames.table.contract import AnyGame

MOVES_IN_A_PART = 32


class _Row(msgspec.Struct):
    """These fields are stored: never rename one."""

    journal: str = ""
    parts: int = 0
    latest: msgspec.Raw = msgspec.Raw()


_decode_row = msgspec.json.Decoder(_Row).decode


class Journal:
    """Splits one table, each time that it is saved, into its row and its `parts`."""

    def __init__(self) -> None:
        self.parts = Parts()
        self._moves: Sequence[object] = ()

    def row(self, game: AnyGame, saved: object) -> bytes:
        write, moves = game.formats.saved.write, game.moves_in(saved)
        if moves is not self._moves:  # It is another game.
            self.parts, self._moves = Parts(), moves
        journal, bodies = self.parts
        while len(latest := moves[len(bodies) * MOVES_IN_A_PART :]) > MOVES_IN_A_PART:
            bodies += (write(game.with_moves(saved, latest[:MOVES_IN_A_PART])).decode(),)
        if not bodies:
            return write(saved)
        self.parts = Parts(journal or os.urandom(8).hex(), bodies)
        table = msgspec.Raw(write(game.with_moves(saved, latest)))
        return encode(_Row(self.parts.journal, len(bodies), table))


def latest_in(row: str | bytes) -> str | bytes:
    """The table with only its latest moves, which is enough to say how it is set up."""
    return bytes(_decode_row(row).latest) or row


def whole_table(game: AnyGame, row: str | bytes, parts: Callable[[str], Sequence[str]]) -> bytes:
    """The table with all its moves, as `Game.read_saved` takes it. Damage may raise anything."""
    found, form = _decode_row(row), game.formats.saved
    if not found.parts:
        return row.encode() if isinstance(row, str) else row
    if len(bodies := parts(found.journal)) != found.parts:
        raise BadValue("Some of the game's moves are lost.")
    tables = [*map(form.read, bodies), form.read(bytes(found.latest))]
    moves = [move for table in tables for move in game.moves_in(table)]
    return form.write(game.with_moves(tables[-1], moves))
