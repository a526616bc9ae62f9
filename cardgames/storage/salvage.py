"""Copying every row that can still be read out of a damaged SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cardgames.storage.stray_pages import Strays, below_a_bad_first_page, below_bad_pages

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SINGLE_STEPS = 5000
_LAST_ROWID = 2**63 - 1
_MOST_GAPS = 3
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
            return "None of it could be read."
        more = ", and more" if len(self.gaps) > _MOST_GAPS else ""
        return f"Could not be read: {', '.join(self.gaps[:_MOST_GAPS])}{more}."


def copy_rows(source: sqlite3.Connection, path: Path, target: sqlite3.Connection) -> Salvage:
    """`source` is open at `path`, and `target` has its tables, empty.

    An error that is not damage is raised.
    """
    salvage = Salvage()
    source.execute("PRAGMA writable_schema = ON")  # Or a file that is cut short gives nothing.
    tables = [_Table(target, name) for name in _table_names(target)]
    if listed := _table_names(source):
        is_older = 0 < version_of(source) < version_of(target)
        for table in tables:
            if is_older and table.name not in listed:
                continue  # It came with a later version, so nothing of it is lost.
            salvage.copied[table.name], gaps = _copy_table(source, table)
            salvage.gaps += [gap.in_words(table.name) for gap in gaps]
    else:
        strays = below_a_bad_first_page(path, target)
        salvage.copied = {table.name: table.add(table.rows_among(strays)) for table in tables}
        salvage.gaps = ["its list of tables, so some rows may be missing"]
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


class _Table:
    """One that rows are copied into."""

    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self._db, self.name = db, name
        self._declared = db.execute(f"PRAGMA table_info({name})").fetchall()
        self.columns = ", ".join(["rowid", *(column[1] for column in self._declared)])

    def add(self, rows: Iterable[Any]) -> int:
        values = "?" + ", ?" * len(self._declared)
        insert = f"INSERT OR IGNORE INTO {self.name} ({self.columns}) VALUES ({values})"
        return self._db.executemany(insert, rows).rowcount

    def rows_among(self, strays: Strays) -> list[Any]:
        """A page does not say whose it is, but no two tables have columns of the same types."""
        fits = " AND ".join(
            f"typeof({name}) IN ('{kind.lower()}', '{kind.lower() if required or key else 'null'}')"
            for _, name, kind, required, _, key in self._declared
        )
        select = f"SELECT {self.columns} FROM {self.name} NOT INDEXED WHERE {fits}"
        return strays.rows(self.name, select)


class _Gap(NamedTuple):
    """The rows that are missing between two that were read, or at the end."""

    last: int
    following: int | None

    def holds(self, rowid: int) -> bool:
        return self.last < rowid < (self.following or _LAST_ROWID)

    def without(self, rowids: list[int]) -> list["_Gap"]:
        found = sorted(set(filter(self.holds, rowids)))
        if not found:
            return [self]
        parts = map(_Gap, [self.last, *found], [*found, self.following])
        return [part for part in parts if part.following != part.last + 1]

    def in_words(self, table: str) -> str:
        if self.following:
            return f"{table} {self.last + 1} to {self.following - 1}"
        return f"{table} after {self.last}" if self.last else f"any {table}"


def _copy_table(source: sqlite3.Connection, table: _Table) -> tuple[int, list[_Gap]]:
    gaps: list[_Gap] = []
    copied = table.add(_Walk(source, table.name, table.columns).rows(gaps))
    if not gaps:
        return copied, []
    found = table.rows_among(below_bad_pages(source))
    rows = [row for row in found if any(gap.holds(row[0]) for gap in gaps)]
    rowids = [row[0] for row in rows]
    return copied + table.add(rows), [part for gap in gaps for part in gap.without(rowids)]


class _Walk:
    """A scan stops at a bad page, but a look-up by rowid goes round it."""

    def __init__(self, db: sqlite3.Connection, table: str, columns: str) -> None:
        self._db = db
        self._select = f"SELECT {columns} FROM {table}"

    def rows(self, gaps: list[_Gap]) -> Iterator[Any]:
        last = 0
        while True:
            try:
                found = self._fetch("> ? ORDER BY rowid LIMIT 1", last)
                if found and found[0][0] <= last:
                    raise Damaged
            except Damaged:
                found = self._beyond(last)
                gaps.append(_Gap(last, found[0][0] if found else None))
            if not found:
                return
            yield from found
            last = found[-1][0]

    def _beyond(self, last: int) -> list[Any]:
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

    def _back_from(self, probe: int, last: int) -> list[Any]:
        """What a long step jumped over."""
        rows = []
        with suppress(Damaged):
            while found := self._fetch("<= ? ORDER BY rowid DESC LIMIT 1", probe):
                if not last < found[0][0] <= probe:
                    break
                rows += found
                probe = found[0][0] - 1
        return rows[::-1]

    def _fetch(self, where: str, rowid: int) -> list[Any]:
        try:
            return self._db.execute(f"{self._select} WHERE rowid {where}", (rowid,)).fetchall()
        except FAULTS as error:
            if is_damage(error) or error_code(error) == sqlite3.SQLITE_ERROR:  # No such table.
                raise Damaged from error
            raise
