"""A versioned SQLite file whose faults never stop a game, and the lock between its users."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from cardgames.engine.errors import CardGamesError
from cardgames.storage.salvage import (
    FAULTS,
    Damaged,
    Row,
    Salvage,
    copy_rows,
    error_code,
    is_damage,
    version_of,
)

PATIENCE_SECONDS = 3.0
_MOST_NAMED = 5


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


class NewerFile(CardGamesError):
    """The file was written by a later release, and is left exactly as it is."""


class Database:
    """`migrations[n]` takes the schema from version n to n + 1.

    `problem` says why the last write failed; `notice` says that a file was damaged.
    Commits always survive a killed process. `durable` ones survive a power cut too.
    One that is `only_reading` never changes the file, even to migrate or mend it.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[str],
        durable: bool = False,
        only_reading: bool = False,
    ) -> None:
        self.path = path
        self.problem = ""
        self.notice = ""
        self.refusal: NewerFile | None = None
        self.unreadable = ""
        """Why a read failed, if one has."""
        self.failure = ""
        """Why the last write failed, as part of a sentence."""
        self.is_locked = False
        """Whether another program was in the way, and nothing has been written since."""
        self._file_id = 0
        self._immutable = False
        self._migrations = migrations
        self._durable = durable
        self._only_reading = only_reading
        self._connection: sqlite3.Connection | None = None
        self._waits: float | None = None

    @property
    def warning(self) -> str:
        return " ".join(filter(None, [self.notice, self.problem]))

    def read(self, query: str, *values: object) -> list[Row]:
        """No rows if the file is missing or cannot be read."""
        if not (self._connection or os.path.lexists(self.path)):
            return []
        rows: list[Row] = []
        if why := self._attempt(lambda db: rows.extend(db.execute(query, values).fetchall())):
            self.unreadable = why
        return rows

    def check_pages(self) -> None:
        """Meet any damage now, and not half way through a long read. This reads the whole file."""

        def check(db: sqlite3.Connection) -> None:
            if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise Damaged

        if os.path.lexists(self.path) and (why := self._attempt(check)):
            self.unreadable = why

    def write(self, change: Callable[[sqlite3.Connection], object]) -> bool:
        """Make `change` in one transaction, and say whether it was saved."""

        def transact(db: sqlite3.Connection) -> None:
            self._migrate(db)
            with db:
                db.execute("BEGIN IMMEDIATE")
                change(db)
            self.problem, self.is_locked = "", False

        assert not self._only_reading
        if self._connection and (self._immutable or self._was_replaced()):
            self.close()
        self.is_locked, was_locked = False, self.is_locked
        self.failure = self._attempt(transact, self._patience(was_locked))
        return not self.failure

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._waits = None

    def _patience(self, was_locked: bool) -> float:
        """How many seconds to wait for another program's lock."""
        return PATIENCE_SECONDS

    def _fill_gaps(self, db: sqlite3.Connection) -> None:
        """Work out what a damaged file has lost from what it has kept."""

    def _was_replaced(self) -> bool:
        with suppress(OSError):
            if self.path.stat().st_ino == self._file_id:
                return False
        self.notice = "The saved games were set aside or removed, so this is a new history."
        return True

    def _attempt(
        self, work: Callable[[sqlite3.Connection], object], patience: float | None = None
    ) -> str:
        """Return why it failed, if it did."""
        if patience is None:
            patience = self._patience(self.is_locked)
        try:
            try:
                work(self._connected(patience))
            except FAULTS as error:
                if not is_damage(error):
                    raise
                self._salvage(patience)
                work(self._connected(patience))
        except NewerFile as error:
            self.refusal, self.problem = error, f"Not saving: {error}"
            return "it is from a newer cardgames"
        except (OSError, *FAULTS) as error:
            if error_code(error) == sqlite3.SQLITE_BUSY:
                self.is_locked = True
                self.problem = f"Not saving yet: another program has locked {self.path.name}."
                return "another program has locked it"
            why = str(getattr(error, "strerror", None) or error) or "it is damaged"
            self.problem = f"Not saving: cannot write {self.path.name} ({why})."
            return why
        return ""

    def _connected(self, patience: float) -> sqlite3.Connection:
        if self._connection is None:
            try:
                self._open(patience)
            except BaseException:
                self.close()
                raise
        assert self._connection
        if patience != self._waits:
            self._connection.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")
            self._waits = patience
        return self._connection

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Without this, two copies together would both create, migrate or mend the file."""
        lock = Lock(self.path.parent / "locks" / self.path.stem)
        if not lock.take(PATIENCE_SECONDS):
            busy = sqlite3.OperationalError()
            busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise busy
        try:
            yield
        finally:
            lock.release()

    def _open(self, patience: float) -> None:
        if self._only_reading:
            self._connection = self._connect(patience)
            self._check_version(self._connection)
            return
        with self._alone():
            if not self.path.exists():
                if not self._successor.exists():
                    self._build_successor(lambda db: None)
                for leftover in _companions(self.path):
                    leftover.unlink(missing_ok=True)
                self._successor.replace(self.path)
            self._file_id = self.path.stat().st_ino
            db = self._connection = self._connect(patience)
            self._check_version(db)
            self._set_durability(db)
            # An old version can be read as it is. The first write tries again, and says why not.
            with suppress(sqlite3.OperationalError):
                self._migrate(db)

    def _connect(self, patience: float) -> sqlite3.Connection:
        # On closing, "rw" would fold in a log that it found, and "ro" would leave one behind.
        has_log = _companions(self.path)[0].exists()
        db = _connect(
            self.path, "mode=ro" if self._only_reading and has_log else "mode=rw", patience
        )
        self._immutable = False
        try:
            db.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            if is_damage(error):
                return db
            db.close()
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise
            # A read-only folder has no room for the write-ahead log, but can still be read.
            self.problem = f"Not saving: cannot write {self.path.name} ({error})."
            self._immutable = True
            db = _connect(self.path, "immutable=1", patience)
        return db

    def _set_durability(self, db: sqlite3.Connection) -> None:
        """On macOS a plain fsync leaves the data in the drive's cache."""
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        db.execute(f"PRAGMA fullfsync = {'ON' if self._durable else 'OFF'}")
        db.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'}")

    def _check_version(self, db: sqlite3.Connection) -> None:
        if version_of(db) > len(self._migrations):
            raise NewerFile(f"{self.path.name} is from a newer cardgames. Update to use it.")
        if version_of(db) < 1:
            raise Damaged

    def _migrate(self, db: sqlite3.Connection) -> None:
        version, latest = version_of(db), len(self._migrations)
        if not (steps := "".join(self._migrations[version:])):
            return
        try:
            with db:
                db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {latest};")
        except sqlite3.OperationalError as error:
            if error_code(error) != sqlite3.SQLITE_ERROR:
                raise
            if version_of(db) == version:  # Or else another window has just migrated it.
                raise Damaged from error  # Its tables are not those of its version.

    @property
    def _successor(self) -> Path:
        """A whole file that is about to take the real name, so that a kill cannot leave half."""
        return self.path.with_suffix(".next")

    def _build_successor(self, fill: Callable[[sqlite3.Connection], object]) -> None:
        draft = self.path.with_suffix(".new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        for leftover in (draft, *_companions(draft)):
            leftover.unlink(missing_ok=True)
        try:
            draft.touch(mode=0o600)
            with closing(_connect(draft, "mode=rw", 0)) as db:
                db.execute("PRAGMA fullfsync = ON")
                self._migrate(db)
                fill(db)
                db.execute("PRAGMA journal_mode = WAL")
            draft.replace(self._successor)
        finally:
            draft.unlink(missing_ok=True)

    def _salvage(self, patience: float) -> None:
        self.close()
        if self._only_reading:
            self._read_from_a_copy(patience)
            return
        with self._alone():
            if not self._was_replaced():  # By another window that met the same damage.
                self._start_again(patience)

    def _read_from_a_copy(self, patience: float) -> None:
        copy = sqlite3.connect("", isolation_level=None)  # SQLite removes it on closing.
        self._connection = copy
        self._migrate(copy)
        with closing(self._connect(patience)) as damaged:
            self.notice = f"{self.path.name} is damaged. {self._copy(damaged, copy).lost}"

    def _start_again(self, patience: float) -> None:
        """The damaged file stays where it is until all that can be read is safe in another."""
        found: list[Salvage] = []
        with closing(self._connect(patience)) as damaged:
            try:
                damaged.execute("BEGIN IMMEDIATE")  # Nobody may add to it meanwhile.
            except FAULTS as error:
                if not is_damage(error):
                    raise
            self._build_successor(lambda db: found.append(self._copy(damaged, db)))
        try:
            aside = _set_aside(self.path)
        except OSError:
            self._successor.unlink()
            raise
        self.notice = (
            f"The saved games were damaged, and are set aside as {aside.name}. "
            f"Carried over: {found[0].kept}. {found[0].lost}"
        )

    def _copy(self, damaged: sqlite3.Connection, db: sqlite3.Connection) -> Salvage:
        with db:
            db.execute("BEGIN")
            salvage = copy_rows(damaged, db)
            self._fill_gaps(db)
        return salvage


def a_few_of(rows: Sequence[object]) -> str:
    """For a warning that names rows."""
    more = f" and {len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else ""
    return ", ".join(map(str, rows[:_MOST_NAMED])) + more


def _connect(path: Path, how: str, patience: float) -> sqlite3.Connection:
    # A network path's host belongs in the URI's path, where SQLite accepts it.
    uri = path.absolute().as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    db = sqlite3.connect(
        f"{uri}?{how}", uri=True, timeout=patience, isolation_level=None, check_same_thread=False
    )
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def _set_aside(path: Path) -> Path:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.name}.damaged-{stamp}-{n}") for n in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    for old, new in zip(_companions(path), _companions(aside), strict=True):
        with suppress(FileNotFoundError):
            old.rename(new)
    return aside


def _companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]
