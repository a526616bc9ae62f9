"""Finished games: what is stored of each, and reading them back."""

import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardgames.engine.errors import CardGamesError
from cardgames.storage.history import History, Result
from cardgames.storage.schema import SOUND
from cardgames.table.contract import AnyGame, Exported
from cardgames.table.entry import GameEntry, Games, RecordKind
from cardgames.table.messages import StoredGame, TableUpdate

_PAGE = 1000
_SOUND_RECORDS = f"SELECT * FROM records WHERE {SOUND['records']}"


def result_of(
    game: AnyGame, kind: RecordKind, stored: StoredGame[Any, Any], gain: int, practice: bool
) -> Result:
    body = game.formats.finished.write(stored).decode()
    return Result(kind.name, time.time(), practice, gain, body, game.reactions(stored), kind.banked)


class Retold(NamedTuple):
    """A past game, as its seat saw it."""

    entry: GameEntry
    stored: StoredGame[Any, Any]
    updates: Sequence[TableUpdate]

    @property
    def replay_command(self) -> str:
        return self.entry.game.replay_command(self.stored.record) if self.stored.record else ""


class PastGame(NamedTuple):
    id: int
    player: str
    game: str
    finished: float
    practice: bool
    gain: int
    bankroll: int | None
    stored: str

    def retold(self, games: Games) -> Retold:
        try:
            entry = games.of_record(self.game)
            stored = entry.game.formats.finished.read(self.stored)
            updates = entry.game.updates_of(stored)
            updates[0]
        except Exception:  # Damage can break a game in any way.
            raise self._damage() from None
        return Retold(entry, stored, updates)

    def exported(self, games: Games) -> Exported:
        try:
            game = games.of_record(self.game).game
            return game.export(game.formats.finished.read(self.stored))
        except Exception:
            raise self._damage() from None

    def _damage(self) -> CardGamesError:
        return CardGamesError(f"Record {self.id} is damaged and cannot be read.")

    @property
    def result(self) -> str:
        return "win" if self.gain > 0 else "lose" if self.gain else "tie"


def past_games(history: History, player: str | None) -> Iterator[PastGame]:
    """Oldest first, a page at a time. With no `player`, everyone's."""
    query = f"{_SOUND_RECORDS} AND id > ? AND player = coalesce(?, player) ORDER BY id LIMIT ?"
    after = 0
    while rows := history.read(query, after, player, _PAGE):
        yield from (PastGame(*row) for row in rows)
        after = rows[-1][0]


def newest_first(history: History, player: str) -> list[int]:
    rows = history.read("SELECT id FROM records WHERE player = ?", player)
    return sorted({row[0] for row in rows}.difference(history.check("records")), reverse=True)


def past_game(history: History, record: int) -> PastGame | None:
    rows = history.read(f"{_SOUND_RECORDS} AND id = ?", record)
    return PastGame(*rows[0]) if rows else None
