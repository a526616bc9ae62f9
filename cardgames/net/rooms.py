"""A server's rooms: opening them, closing them, and bringing them back after a restart."""

from collections.abc import Callable
from typing import Any

from cardgames.net.address import new_code
from cardgames.net.protocol import Cause
from cardgames.net.room import Room
from cardgames.net.store import RoomKeeper, Store
from cardgames.tables.clock import Clock
from cardgames.tables.deals import Deals, SecretDeals
from cardgames.tables.table import Table

TableMaker = Callable[[Deals, Clock], Table[Any]]


class Rooms(dict[str, Room]):
    """By code. `first` is the host's own; each of the others closes when it is empty."""

    def __init__(
        self, make_table: TableMaker, clock: Clock, code: str, deals: Deals, store: Store | None
    ) -> None:
        super().__init__()
        self.on_change: Callable[[Room, bool], None] = lambda room, opened: None
        self._make_table, self._clock, self._store = make_table, clock, store
        saved = store.rooms if store else {}
        self._first_code = code or next((c for c in saved if saved[c].first), "") or new_code()
        for old_code, old in saved.items():
            # A table that people sit at keeps its rules; an empty one gives way to the flags.
            if (table := old.table(clock)).players:
                self._open(old_code, table).tokens = old.tokens
            elif store:
                store.note(old_code, None, lambda: None)
        if self._first_code not in self:
            self._open(self._first_code, make_table(deals, clock))
        self.first = self[self._first_code]
        self.first.table.keeper.keep(lambda: None)

    def open_new(self) -> Room:
        while (code := new_code()) in self:
            pass
        return self._open(code, self._make_table(SecretDeals(), self._clock))

    async def close(self) -> None:
        for room in self.values():
            room.table.close()
        if self._store:
            cause, reason = Cause.RESTARTING, "The server has stopped, and has kept the table."
        else:
            cause, reason = Cause.CLOSED, "The host has closed the table."
        for room in self.values():
            room.close(cause, reason)
        if self._store:
            await self._store.close()

    def _open(self, code: str, table: Table[Any]) -> Room:
        room = self[code] = Room(code, table, self._emptied)
        if self._store:
            table.keeper = RoomKeeper(self._store, room, code == self._first_code)
        self.on_change(room, True)
        return room

    def _emptied(self, room: Room) -> None:
        if room is not self.first and room.code in self:
            del self[room.code]
            room.table.close()
            room.close(Cause.CLOSED, "Everyone has left the table.")
            if self._store:
                self._store.note(room.code, None, lambda: None)
            self.on_change(room, False)
