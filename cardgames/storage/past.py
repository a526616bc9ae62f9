"""A player's finished games and statistics, in figures and in words. Practice is kept apart."""

import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import chips
from cardgames.storage.history import History
from cardgames.storage.schema import SOUND
from cardgames.table.clock import GUESS_MS
from cardgames.table.contract import Exported
from cardgames.table.entry import GameEntry, Games, RecordKind
from cardgames.table.grammar import count, minutes
from cardgames.table.messages import StoredGame, TableUpdate
from cardgames.table.names import sanitize

_PAGE = 1000
_CHART_POINTS = 2000
_ROW = "{:<21}{:>7}{:>8}{:>8}{:>7}{:>9}{:>6}{:>11}"
_SOUND_RECORDS = f"SELECT * FROM records WHERE {SOUND['records']}"


class Retold(NamedTuple):
    """A past game, as its seat saw it."""

    entry: GameEntry
    stored: StoredGame[object, TableUpdate]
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


class GameStats(NamedTuple):
    """`streak` is the run that the last game ended: wins if positive, losses if negative."""

    played: int
    wins: int
    losses: int
    ties: int
    streak: int
    best_streak: int
    gain: int
    bests: dict[str, int] = {}
    """For a timed game that has been won: its `best_seconds` and `fewest_moves`."""


class Reactions(NamedTuple):
    """A player's times in one game, however it was played, from the oldest to the newest."""

    game: GameEntry
    times: list[int]

    @property
    def best_ms(self) -> int | None:
        return min(self.times, default=None)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times)) if self.times else None


class Stats(NamedTuple):
    """`bankrolls` run from the oldest to the newest.

    `reactions` has the first game in the list, and then any other in which the player has raced.
    """

    games: dict[str, GameStats]
    practice_games: int
    bankroll: int
    bankrolls: list[int]
    reactions: list[Reactions]


def gather_stats(history: History, player: str, games: Games) -> Stats:
    def column(query: str, *values: object) -> list[int]:
        return [row[0] for row in history.read(query, player, *values)]

    history.check("reactions")
    records = f"FROM records WHERE player = ? AND {history.sound_records()}"
    mine = f"{records} AND practice = 0"
    kinds = [games.record_kind(n) for (n,) in history.read(f"SELECT DISTINCT game {mine}", player)]
    results = {
        kind.name: _summarise(column(f"SELECT gain {mine} AND game = ? ORDER BY id", kind.name))
        for kind in kinds
        if kind.scored
    }
    for kind in kinds:
        if kind.timed and (times := history.figure_of_wins(player, [kind.name], "seconds")):
            moves = history.figure_of_wins(player, [kind.name], "moves")
            bests = {"best_seconds": min(times), "fewest_moves": min(moves, default=0)}
            results[kind.name] = results[kind.name]._replace(bests=bests)
    banked = [kind.name for kind in kinds if kind.banked]
    latest = f"""SELECT bankroll, gain {mine} AND game IN ({", ".join("?" for _ in banked)})
                 AND bankroll IS NOT NULL ORDER BY id DESC LIMIT ?"""
    rounds = history.read(latest, player, *banked, _CHART_POINTS)[::-1]
    start = [after - gain for after, gain in rounds[:1]]
    return Stats(
        results,
        sum(column(f"SELECT count(*) {records} AND practice = 1")),
        history.bankroll(player),
        start + [after for after, _ in rounds],
        _reactions(history, player, games),
    )


def _reactions(history: History, player: str, games: Games) -> list[Reactions]:
    """A time whose record is lost is the first game's, as every time once was."""
    # The `+` keeps this to the index, where a search by number would read the table.
    raced = """SELECT id, game FROM records
        WHERE player = ? AND practice = 0 AND +id IN (SELECT record FROM reactions)"""
    kinds = dict(history.read(raced, player))
    query = f"""SELECT ms, record FROM reactions
        WHERE player = ? AND practice = 0 AND ms >= ?
        AND {SOUND["reactions"]} AND {history.sound_records("record")} ORDER BY rowid"""
    first, *others = every = [Reactions(entry, []) for entry in games]
    by_kind = {kind: own for own in every for kind in own.game.record_names} | {None: first}
    for ms, record in history.read(query, player, GUESS_MS):
        if (kind := kinds.get(record)) in by_kind:
            by_kind[kind].times.append(ms)
    return [first, *(own for own in others if own.times)]


def _summarise(gains: list[int]) -> GameStats:
    """A tie neither ends a streak nor adds to it."""
    won = [gain > 0 for gain in gains if gain]
    runs = [len(list(run)) * (1 if is_win else -1) for is_win, run in groupby(won)] or [0]
    wins, losses, ties = won.count(True), won.count(False), gains.count(0)
    return GameStats(len(gains), wins, losses, ties, runs[-1], max(0, *runs), sum(gains))


def game_name(kind: RecordKind) -> str:
    """An unknown kind is called whatever the file calls it."""
    return sanitize(f"{kind.title}, {kind.how}" if kind.how else kind.title)


def results_table(stats: Stats, games: Games) -> list[str]:
    """A heading, and a line for each game that has been played."""
    heading = _ROW.format("Game", "Played", "Won", "Lost", "Tied", "Streak", "Best", "Chips")
    return [
        heading,
        *(_results_row(games.record_kind(game), row) for game, row in stats.games.items()),
        *(
            f"{game_name(games.record_kind(game))}: best time {minutes(row.bests['best_seconds'])}"
            f", fewest moves {row.bests['fewest_moves']:,}."
            for game, row in stats.games.items()
            if row.bests
        ),
    ]


def _results_row(kind: RecordKind, row: GameStats) -> str:
    streak = f"{abs(row.streak)} {'won' if row.streak > 0 else 'lost'}" if row.streak else ""
    counts = (f"{number:,}" for number in (row.played, row.wins, row.losses, row.ties))
    net = chips(row.gain, signed=True) if kind.for_chips else ""
    return _ROW.format(game_name(kind), *counts, streak, row.best_streak, net).rstrip()


def footnote(stats: Stats) -> str:
    if stats.practice_games:
        return f"Not counted: {count(stats.practice_games, 'practice game')}."
    return "" if stats.games else "No games yet."


def reaction_summary(own: Reactions) -> str:
    return f"best {own.best_ms:,}, median {own.median_ms:,}" if own.times else "none yet"


def history_line(past: PastGame, kind: RecordKind) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.finished))
    net = chips(past.gain, signed=True) if kind.for_chips else ""
    result = past.result.title() if kind.scored else ""
    note = "practice" if past.practice else ""
    return f"{when}  {game_name(kind):<23}{result:<6}{net:>10}  {note}"
