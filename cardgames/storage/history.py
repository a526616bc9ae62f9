"""The history database: players, their finished games and their unfinished ones."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardgames.engine.blackjack.house import FRESH_BANKROLL
from cardgames.engine.money import CHIP
from cardgames.storage import schema
from cardgames.storage.database import Database
from cardgames.storage.lock import Lock

PRACTICE = "practice "
"""What the game of a practice table's slot starts with."""
FIRST_BANKROLL = FRESH_BANKROLL * CHIP
# Every card does this. An update in place writes one page, where REPLACE writes the index too.
_PUT_UNFINISHED = """INSERT INTO unfinished VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    ON CONFLICT (player, game, slot) DO UPDATE SET in_play = ?4, staked = ?5, body = ?6"""


class Profile(NamedTuple):
    """Someone who plays on this computer. The first player's `key` is empty."""

    key: str
    name: str
    speed: str | None = None


class Slot(NamedTuple):
    """Where one window keeps one unfinished game."""

    player: str
    game: str
    number: int


class Unfinished(NamedTuple):
    """A saved table. One that is not `in_play` is only a shoe between rounds."""

    in_play: bool
    staked: int
    body: str


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game. `gain` is 1, 0 or -1, or at a Casino table, hundredths of a chip."""

    game: str
    finished: float
    practice: bool
    gain: int
    body: str
    reactions: Sequence[int] = ()

    @property
    def chips(self) -> int | None:
        """Its effect on the bankroll, if it has one."""
        return self.gain if self.game == "casino" and not self.practice else None


class History(Database):
    """Results that cannot be written wait here, and go with the next write that succeeds."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, schema.HISTORY)
        self._waiting: list[tuple[Profile, Result | int]] = []
        self._rows: list[tuple[str, Sequence[object]]] = []
        self._slots: dict[Slot, Unfinished | None] = {}

    def profiles(self) -> list[Profile]:
        query = "SELECT player, name, speed FROM players WHERE player != '' ORDER BY rowid"
        return [Profile(*row) for row in self.read(query)]

    def save_profile(self, profile: Profile) -> None:
        def change(db: sqlite3.Connection) -> None:
            _enrol(db, profile)
            db.execute(
                "UPDATE players SET speed = ? WHERE player = ?", (profile.speed, profile.key)
            )

        self.write(change)

    def bankroll(self, player: str, at: Slot | None = None) -> int:
        """With `at`, what is left to bet there after the stakes of rounds open elsewhere."""
        saved = self.read("SELECT bankroll FROM players WHERE player = ?", player)
        waiting = [_chips(change) or 0 for who, change in self._waiting if who.key == player]
        stakes = self.read("SELECT game, slot, staked FROM unfinished WHERE player = ?", player)
        elsewhere = [staked for *where, staked in stakes if at and Slot(player, *where) != at]
        return (saved[0][0] if saved else FIRST_BANKROLL) + sum(waiting) - sum(elsewhere)

    def recent_reactions(self, player: str, how_many: int) -> list[int]:
        query = (
            "SELECT ms FROM reactions WHERE player = ? AND NOT practice ORDER BY rowid DESC LIMIT ?"
        )
        return [row[0] for row in self.read(query, player, how_many)][::-1]

    def slots(self, player: str) -> dict[Slot, Unfinished]:
        """Games in play come first."""
        query = """SELECT game, slot, in_play, staked, body FROM unfinished WHERE player = ?
                   ORDER BY in_play DESC, rowid DESC"""
        rows = self.read(query, player)
        return {Slot(player, game, number): Unfinished(*rest) for game, number, *rest in rows}

    def lock(self, slot: Slot) -> Lock:
        """The window that holds this has the slot."""
        return Lock(
            self.path.parent / "locks" / f"{slot.game}-{slot.number}-{slot.player.encode().hex()}"
        )

    def to_resume(self, player: str) -> Slot | None:
        """A game left in play that no window has open."""
        for slot, game in self.slots(player).items():
            lock = self.lock(slot)
            if game.in_play and lock.take():
                lock.release()
                return slot
        return None

    def add(self, profile: Profile, change: Result | int) -> None:
        """Note a result, or chips given, for the next `commit`."""
        self._waiting.append((profile, change))

    def add_row(self, statement: str, values: Sequence[object]) -> None:
        self._rows.append((statement, values))

    def put(self, slot: Slot, game: Unfinished | None) -> None:
        self._slots[slot] = game

    def commit(self) -> None:
        """Results, bankrolls and unfinished games change together or not at all."""
        if (self._waiting or self._slots or self._rows) and self.write(self._apply):
            self._waiting.clear()
            self._slots.clear()
            self._rows.clear()

    def reset(self, player: str) -> None:
        """Forget a player's games and start their bankroll again."""

        def forget(db: sqlite3.Connection) -> None:
            for table in schema.PLAYERS_OWN:
                db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
            db.execute("UPDATE players SET bankroll = ? WHERE player = ?", (FIRST_BANKROLL, player))

        self.commit()
        self.write(forget)

    def _apply(self, db: sqlite3.Connection) -> None:
        for profile, change in self._waiting:
            _enrol(db, profile)
            bankroll = _bank(db, profile.key, _chips(change))
            if isinstance(change, Result):
                _insert(db, profile.key, change, bankroll)
        for statement, values in self._rows:
            db.execute(statement, values)
        for slot, game in self._slots.items():
            if game:
                db.execute(_PUT_UNFINISHED, (*slot, *game))
            else:
                db.execute("DELETE FROM unfinished WHERE (player, game, slot) = (?, ?, ?)", slot)


def _chips(change: Result | int) -> int | None:
    return change.chips if isinstance(change, Result) else change


def _enrol(db: sqlite3.Connection, profile: Profile) -> None:
    row = (profile.key, profile.name, FIRST_BANKROLL, profile.speed)
    db.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?)", row)


def _bank(db: sqlite3.Connection, player: str, chips: int | None) -> int | None:
    """Add, rather than set, so that two windows at once lose no chip."""
    if chips is None:
        return None
    db.execute("UPDATE players SET bankroll = bankroll + ? WHERE player = ?", (chips, player))
    return int(db.execute("SELECT bankroll FROM players WHERE player = ?", (player,)).fetchone()[0])


def _insert(db: sqlite3.Connection, player: str, result: Result, bankroll: int | None) -> None:
    row = (
        player,
        result.game,
        result.finished,
        result.practice,
        result.gain,
        bankroll,
        result.body,
    )
    record = db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    reactions = [(record, player, result.practice, ms) for ms in result.reactions]
    db.executemany("INSERT INTO reactions VALUES (?, ?, ?, ?)", reactions)
