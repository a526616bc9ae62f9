"""A lock between processes that ends when its holder does, however that happens."""

import sqlite3
from pathlib import Path


class Lock:
    """SQLite's own file locking, which works the same on every platform."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._holder: sqlite3.Connection | None = None

    def take(self, patience: float = 0) -> bool:
        """False only if someone else holds it. Where no file can be made, nobody does."""
        if self._holder:
            return True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._holder = sqlite3.connect(self._path, timeout=patience, isolation_level=None)
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN IMMEDIATE")
        except (OSError, ValueError, sqlite3.Error) as error:
            self.release()
            return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._holder:
            self._holder.close()
        self._holder = None
