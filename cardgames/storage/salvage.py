"""Copying every row that can still be read out of a damaged SQLite file."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

Row = Any
"""A tuple of whatever its query asked for."""
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SINGLE_STEPS = 5000
_LAST_ROWID = 2**63 - 1
_MOST_GAPS = 3
_RECOVER = "The .recover command of sqlite3 may find more."
FAULTS = (sqlite3.Error, UnicodeDecodeError)
"""SQLite's complaint about a schema quotes it, even where it is no longer text."""


class Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_NOTADB


def error_code(error: Exception) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def is_damage(error: Exception) -> bool:
    return isinstance(error, UnicodeDecodeError) or error_code(error) in _DAMAGED


@dataclass(slots=True)
class Salvage:
    """How many rows were copied from each table, and which could not be, in words."""

    copied: dict[str, int] = field(default_factory=dict)
    gaps: list[str] = field(default_factory=list)

    @property
    def kept(self) -> str:
        counts = [f"{table} {rows:,}" for table, rows in self.copied.items() if rows]
        return ", ".join(counts) or "nothing"

    @property
    def lost(self) -> str:
        if not self.gaps:
            return "Every row could still be read."
        if not any(self.copied.values()):
            return f"None of it could be read. {_RECOVER}"
        more = ", and more" if len(self.gaps) > _MOST_GAPS else ""
        return f"Could not be read: {', '.join(self.gaps[:_MOST_GAPS])}{more}. {_RECOVER}"


def copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> Salvage:
    """`target` has its tables, empty. An error that is not damage is raised."""
    if sys.version_info >= (3, 12):  # Apple's SQLite is defensive, and would ignore the next line.
        source.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, False)
    source.execute("PRAGMA writable_schema = ON")  # Or a file that is cut short gives nothing.
    if not (listed := _table_names(source)):
        return Salvage(gaps=["its list of tables"])
    salvage, is_older = Salvage(), 0 < version_of(source) < version_of(target)
    for table in _table_names(target):
        if table in listed or not is_older:  # A table of a later version has lost nothing.
            columns = ["rowid", *(row[1] for row in target.execute(f"PRAGMA table_info({table})"))]
            names, values = ", ".join(columns), ", ".join("?" * len(columns))
            rows = _Walk(source, table, names).rows(salvage.gaps)
            insert = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({values})"
            salvage.copied[table] = target.executemany(insert, rows).rowcount
    return salvage


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def _table_names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    try:
        return [name for (name,) in db.execute(query)]
    except FAULTS as error:
        if is_damage(error) or error_code(error) == sqlite3.SQLITE_ERROR:  # An unknown format.
            return []
        raise


class _Walk:
    """A scan stops at a bad page, but a look-up by rowid goes round it."""

    def __init__(self, db: sqlite3.Connection, table: str, columns: str) -> None:
        self._db, self._table = db, table
        self._select = f"SELECT {columns} FROM {table}"

    def rows(self, gaps: list[str]) -> Iterator[Row]:
        """Those that cannot be read are named in `gaps`."""
        last = 0
        while True:
            try:
                found = self._fetch("> ? ORDER BY rowid LIMIT 1", last)
                if found and found[0][0] <= last:
                    raise Damaged
            except Damaged:
                found = self._beyond(last)
                gaps.append(self._gap(last, found))
            if not found:
                return
            yield from found
            last = found[-1][0]

    def _gap(self, last: int, following: list[Row]) -> str:
        if following:
            return f"{self._table} {last + 1} to {following[0][0] - 1}"
        return f"{self._table} after {last}" if last else f"any {self._table}"

    def _beyond(self, last: int) -> list[Row]:
        """The first rows past the damage. Single steps miss nothing between two bad pages."""
        step, probe = 1, last + 1
        while probe < _LAST_ROWID:
            with suppress(Damaged):
                found = self._fetch("> ? ORDER BY rowid LIMIT 1", probe)
                if not found or found[0][0] > probe:
                    return [*self._back_from(probe, last), *found]
            if probe - last > _SINGLE_STEPS:
                step *= 2
            probe += step
        return []

    def _back_from(self, probe: int, last: int) -> list[Row]:
        """What a long step jumped over."""
        rows = []
        with suppress(Damaged):
            while found := self._fetch("<= ? ORDER BY rowid DESC LIMIT 1", probe):
                if not last < found[0][0] <= probe:
                    break
                rows += found
                probe = found[0][0] - 1
        return rows[::-1]

    def _fetch(self, where: str, rowid: int) -> list[Row]:
        try:
            return self._db.execute(f"{self._select} WHERE rowid {where}", (rowid,)).fetchall()
        except FAULTS as error:
            if is_damage(error) or error_code(error) == sqlite3.SQLITE_ERROR:  # No such table.
                raise Damaged from error
            raise
