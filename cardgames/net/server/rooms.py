"""A server's rooms: opening them, closing them, and bringing them back after a restart."""

from collections.abc import Callable

from cardgames.net.address import new_code
from cardgames.net.protocol import Cause, NetError
from cardgames.net.room.room import Room
from cardgames.net.room.saved import SavedRoom, restore_room, unused_state
from cardgames.net.server.store import Store
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals, SecretDeals
from cardgames.table.entry import Games
from cardgames.table.table import AnyTable

TableMaker = Callable[[Deals, Clock], AnyTable]

_GAME_KEPT_SECONDS = 3600
"""How long even a full server keeps a game that nobody is present at."""
_CLOSED = (Cause.CLOSED, "The host has closed the table.")
_KEPT = (Cause.RESTARTING, "The server has stopped, and has kept the table.")
_NOT_KEPT = (Cause.RESTARTING, "The server has stopped, and could not save the latest play.")


class Rooms(dict[str, Room]):
    """By code. `first` is the host's own; each of the others closes with its evening."""

    def __init__(
        self,
        games: Games,
        clock: Clock,
        make_table: TableMaker,
        code: str,
        deals: Deals,
        store: Store | None,
        has_browser: bool,
    ) -> None:
        super().__init__()
        self.on_change: Callable[[Room, bool], None] = lambda room, opened: None
        self.games, self.clock, self._has_browser = games, clock, has_browser
        self._make_table, self._store = make_table, store
        saved = store.rooms if store else {}
        tables = store.tables(games, clock) if store else {}
        self._first_code = code or next((c for c in tables if saved[c].first), "") or new_code()
        if self._first_code in tables and not tables[self._first_code].people:
            tables.pop(self._first_code).close()  # An empty table gives way to the flags.
            self._open(self._first_code, make_table(deals, clock), saved[self._first_code], True)
        for old_code, table in tables.items():
            if table.people or saved[old_code].people:
                self._open(old_code, table, saved[old_code])
            elif store:
                store.forget(old_code)
        if self._first_code not in self:
            table = make_table(deals, clock)
            if store and (self._first_code in saved or self._first_code in store.unreadable):
                table.count_states_from(unused_state(saved.get(self._first_code)))
            self._open(self._first_code, table)
        self.first = self[self._first_code]
        self.first.table.saver.note_change()

    def open_new(self, most: int) -> Room:
        """Players may have `most` tables. Spare ones make way, the longest empty first."""
        too_many = max(0, len(self) - most)
        spare = list(filter(self._is_spare, self.values())) if too_many else []
        if len(spare) < too_many:
            reason = f"This server has its limit of {most} new tables. Try later."
            raise NetError(reason, Cause.NO_NEW_TABLES)
        for room in sorted(spare, key=lambda room: room.emptied_at or 0)[:too_many]:
            self.dismiss(room)
        while (code := new_code()) in self:
            pass
        return self._open(code, self._make_table(SecretDeals(), self.clock))

    async def close(self) -> list[str]:
        """Save, and only then say how it went. Return the codes of the tables left unsaved."""
        for room in self.values():
            if any(map(room.members.seconds_away, room.members)):  # It has grown since last saved.
                room.table.saver.note_change()
        guests = {code: room.close() for code, room in self.items()}
        unsaved = await self._store.close() if self._store else set()
        goodbye = _KEPT if self._store else _CLOSED
        for code in guests:
            for guest in guests[code]:
                guest.send_away(*(_NOT_KEPT if code in unsaved else goodbye))
        return sorted(unsaved)

    def _is_spare(self, room: Room) -> bool:
        if room is self.first or room.emptied_at is None:
            return False
        return not room.table.in_play or self.clock.now() - room.emptied_at >= _GAME_KEPT_SECONDS

    def _open(
        self, code: str, table: AnyTable, saved: SavedRoom | None = None, is_new_table: bool = False
    ) -> Room:
        room = self[code] = Room(code, table, self.games, self.clock, self._has_browser)
        room.on_over = self.dismiss
        if self._store:
            table.saver = self._store.saver_for(room, code == self._first_code)
        if saved:
            restore_room(room, saved, is_new_table)
        self.on_change(room, True)
        return room

    def dismiss(self, room: Room) -> None:
        """Close a room that is empty, unless it is the host's."""
        if room is not self.first and room.code in self:
            del self[room.code]
            for guest in room.close():
                guest.send_away(Cause.CLOSED, "Nobody was at the table, so it has closed.")
            if self._store:
                self._store.forget(room.code)
            self.on_change(room, False)
