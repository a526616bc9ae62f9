"""A player's statistics and past games, in figures and in words. Practice is kept apart."""

import time
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from cardgames.engine.money import chips
from cardgames.storage.history import History
from cardgames.storage.past import PastGame
from cardgames.storage.schema import SOUND
from cardgames.table.clock import GUESS_MS
from cardgames.table.entry import GameEntry, Games, RecordKind
from cardgames.table.grammar import count
from cardgames.table.names import sanitize

_CHART_POINTS = 2000


@dataclass(frozen=True, slots=True)
class GameStats:
    """`streak` is the run that the last game ended: wins if positive, losses if negative."""

    played: int
    wins: int
    losses: int
    ties: int
    streak: int
    best_streak: int
    gain: int


@dataclass(frozen=True, slots=True)
class Reactions:
    """A player's times in one game, however it was played, from the oldest to the newest."""

    game: GameEntry
    times: list[int]

    @property
    def best_ms(self) -> int | None:
        return min(self.times, default=None)

    @property
    def median_ms(self) -> int | None:
        return round(median(self.times)) if self.times else None


@dataclass(frozen=True, slots=True)
class Stats:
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
    # Leaving them out by number lets the queries read the index alone.
    skipped = ", ".join(map(str, history.check("records")))
    records = f"FROM records WHERE player = ? AND id NOT IN ({skipped})"
    mine = f"{records} AND practice = 0"
    kinds = [games.record_kind(n) for (n,) in history.read(f"SELECT DISTINCT game {mine}", player)]
    results = {
        kind.name: _summarise(column(f"SELECT gain {mine} AND game = ? ORDER BY id", kind.name))
        for kind in kinds
        if kind.scored
    }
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
        _reactions(history, player, games, skipped),
    )


def _reactions(history: History, player: str, games: Games, skipped: str) -> list[Reactions]:
    """A time whose record is lost is the first game's, as every time once was."""
    # The `+` keeps this to the index, where a search by number would read the table.
    raced = """SELECT id, game FROM records
        WHERE player = ? AND practice = 0 AND +id IN (SELECT record FROM reactions)"""
    kinds = dict(history.read(raced, player))
    query = f"""SELECT ms, record FROM reactions
        WHERE player = ? AND practice = 0 AND ms >= ?
        AND {SOUND["reactions"]} AND record NOT IN ({skipped}) ORDER BY rowid"""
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
    wins = sum(won)
    return GameStats(
        len(gains),
        wins,
        len(won) - wins,
        len(gains) - len(won),
        runs[-1],
        max(0, *runs),
        sum(gains),
    )


_ROW = "{:<21}{:>7}{:>8}{:>8}{:>7}{:>9}{:>6}{:>11}"


def game_name(kind: RecordKind) -> str:
    """An unknown kind is called whatever the file calls it."""
    return sanitize(kind.title)


def results_table(stats: Stats, games: Games) -> list[str]:
    """A heading, and a line for each game that has been played."""
    heading = _ROW.format("Game", "Played", "Won", "Lost", "Tied", "Streak", "Best", "Chips")
    return [
        heading,
        *(_results_row(games.record_kind(game), row) for game, row in stats.games.items()),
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
