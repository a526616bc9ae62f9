"""A versioned SQLite file whose faults never stop a game."""

import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from cardgames.engine.errors import CardGamesError
from cardgames.storage.lock import Lock

_PATIENCE_SECONDS = 3
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class NewerFile(CardGamesError):
    """The file was written by a later release, and is left exactly as it is."""


class _Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


class Database:
    """`migrations[n]` takes the schema from version n to n + 1.

    `problem` says why the last write failed; `notice` says that a file was set aside.
    Commits always survive a killed process. `durable` ones survive a power cut too.
    """

    def __init__(self, path: Path, migrations: Sequence[str], durable: bool = False) -> None:
        self.path = path
        self.problem = ""
        self.notice = ""
        self.refusal: NewerFile | None = None
        self.unreadable = False
        self._file_id = 0
        self._read_only = False
        self._migrations = migrations
        self._durable = durable
        self._connection: sqlite3.Connection | None = None

    @property
    def warning(self) -> str:
        return " ".join(filter(None, [self.notice, self.problem]))

    def read(self, query: str, *values: object) -> list[Any]:
        """No rows if the file is missing or cannot be read."""
        if not (self._connection or os.path.lexists(self.path)):
            return []
        rows = self._attempt(lambda db: db.execute(query, values).fetchall())
        self.unreadable |= rows is None
        return rows or []

    def write(self, change: Callable[[sqlite3.Connection], object]) -> bool:
        """Make `change` in one transaction, and say whether it was saved."""

        def transact(db: sqlite3.Connection) -> bool:
            with db:
                db.execute("BEGIN IMMEDIATE")
                change(db)
            self.problem = ""
            return True

        if self._connection and (self._read_only or self._was_replaced()):
            self.close()
        return bool(self._attempt(transact))

    def _was_replaced(self) -> bool:
        with suppress(OSError):
            if self.path.stat().st_ino == self._file_id:
                return False
        self.notice = "The saved games were set aside or removed, so this is a new history."
        return True

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _attempt(self, work: Callable[[sqlite3.Connection], Any], second_try: bool = False) -> Any:
        try:
            if self._connection is None:
                self._open()
            assert self._connection
            return work(self._connection)
        except NewerFile as error:
            self.refusal, self.problem = error, f"Not saving: {error}"
        except (OSError, sqlite3.Error) as error:
            damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED
            if damaged and not second_try and self._set_aside():
                return self._attempt(work, second_try=True)
            why = getattr(error, "strerror", None) or error
            self.problem = f"Not saving: cannot write {self.path.name} ({why})."
        return None

    def _open(self) -> None:
        # Without the lock, two copies starting together would both create or migrate the file.
        lock = Lock(self.path.parent / "locks" / self.path.stem)
        lock.take(_PATIENCE_SECONDS)
        try:
            if not self.path.exists():
                self._create()
            self._file_id, self._read_only = self.path.stat().st_ino, False
            self._connection = self._connect()
            self._connection.text_factory = lambda data: data.decode(errors="replace")
            self._migrate(self._connection, self._version(self._connection))
        except BaseException:
            self.close()
            raise
        finally:
            lock.release()

    def _create(self) -> None:
        """Built under another name, so that a kill cannot leave half a file."""
        draft = self.path.with_suffix(".new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        for leftover in (draft, *_companions(draft), *_companions(self.path)):
            leftover.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        db = sqlite3.connect(draft, isolation_level=None)
        try:
            self._migrate(db, 0)
            db.execute("PRAGMA journal_mode = WAL")
        finally:
            db.close()
        draft.replace(self.path)

    def _connect(self) -> sqlite3.Connection:
        options: dict[str, Any] = {"isolation_level": None, "check_same_thread": False}
        db: sqlite3.Connection = sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, **options)
        try:
            db.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'}")
            db.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            db.close()
            if not isinstance(error, sqlite3.OperationalError) or "locked" in str(error):
                raise
            # A read-only folder has no room for the write-ahead log, but can still be read.
            self.problem = f"Not saving: cannot write {self.path.name} ({error})."
            self._read_only = True
            db = sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True, **options)
        return db

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise NewerFile(f"{self.path.name} is from a newer cardgames. Update to use it.")
        if version < 1:
            raise _Damaged
        return version

    def _migrate(self, db: sqlite3.Connection, version: int) -> None:
        if steps := self._migrations[version:]:
            latest = len(self._migrations)
            db.executescript(f"BEGIN; {''.join(steps)} PRAGMA user_version = {latest}; COMMIT;")

    def _set_aside(self) -> bool:
        self.close()
        stamp = time.strftime("%Y%m%d-%H%M%S")
        names = (self.path.with_name(f"{self.path.name}.damaged-{stamp}-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
            for old, new in zip(_companions(self.path), _companions(aside), strict=True):
                if old.exists():
                    old.rename(new)
        except OSError:
            return False
        self.notice = f"The saved games were damaged, and are set aside as {aside.name}."
        return True


def _companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]
