"""A player's statistics. Practice games are counted, and kept out of everything else."""

from dataclasses import dataclass
from itertools import groupby
from statistics import median

from cardgames.storage.history import History
from cardgames.storage.soundness import SOUND
from cardgames.table.clock import GUESS_MS
from cardgames.table.entry import GameEntry, Games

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
