"""A server's rooms: opening them, closing them, and bringing them back after a restart."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from cardgames.engine.errors import CardGamesError
from cardgames.net.address import new_code
from cardgames.net.next_game import NextGames
from cardgames.net.protocol import Cause
from cardgames.net.room import Room
from cardgames.net.saved_room import SavedRoom
from cardgames.net.store import Store
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals, SecretDeals
from cardgames.table.table import Table

TableMaker = Callable[[Deals, Clock], Table]

_CLOSED = (Cause.CLOSED, "The host has closed the table.")
_KEPT = (Cause.RESTARTING, "The server has stopped, and has kept the table.")
_NOT_KEPT = (Cause.RESTARTING, "The server has stopped, and could not save the latest play.")


class Rooms(dict[str, Room]):
    """By code. `first` is the host's own; each of the others closes when it is empty."""

    def __init__(
        self,
        next_games: NextGames,
        make_table: TableMaker,
        code: str,
        deals: Deals,
        store: Store | None,
        has_browser: bool,
    ) -> None:
        super().__init__()
        self.on_change: Callable[[Room, bool], None] = lambda room, opened: None
        self._next_games, self._has_browser = next_games, has_browser
        games, clock = next_games.games, next_games.clock
        self._make_table, self._clock, self._store = make_table, clock, store
        saved = store.rooms if store else {}
        tables = store.tables(games, clock) if store else {}
        self._first_code = code or next((c for c in tables if saved[c].first), "") or new_code()
        for old_code, table in tables.items():
            # A table that people sit at keeps its rules; an empty one gives way to the flags.
            if table.people:
                self._open(old_code, table).members.restore(saved[old_code], table)
            elif store:
                store.forget(old_code)
        if self._first_code not in self:
            self._open(self._first_code, make_table(deals, clock))
        for room in self.values():
            if room.code in tables:
                room.standings = saved[room.code].standings
                if room.table is tables[room.code] and (asked := saved[room.code].next):
                    with suppress(CardGamesError):  # A later release may have chosen it.
                        room.expect_next(asked)
            if room.code in saved or (store and room.code in store.unreadable):
                room.table.count_states_from(_unused_state(saved.get(room.code)))
        self.first = self[self._first_code]
        self.first.table.saver.keep(lambda: None)

    def make_way(self, most: int) -> bool:
        """Whether one more fits among `most` of the players' tables, once unused ones close."""
        too_many = max(0, len(self) - most)
        unused = list(islice(filter(self._is_unused, self.values()), too_many))
        if len(unused) < too_many:
            return False
        for room in unused:
            self.dismiss(room)
        return True

    def open_new(self) -> Room:
        while (code := new_code()) in self:
            pass
        return self._open(code, self._make_table(SecretDeals(), self._clock))

    async def close(self) -> list[str]:
        """Save, and only then say how it went. Return the codes of the tables left unsaved."""
        guests = {code: room.close() for code, room in self.items()}
        unsaved = await self._store.close() if self._store else set()
        goodbye = _KEPT if self._store else _CLOSED
        for code in guests:
            for guest in guests[code]:
                guest.send_away(*(_NOT_KEPT if code in unsaved else goodbye))
        return sorted(unsaved)

    def _is_unused(self, room: Room) -> bool:
        return not (room is self.first or room.guests or room.table.has_dealt)

    def _open(self, code: str, table: Table) -> Room:
        room = self[code] = Room(code, table, self._next_games, self.dismiss, self._has_browser)
        if self._store:
            table.saver = self._store.saver_for(room, code == self._first_code)
        self.on_change(room, True)
        return room

    def dismiss(self, room: Room) -> None:
        """Close a room that is empty, unless it is the host's."""
        if room is not self.first and room.code in self:
            del self[room.code]
            for guest in room.close():
                guest.send_away(Cause.CLOSED, "Everyone has left the table.")
            if self._store:
                self._store.forget(room.code)
            self.on_change(room, False)


def _unused_state(old: SavedRoom | None) -> int:
    """The file may lack the last number, or be behind it after a failed write.

    The time in milliseconds runs ahead of any table's count, so it covers both.
    """
    return max(old.state + 1 if old else 0, time.time_ns() // 1_000_000)
