"""Past games and statistics, in words."""

import time

from cardgames.engine.money import chips
from cardgames.storage.past import PastGame
from cardgames.storage.stats import GameStats, Reactions, Stats
from cardgames.table.entry import Games, RecordKind
from cardgames.table.names import sanitize
from cardgames.text.grammar import count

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
