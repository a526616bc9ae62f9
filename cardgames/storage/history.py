"""The history database: players, their finished games and their unfinished ones."""

import sqlite3
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgames.engine.money import CHIP, FRESH_BANKROLL
from cardgames.storage import schema
from cardgames.storage.database import PATIENCE_SECONDS, Database, Lock, a_few_of
from cardgames.storage.parts import Parts, append_parts, stored_parts
from cardgames.storage.schema import SOUND, whole
from cardgames.table.clock import GUESS_MS

PRACTICE = "practice "
"""What the game of a practice table's slot starts with."""
FIRST_BANKROLL = FRESH_BANKROLL * CHIP
RETRY_SECONDS = 0.5
# Long enough for another window's commit, and too short to spoil a game.
_MOMENT_SECONDS = 0.15
# Every card does this. An update in place writes one page, where REPLACE writes the index too.
_PUT_UNFINISHED = """INSERT INTO unfinished VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT (player, game, slot) DO UPDATE
    SET in_play = excluded.in_play, staked = excluded.staked, body = excluded.body"""
# A player's key has no capitals, so no release offers this row, counts its stake or writes to it.
_PUT_ASIDE = """UPDATE unfinished SET player = 'ASIDE ' || hex(randomblob(4)) || ' ' || player
    WHERE (player, game, slot) = (?, ?, ?)"""
# Each record notes the bankroll after it, which stands in for one that is lost.
_BANKROLL = f"""SELECT coalesce(
    (SELECT bankroll FROM players WHERE player = asked AND {whole("bankroll")}),
    (SELECT bankroll FROM records WHERE player = asked AND {whole("bankroll")} ORDER BY id DESC),
    {FIRST_BANKROLL}) FROM (SELECT ? AS asked)"""


class Profile(NamedTuple):
    """Someone who plays on this computer. The first player's `key` is empty."""

    key: str
    name: str


class Slot(NamedTuple):
    """Where one window keeps one unfinished game."""

    player: str
    game: str
    number: int

    @property
    def kind(self) -> str:
        return self.game.removeprefix(PRACTICE)


class SavedTable(NamedTuple):
    """A saved table. One that is not `in_play` is between games, and keeps only its cards."""

    in_play: bool
    staked: int
    body: str
    parts: Parts = Parts()
    """Those to be written with it. One that was read leaves them in the file."""


class Result(NamedTuple):
    """A finished game. `gain` is 1, 0 or -1, or in a game for chips, hundredths of a chip."""

    game: str
    finished: float
    practice: bool
    gain: int
    body: str
    reactions: Sequence[int] = ()
    banked: bool = False

    @property
    def chips(self) -> int | None:
        """Its effect on the bankroll, if it has one."""
        return self.gain if self.banked and not self.practice else None


class History(Database):
    """Results that cannot be written wait here, and go with the next write that succeeds."""

    def __init__(self, path: Path, only_reading: bool = False) -> None:
        super().__init__(path, schema.HISTORY, only_reading=only_reading)
        self._waiting: list[tuple[Profile, Result | int]] = []
        self._profiles: dict[str, Profile] = {}
        self._settings: dict[tuple[str, str], str] = {}
        self._plans: dict[str, str | None] = {}
        self._rows: list[tuple[str, Sequence[object]]] = []
        self._slots: dict[Slot, SavedTable | None] = {}
        self._left_unsaved: dict[Slot, Lock] = {}
        self._unsound: dict[str, list[int]] = {}
        self._checked_at: dict[str, object] = {}
        self._in_a_hurry = not only_reading

    @property
    def warning(self) -> str:
        return " ".join(filter(None, [super().warning, self.skipped]))

    @property
    def skipped(self) -> str:
        """The rows that `check` has found, in words."""
        named = [f"{table} {a_few_of(rows)}" for table, rows in self._unsound.items() if rows]
        return f"Skipped for a damaged value: {'; '.join(named)}." if named else ""

    def check(self, table: str) -> list[int]:
        """Find and report the rows that every query of `table` leaves out.

        This reads the whole table, so it is done again only once another program has written.
        """
        version = self.read("PRAGMA data_version")
        if self.unreadable or self._checked_at.get(table) != version:
            rows = self.read(f"SELECT rowid FROM {table} WHERE NOT {SOUND[table]}")
            self._unsound[table] = sorted(row[0] for row in rows)
            self._checked_at[table] = version
        return self._unsound[table]

    def sound_records(self, column: str = "id") -> str:
        """A condition. Leaving the others out by number lets a query read the index alone."""
        return f"{column} NOT IN ({', '.join(map(str, self.check('records')))})"

    def check_all(self) -> None:
        self.check_pages()
        for table in filter(self._has, SOUND):
            self.check(table)

    def _has(self, table: str) -> bool:
        """A history that is only read stays at its version, which may be from before `table`."""
        return bool(self.read("SELECT 1 FROM sqlite_master WHERE name = ?", table))

    def profiles(self) -> list[Profile]:
        """A damaged name does not cost a player their games."""
        self.check("players")
        query = """SELECT player, iif(typeof(name) = 'text', name, player)
                   FROM players WHERE typeof(player) = 'text' ORDER BY rowid"""
        known = {row[0]: Profile(*row) for row in self.read(query)} | self._profiles
        return [profile for profile in known.values() if profile.key]

    def save_profile(self, profile: Profile, settings: Mapping[str, object] = {}) -> None:
        self._profiles[profile.key] = profile
        self._settings |= {(profile.key, key): str(value) for key, value in settings.items()}
        self.commit()

    def settings(self, player: str) -> dict[str, str]:
        """Those that the player has chosen for themselves, by key."""
        source = "settings" if self._has("settings") else f"({schema.SETTINGS_IN_WORDS})"
        query = f"SELECT key, value FROM {source} WHERE player = ? AND {SOUND['settings']}"
        waiting = {key: value for (who, key), value in self._settings.items() if who == player}
        return dict(self.read(query, player)) | waiting

    def plan(self, player: str) -> str | None:
        if player in self._plans:
            return self._plans[player]
        query = f"SELECT body FROM plans WHERE player = ? AND {SOUND['plans']}"
        rows = self.read(query, player) if self._has("plans") else []
        return rows[0][0] if rows else None

    def save_plan(self, player: str, body: str | None) -> None:
        self._plans[player] = body
        self.commit()

    def bankroll(self, player: str) -> int:
        saved = self.read(_BANKROLL, player)
        waiting = [_chips(change) or 0 for who, change in self._waiting if who.key == player]
        return (saved[0][0] if saved else FIRST_BANKROLL) + sum(waiting)

    def wins(self, player: str) -> dict[str, tuple[int, int]]:
        """By kind of record, the games won and the games played. Practice is left out."""
        query = f"""SELECT game, sum(gain > 0), count(*) FROM records
                   WHERE player = ? AND practice = 0 AND {self.sound_records()} GROUP BY game"""
        return {kind: (won, played) for kind, won, played in self.read(query, player)}

    def figure_of_wins(self, player: str, kinds: Collection[str], name: str) -> set[int]:
        """The values that one of a record's `figures` has had in the player's wins."""
        query = f"""SELECT DISTINCT iif(json_valid(body), json_extract(body, ?), NULL) FROM records
            WHERE player = ? AND practice = 0 AND gain > 0 AND {self.sound_records()}
            AND game IN ({", ".join("?" for _ in kinds)})"""
        rows = self.read(query, f"$.record.figures.{name}", player, *kinds)
        return {value for (value,) in rows if isinstance(value, int)}

    def recent_reactions(self, player: str, kinds: Collection[str], how_many: int) -> list[int]:
        """Oldest first, from games of these kinds of record."""
        query = f"SELECT ms {reactions_in(kinds)} ORDER BY rowid DESC LIMIT ?"
        return [row[0] for row in self.read(query, player, *kinds, how_many)][::-1]

    def best_reaction(self, player: str, kinds: Collection[str]) -> int | None:
        """A time too short to be anything but a guess is no best."""
        query = f"SELECT min(ms) {reactions_in(kinds)} AND ms >= ?"
        rows = self.read(query, player, *kinds, GUESS_MS)
        return rows[0][0] if rows else None

    def slots(self, player: str) -> dict[Slot, SavedTable]:
        """Games in play come first. Those that wait to be written are included."""
        query = f"""SELECT game, slot, in_play, staked, body FROM unfinished
                    WHERE player = ? AND {SOUND["unfinished"]} ORDER BY rowid DESC"""
        rows = self.read(query, player)
        saved = {Slot(player, game, number): SavedTable(*rest) for game, number, *rest in rows}
        latest = (saved | self._slots).items()
        games = [(slot, game) for slot, game in latest if game and slot.player == player]
        return dict(sorted(games, key=lambda pair: not pair[1].in_play))

    def parts(self, journal: str) -> Sequence[str]:
        waiting = {game.parts.journal: game.parts.bodies for game in self._slots.values() if game}
        return waiting.get(journal) or stored_parts(self, journal)

    def take(self, slot: Slot) -> Lock | None:
        """The window that holds the lock has the slot. None if another does."""
        name = f"{slot.game}-{slot.number}-{slot.player.encode().hex()}"
        lock = self._left_unsaved.pop(slot, None) or Lock(self.path.parent / "locks" / name)
        return lock if lock.take() else None

    def leave(self, slot: Slot, lock: Lock) -> None:
        """Until it is written, another window would find a game that has since moved on."""
        if slot in self._slots:
            self._left_unsaved[slot] = lock
        else:
            lock.release()

    def to_resume(self, player: str, is_known: Callable[[str], bool]) -> list[Slot]:
        """The games left in play that no window has open, newest first."""
        self.check("unfinished")
        free = []
        for slot, game in self.slots(player).items():
            if game.in_play and is_known(slot.kind) and (lock := self.take(slot)):
                self.leave(slot, lock)
                free.append(slot)
        return free

    def add(self, profile: Profile, change: Result | int) -> None:
        """Note a result, or chips given, for the next `commit`."""
        self._waiting.append((profile, change))

    def add_row(self, statement: str, values: Sequence[object]) -> None:
        self._rows.append((statement, values))

    def put(self, slot: Slot, game: SavedTable | None) -> None:
        self._slots[slot] = game

    def put_aside(self, slot: Slot) -> None:
        """Free the slot, and keep any game in it for a release that can read it."""
        if slot not in self._slots:
            self.add_row(_PUT_ASIDE, slot)
            self.put(slot, None)

    @property
    def is_behind(self) -> bool:
        """Whether anything waits to be written."""
        return bool(self._waiting or self._slots or self._rows or self._profiles or self._plans)

    @property
    def unsaved_results(self) -> int:
        return sum(isinstance(change, Result) for _, change in self._waiting)

    def commit(self) -> None:
        """Results, bankrolls and unfinished games change together or not at all."""
        if (self.is_behind or self.is_locked) and self.write(self._apply):
            for lock in self._left_unsaved.values():
                lock.release()
            self._waiting, self._rows, self._settings = [], [], {}
            self._slots, self._profiles, self._plans, self._left_unsaved = {}, {}, {}, {}

    def catch_up(self) -> None:
        """Call this every `RETRY_SECONDS`, to save as soon as another program lets go."""
        if self.is_locked:
            self.commit()

    def finish(self) -> None:
        """A last try, which waits for a lock."""
        self._in_a_hurry = False
        if self.is_behind:
            self.commit()
        self._in_a_hurry = True
        self.close()

    def close(self) -> None:
        super().close()
        self._checked_at = {}

    def reset(self, player: str) -> bool:
        """Forget a player's games and start their bankroll again. False if that failed."""

        def forget(db: sqlite3.Connection) -> None:
            for table in schema.PLAYERS_OWN:
                db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
            db.execute("UPDATE players SET bankroll = ? WHERE player = ?", (FIRST_BANKROLL, player))

        self.commit()
        self._checked_at = {}
        return not self.is_behind and self.write(forget)

    def _patience(self, was_locked: bool) -> float:
        if not self._in_a_hurry:
            return PATIENCE_SECONDS
        return 0 if was_locked else _MOMENT_SECONDS

    def _fill_gaps(self, db: sqlite3.Connection) -> None:
        query = "SELECT DISTINCT player FROM records WHERE typeof(player) = 'text'"
        for (player,) in db.execute(query).fetchall():
            _enrol(db, Profile(player, player))
        db.execute(
            f"INSERT OR IGNORE INTO settings {schema.SETTINGS_IN_WORDS}"
        )  # From an old file.
        # A lost record's number is not used again, since its reactions may still have it.
        db.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, (SELECT coalesce(max(record), 0) "
            f"FROM reactions WHERE {SOUND['reactions']}))"
        )

    def _apply(self, db: sqlite3.Connection) -> None:
        for profile in self._profiles.values():
            _enrol(db, profile)
        for owner_and_key, value in self._settings.items():
            db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (*owner_and_key, value))
        for key, body in self._plans.items():
            db.execute("DELETE FROM plans WHERE player = ?", (key,))
            if body:
                db.execute("INSERT INTO plans VALUES (?, ?, ?)", (time.time(), key, body))
        for profile, change in self._waiting:
            _enrol(db, profile)
            bankroll = _bank(db, profile.key, _chips(change))
            if isinstance(change, Result):
                _insert(db, profile.key, change, bankroll)
        for statement, values in self._rows:
            db.execute(statement, values)
        for slot, game in self._slots.items():
            if game:
                db.execute(_PUT_UNFINISHED, (*slot, game.in_play, game.staked, game.body))
                append_parts(db, {"/".join(map(str, slot)): game.parts})
            else:
                db.execute("DELETE FROM unfinished WHERE (player, game, slot) = (?, ?, ?)", slot)


def reactions_in(kinds: Collection[str]) -> str:
    """The end of a query that takes a player and then the `kinds`. Practice is left out."""
    return f"""FROM reactions WHERE player = ? AND practice = 0 AND {SOUND["reactions"]}
        AND record IN (SELECT id FROM records WHERE game IN ({", ".join("?" for _ in kinds)}))"""


def _chips(change: Result | int) -> int | None:
    return change.chips if isinstance(change, Result) else change


def _enrol(db: sqlite3.Connection, profile: Profile) -> None:
    row = (profile.key, profile.name, profile.key)
    db.execute(f"INSERT OR IGNORE INTO players VALUES (?, ?, ({_BANKROLL}), NULL)", row)


def _bank(db: sqlite3.Connection, player: str, chips: int | None) -> int | None:
    """Add, rather than set, so that two windows at once lose no chip."""
    if chips is None:
        return None
    bankroll: int = db.execute(_BANKROLL, (player,)).fetchone()[0] + chips
    db.execute("UPDATE players SET bankroll = ? WHERE player = ?", (bankroll, player))
    return bankroll


def _insert(db: sqlite3.Connection, player: str, result: Result, bankroll: int | None) -> None:
    game, finished, practice, gain, body, times, _ = result
    row = (player, game, finished, practice, gain, bankroll, body)
    record = db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    reactions = [(record, player, practice, ms) for ms in times]
    db.executemany("INSERT INTO reactions VALUES (?, ?, ?, ?)", reactions)
