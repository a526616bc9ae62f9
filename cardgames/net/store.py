"""A server's tables on disk. Nobody is told of a move until it is there."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from cardgames.net.protocol import NetError
from cardgames.net.room import Room
from cardgames.storage import schema
from cardgames.storage.codec import DAMAGE, decoder, encode
from cardgames.storage.database import Database
from cardgames.storage.lock import Lock
from cardgames.tables.blackjack.saved import SavedBlackjack
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.clock import Clock
from cardgames.tables.deals import SecretDeals
from cardgames.tables.keeper import Keeper
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.snap.view import SavedSnap
from cardgames.tables.table import Table

# One statement for a whole batch: each return to Python would wait for the busy event loop.
_SAVE = "REPLACE INTO rooms SELECT key, value FROM json_each(?) WHERE type != 'null'"
_FORGET = "DELETE FROM rooms WHERE code IN (SELECT value FROM json_each(?))"


class SavedRoom(msgspec.Struct, omit_defaults=True):
    """`tokens` are hashed."""

    first: bool
    tokens: dict[int, str]
    blackjack: SavedBlackjack | None = None
    snap: SavedSnap | None = None

    def table(self, clock: Clock) -> Table[Any]:
        saved: Any = self.blackjack or self.snap
        table = (BlackjackTable if self.blackjack else SnapTable)(saved.setup, SecretDeals(), clock)
        table.restore(saved)
        return table


class Store:
    """Changes made while one batch is being committed make up the next."""

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):  # The first write says why, and the server plays on.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = Lock(folder / "locks" / "serving")
        if not self._lock.take():
            raise NetError(f"Another server is using {folder}. Give each its own --data folder.")
        self._database = Database(folder.absolute() / "server.sqlite3", schema.SERVER, durable=True)
        self.rooms = self._load()
        self.on_warning: Callable[[str], None] = lambda warning: None
        self._changed: dict[str, RoomKeeper | None] = {}
        self._held: list[Callable[[], None]] = []
        self._thread = ThreadPoolExecutor(1)
        self._committing: asyncio.Task[None] | None = None

    @property
    def warning(self) -> str:
        return self._database.warning

    def _load(self) -> dict[str, SavedRoom]:
        rooms, decode = {}, decoder(SavedRoom).decode
        for code, body in self._database.read("SELECT code, body FROM rooms"):
            try:
                room = decode(body)
                (room.blackjack or room.snap).checked()
                rooms[code] = room
            except (*DAMAGE, AttributeError):
                self._database.notice = f"Table {code} was damaged, and cannot be opened again."
        if self._database.refusal:
            self._lock.release()
            raise self._database.refusal
        return rooms

    def note(self, code: str, keeper: "RoomKeeper | None", then: Callable[[], None]) -> None:
        """Save a room, or with no `keeper` forget it."""
        self._changed[code] = keeper
        self._held.append(then)
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_batches())

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._thread.shutdown()
        self._database.close()
        self._lock.release()

    async def _commit_batches(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._held:
                batch = {code: keeper and keeper.saved() for code, keeper in self._changed.items()}
                held, changed, warning = self._held, self._changed, self.warning
                self._held, self._changed = [], {}
                gone = encode([code for code in batch if batch[code] is None]).decode()
                if not await loop.run_in_executor(
                    self._thread, self._write, encode(batch).decode(), gone
                ):
                    self._changed = changed | self._changed
                if self.warning != warning:
                    self.on_warning(self.warning or "Saving again.")
                for tell in held:
                    tell()
        finally:
            self._committing = None

    def _write(self, batch: str, gone: str) -> bool:
        return self._database.write(
            lambda db: (db.execute(_SAVE, (batch,)), gone == "[]" or db.execute(_FORGET, (gone,)))
        )


class RoomKeeper(Keeper):
    def __init__(self, store: Store, room: Room, first: bool) -> None:
        self._store, self._room, self._first = store, room, first

    def keep(self, then: Callable[[], None]) -> None:
        self._store.note(self._room.code, self, then)

    def saved(self) -> SavedRoom:
        table = self._room.table
        return SavedRoom(self._first, self._room.tokens, **{table.game: table.save()})
