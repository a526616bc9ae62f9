"""The table of `parts`, in which a journal keeps the earlier moves of a long game."""

import json
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from cardgames.storage.database import Database

# By journal, how many parts the file has. One that has a gap is written again from the start.
_HELD = """SELECT json_group_object(value, (
    SELECT iif(count(*) = max(number) + 1, count(*), 0) FROM parts WHERE journal = value
)) FROM json_each(?)"""
_APPEND = """REPLACE INTO parts
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
        json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(?)"""


class Parts(NamedTuple):
    """Each is the table with one run of its moves. No other game has the same `journal`."""

    journal: str = ""
    bodies: tuple[str, ...] = ()


def append_parts(db: sqlite3.Connection, by_owner: Mapping[str, Parts]) -> None:
    """Add those that the file lacks. It is asked, since a write may have failed or been lost."""
    if not (journals := [parts.journal for parts in by_owner.values() if parts.bodies]):
        return
    held = json.loads(db.execute(_HELD, (json.dumps(journals),)).fetchone()[0])
    if rows := [
        (owner, number, journal, bodies[number])
        for owner, (journal, bodies) in by_owner.items()
        for number in range(held.get(journal, 0), len(bodies))
    ]:
        db.execute(_APPEND, (json.dumps(rows),))


def stored_parts(database: Database, journal: str) -> list[str]:
    query = "SELECT body FROM parts WHERE journal = ? ORDER BY number"
    return [body for (body,) in database.read(query, journal)]
