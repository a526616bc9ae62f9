"""Formats: the declared types of what goes on the wire or on disk.

A format's types stand apart from the classes that a game plays with, and values are copied
between the two by attribute name. So renaming a field in a game cannot change a format: copying
fails until the declared field follows, as `new_name: int = field(name="old_name")`.
A field that is added to a released format needs a default.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import msgspec

from cardgames.table.messages import StoredGame, decoder, encode

T = TypeVar("T")
Update = TypeVar("Update")
Saved = TypeVar("Saved")
Record = TypeVar("Record")

Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Declared(msgspec.Struct, gc=False):
    """The base of every declared type. An enumeration is declared as the text that it is."""


class Player(Declared):
    seat: int
    name: str
    connected: bool = True
    ready: bool = False
    playing: bool = False
    chips: int = 0
    bet: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0


class Notice(Declared):
    kind: str
    seat: int | None = None
    name: str = ""
    amount: int | None = None
    was: str = ""
    for_good: bool = False


class Format(Generic[T]):
    """Writes an `own` value as `declared` JSON, and reads it back.

    While the two `are_alike`, field for field, a server need not copy one to the other. The
    contract suite fails if they come to differ.
    """

    def __init__(self, declared: Any, own: type[T], are_alike: bool = False) -> None:
        self._declared, self._own, self._are_alike = declared, own, are_alike
        self._decode = decoder(declared).decode

    def declare(self, values: Iterable[T]) -> list[Any]:
        """As their declared types, ready to be encoded within a message."""
        if self._are_alike:
            return list(values)
        convert, declared = msgspec.convert, self._declared
        return [convert(value, declared, from_attributes=True) for value in values]

    def write(self, value: T) -> bytes:
        return encode(msgspec.convert(value, self._declared, from_attributes=True))

    def read(self, data: str | bytes | msgspec.Raw) -> T:
        """Raises `msgspec.MsgspecError` for anything else."""
        return msgspec.convert(self._decode(data), self._own, from_attributes=True)


class Formats(NamedTuple, Generic[Update, Saved, Record]):
    """A game's: one update, a table as `Table.save` gives it, and a finished game."""

    update: Format[Update]
    saved: Format[Saved]
    finished: Format[StoredGame[Record, Update]]
