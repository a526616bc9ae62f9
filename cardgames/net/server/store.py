"""A server's tables on disk. Nobody is told of a move until it is there."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from cardgames.net.protocol import NetError
from cardgames.net.room.room import Room
from cardgames.net.room.saved import SavedRoom, save_room, table_in
from cardgames.storage import schema
from cardgames.storage.database import Database, Lock, a_few_of
from cardgames.storage.journal import Journal
from cardgames.storage.parts import Parts, append_parts, stored_parts
from cardgames.table.clock import Clock
from cardgames.table.entry import Games
from cardgames.table.messages import decoder, encode
from cardgames.table.names import sanitize
from cardgames.table.publisher import Saver
from cardgames.table.table import AnyTable

# One statement for a whole batch: each return to Python would wait for the busy event loop.
_SAVE = "REPLACE INTO rooms SELECT key, value FROM json_each(?) WHERE type != 'null'"
_FORGET = "DELETE FROM rooms WHERE code IN (SELECT value FROM json_each(?))"
# No table's code has this mark, so the row is never opened or written to again.
_ASIDE = "/aside-"
_SET_ASIDE = (
    f"UPDATE rooms SET code = code || '{_ASIDE}' || hex(randomblob(4)) "
    "WHERE code IN (SELECT value FROM json_each(?))"
)
_decode_room = decoder(SavedRoom).decode


def name_tables(codes: Sequence[str]) -> str:
    named = a_few_of([sanitize(code, 20) for code in codes])
    return f"{'table' if len(codes) == 1 else 'tables'} {named}"


class Store:
    """Changes made while one batch is being committed make up the next.

    Only a row that this server has opened or written is ever replaced or deleted. Any other
    stays, since a later release may read it, and moves aside if a new table needs its code.
    """

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):  # The first write says why, and the server plays on.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = Lock(folder / "locks" / "serving")
        if not self._lock.take():
            raise NetError(f"Another server is using {folder}. Give each its own --data folder.")
        self._database = Database(folder.absolute() / "server.sqlite3", schema.SERVER, durable=True)
        self.rooms: dict[str, SavedRoom] = {}
        self._bodies: dict[str, str] = {}
        self.unreadable: list[str] = []
        self._own: set[str] = set()
        self._load()
        self.on_warning: Callable[[str], None] = lambda warning: None
        self._savers: dict[str, RoomSaver] = {}
        self._changed: dict[str, RoomSaver | None] = {}
        self._held: list[Callable[[], None]] = []
        self._closed = False
        self._thread = ThreadPoolExecutor(1)
        self._committing: asyncio.Task[None] | None = None

    @property
    def warning(self) -> str:
        if not self.unreadable:
            return self._database.warning
        kept = f"Cannot read {name_tables(self.unreadable)}: kept in {self._database.path.name}."
        return f"{self._database.warning} {kept}".lstrip()

    def _load(self) -> None:
        for code, body in self._database.read("SELECT code, body FROM rooms"):
            if isinstance(code, str) and _ASIDE not in code:
                try:
                    self.rooms[code], self._bodies[code] = _decode_room(body), body
                except Exception:  # As in `table_in`.
                    self.unreadable.append(code)
        if self._database.refusal:
            self._lock.release()
            raise self._database.refusal

    def tables(self, games: Games, clock: Clock) -> dict[str, AnyTable]:
        """Take up the saved tables, by code. Their rows are then this server's to change."""
        tables, parts = {}, partial(stored_parts, self._database)
        for code, room in self.rooms.items():
            if table := table_in(self._bodies.pop(code), parts, room.standings, games, clock):
                tables[code] = table
            else:
                self.unreadable.append(code)
        self._own.update(tables)
        return tables

    def saver_for(self, room: Room, first: bool) -> "RoomSaver":
        saver = self._savers[room.code] = RoomSaver(self, room, first)
        return saver

    def forget(self, code: str) -> None:
        self._savers.pop(code, None)
        self.note(code, None, lambda: None)

    def note(self, code: str, saver: "RoomSaver | None", then: Callable[[], None]) -> None:
        """Save a room, or with no `saver` forget it."""
        self._changed[code] = saver
        self._held.append(then)
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_batches())

    async def close(self) -> set[str]:
        """Try once more to save what is not yet on disk. Return the codes of what still is not."""
        if self._committing:
            await self._committing
        if not self._closed:
            self._closed = True
            self._held.append(lambda: None)
            await self._commit_batches()
            self._thread.shutdown()
            self._database.close()
            self._lock.release()
        return {code for code, saver in self._changed.items() if saver}

    async def _commit_batches(self) -> None:
        try:
            while self._held:
                held, self._held = self._held, []
                await self._commit()
                for tell in held:
                    tell()
        finally:
            self._committing = None

    async def _commit(self) -> None:
        changed, self._changed = self._changed, {}
        batch = {code: saver and saver.saved() for code, saver in changed.items()}
        parts = {code: saver.journal.parts for code, saver in changed.items() if saver}
        new = [code for code in batch if batch[code] and code not in self._own]
        gone = [code for code in batch if not batch[code] and code in self._own]
        warning, notice = self._database.warning, self._database.notice
        if await asyncio.get_running_loop().run_in_executor(
            self._thread, self._write, encode(batch).decode(), parts, new, gone
        ):
            self._own.update(new)
            self._own.difference_update(gone)
        else:
            self._changed = changed | self._changed
        if self._database.notice != notice:  # The file is a new one, which lacks the idle tables.
            self._changed = self._savers | self._changed
            self._held.append(lambda: None)
        if self._database.warning != warning:
            is_mended = self._database.warning == notice
            self.on_warning("Saving again." if is_mended else self._database.warning)

    def _write(self, batch: str, parts: dict[str, Parts], new: list[str], gone: list[str]) -> bool:
        def change(db: sqlite3.Connection) -> None:
            if new:
                db.execute(_SET_ASIDE, (encode(new).decode(),))
            db.execute(_SAVE, (batch,))
            append_parts(db, parts)
            if gone:
                db.execute(_FORGET, (encode(gone).decode(),))

        return self._database.write(change)


class RoomSaver(Saver):
    def __init__(self, store: Store, room: Room, first: bool) -> None:
        self._store, self._room, self._first = store, room, first
        self.journal = Journal()

    def save_then(self, tell: Callable[[], None]) -> None:
        self._store.note(self._room.code, self, tell)

    def saved(self) -> dict[str, object]:
        room, table = self._room, self._room.table
        fields = msgspec.structs.asdict(save_room(room, self._first))
        return fields | {table.game: msgspec.Raw(self.journal.row(room.game, table.save()))}
