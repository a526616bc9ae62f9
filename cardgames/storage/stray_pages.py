"""Pages of rows that are whole, but that no query reaches because a page above them is bad.

SQLite still reads the rows. This only finds the pages: https://sqlite.org/fileformat.html
"""

import shutil
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

_BRANCH, _LEAF = b"\x05", b"\x0d"
_FAULTS = (sqlite3.Error, UnicodeDecodeError, struct.error)
_MOVE_ROOT = "UPDATE sqlite_master SET rootpage = ? WHERE name = ?"
_READ_SCHEMA_AGAIN = "PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON"


class Strays(NamedTuple):
    """A database's bytes, and the numbers of its stray pages."""

    data: bytearray
    pages: list[int]

    def rows(self, table: str, select: str) -> list[Any]:
        """What `select` finds when each page in turn stands in for `table`, in a copy."""
        rows: list[Any] = []
        if not self.pages:
            return rows
        self.data[18:20] = b"\1\1"  # A database in memory cannot have a write-ahead log.
        with suppress(*_FAULTS), closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            copy.deserialize(self.data)
            copy.text_factory = lambda text: text.decode(errors="replace")
            copy.execute("PRAGMA writable_schema = ON")
            for page in self.pages:
                with suppress(*_FAULTS):
                    copy.execute(_MOVE_ROOT, (page, table))
                    copy.executescript(_READ_SCHEMA_AGAIN)
                    rows += copy.execute(select).fetchall()
        return rows


def below_bad_pages(source: sqlite3.Connection) -> Strays:
    with suppress(*_FAULTS):
        roots = source.execute("SELECT rootpage FROM sqlite_master WHERE rootpage > 0").fetchall()
        data = bytearray(source.serialize())
        return Strays(data, _Pages(data, _page_size(source)).strays(root for (root,) in roots))
    return Strays(bytearray(), [])


def below_a_bad_first_page(path: Path, model: sqlite3.Connection) -> Strays:
    """The first page lists the tables, so every page is stray. `model` lends its own list."""
    size = _page_size(model)
    first = bytearray(model.serialize()[:size])
    first[28:40] = bytes(12)  # The model's length and free pages are not this file's.
    with TemporaryDirectory() as folder, suppress(*_FAULTS):
        # On disk, so that SQLite adds the commits that are only in the log.
        mended = shutil.copyfile(path, Path(folder, "mended"))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{mended}-wal")
        with mended.open("r+b") as file:
            file.write(first)
        with closing(sqlite3.connect(mended)) as db:
            db.execute("PRAGMA writable_schema = ON")
            data = bytearray(db.serialize())
        return Strays(data, _Pages(data, size).leaves_in_use())
    return Strays(bytearray(), [])


def _page_size(db: sqlite3.Connection) -> int:
    size: int = db.execute("PRAGMA page_size").fetchone()[0]
    return size


class _Pages:
    def __init__(self, data: bytearray, size: int) -> None:
        self._data, self._size = data, size
        self._all = range(2, len(data) // size + 1)

    def strays(self, roots: Iterable[int]) -> list[int]:
        """A free page may hold deleted rows, so there are none unless all free pages are known."""
        free = self._free()
        if len(free) != self._number(1, 36):
            return []
        return self._leaves_except(free | self._reached(roots))

    def leaves_in_use(self) -> list[int]:
        """With no header to say where the lists of free pages are, they are known by their look."""
        trunks = filter(self._looks_like_a_trunk, self._all)
        return self._leaves_except({page for trunk in trunks for page in self._listed(trunk)})

    def _leaves_except(self, known: set[int]) -> list[int]:
        return [page for page in self._all if self._kind(page) == _LEAF and page not in known]

    def _looks_like_a_trunk(self, page: int) -> bool:
        """Any other page starts with its kind or with text, which read as huge numbers."""
        return self._number(page, 0) < self._all.stop and self._number(page, 4) < self._size // 4

    def _listed(self, trunk: int) -> list[int]:
        listed = min(self._number(trunk, 4), self._size // 4 - 2)
        return [self._number(trunk, 8 + 4 * n) for n in range(listed)]

    def _free(self) -> set[int]:
        free: set[int] = set()
        trunk = self._number(1, 32)
        while trunk and trunk not in free:
            free |= {trunk, *self._listed(trunk)}
            trunk = self._number(trunk, 0)
        return free

    def _reached(self, roots: Iterable[int]) -> set[int]:
        reached, waiting = set(), list(roots)
        while waiting:
            if (page := waiting.pop()) not in reached:
                reached.add(page)
                with suppress(struct.error):
                    waiting.extend(self._children(page))
        return reached

    def _children(self, page: int) -> Iterator[int]:
        if self._kind(page) == _BRANCH:
            yield self._number(page, 8)
            for cell in range(self._number(page, 3, ">H")):
                yield self._number(page, self._number(page, 12 + 2 * cell, ">H"))

    def _kind(self, page: int) -> bytearray:
        start = (page - 1) * self._size
        return self._data[start : start + 1]

    def _number(self, page: int, offset: int, form: str = ">I") -> int:
        number: int = struct.unpack_from(form, self._data, (page - 1) * self._size + offset)[0]
        return number
