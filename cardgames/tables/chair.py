"""A front end's place at a table, which may be local or remote."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar

from cardgames.engine.errors import IllegalMove
from cardgames.tables.messages import Request
from cardgames.tables.table import Table, U

U_contra = TypeVar("U_contra", contravariant=True)
U_co = TypeVar("U_co", covariant=True)
WATCHING = "You are watching this table."


class Sitter(Protocol[U_contra]):
    """Whoever is in a chair: a screen, or the line-by-line mode."""

    def show(self, updates: Sequence[U_contra]) -> None:
        """Things happened, in this order."""

    def refused(self, reason: str) -> None:
        """A request changed nothing."""

    def cut_off(self, reason: str, for_good: bool) -> None:
        """The table cannot be reached. If not `for_good`, the next `show` ends that."""


class Chair(Protocol[U_co]):
    """`seats` are those that it plays: none for a watcher, two at a shared keyboard."""

    seats: tuple[int, ...]
    game: str

    @property
    def place(self) -> str:
        """The table's address; empty for a local one."""

    def open(self, sitter: Sitter[U_co]) -> None: ...

    def send(self, seat: int, request: Request) -> None: ...

    async def close(self) -> None: ...


def reader_of(chair: Chair[Any]) -> int | None:
    """The seat that is "you", unless the chair watches or is shared."""
    return chair.seats[0] if len(chair.seats) == 1 else None


class LocalChair(Generic[U]):
    """Seats `names` at a table of their own, which closes when they get up."""

    place = ""

    def __init__(self, table: Table[U], *names: str) -> None:
        self.seats = tuple(range(1, len(names) + 1))
        self.game = table.game
        self._table = table
        self._names = names

    def open(self, sitter: Sitter[U]) -> None:
        self._sitter = sitter
        self._table.listeners.append(sitter.show)
        for seat, name in zip(self.seats, self._names, strict=True):
            if seat in self._table.players:
                self._table.come_back(seat)
            else:
                self._table.sit(name)

    def send(self, seat: int, request: Request) -> None:
        try:
            self._table.request(seat, request)
        except IllegalMove as refusal:
            self._sitter.refused(str(refusal))

    async def close(self) -> None:
        self._table.close()


class DealersChair(Generic[U]):
    """Watches a table in this process, and is told no more than any other watcher."""

    seats: tuple[int, ...] = ()

    def __init__(self, table: Table[U], place: str) -> None:
        self.game = table.game
        self.place = place
        self._table = table

    def open(self, sitter: Sitter[U]) -> None:
        self._sitter = sitter
        self._table.listeners.append(sitter.show)
        sitter.show([self._table.update()])

    def send(self, seat: int, request: Request) -> None:
        self._sitter.refused("The dealer plays by itself.")

    async def close(self) -> None:
        if self._sitter.show in self._table.listeners:
            self._table.listeners.remove(self._sitter.show)
