"""Past games and statistics, in words."""

import time
from dataclasses import fields

from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.cards import codes
from cardgames.engine.money import chips
from cardgames.storage.past import PastGame, is_for_chips
from cardgames.storage.stats import GameStats, Stats
from cardgames.tables.names import harmless
from cardgames.text.grammar import count

GAME_NAMES = {
    "classic": "Classic",
    "casino": "Casino",
    "showdown": "Showdown",
    "casino-online": "Casino, online",
    "snap": "Snap",
    "snap-two": "Snap, two players",
    "drill": "Reaction drill",
    "snap-online": "Snap, online",
}
_ROW = "{:<18}{:>7}{:>8}{:>8}{:>7}{:>9}{:>7}{:>12}"


def game_name(game: str) -> str:
    return GAME_NAMES.get(game) or harmless(game)


def results_table(stats: Stats) -> list[str]:
    """A heading, and a line for each game that has been played."""
    heading = _ROW.format("Game", "Played", "Won", "Lost", "Tied", "Streak", "Best", "Chips")
    return [heading, *(_results_row(game, row) for game, row in stats.games.items())]


def _results_row(game: str, row: GameStats) -> str:
    streak = f"{abs(row.streak)} {'won' if row.streak > 0 else 'lost'}" if row.streak else ""
    counts = (f"{number:,}" for number in (row.played, row.wins, row.losses, row.ties))
    net = chips(row.gain, signed=True) if is_for_chips(game) else ""
    return _ROW.format(game_name(game), *counts, streak, row.best_streak, net).rstrip()


def footnote(stats: Stats) -> str:
    if stats.practice_games:
        return f"Not counted: {count(stats.practice_games, 'practice game')}."
    return "" if stats.games else "No games yet."


def reaction_summary(stats: Stats) -> str:
    return f"best {stats.best_ms:,}, median {stats.median_ms:,}" if stats.reactions else "none yet"


def history_line(past: PastGame) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.finished))
    net = chips(past.gain, signed=True) if past.for_chips else ""
    result = "" if past.game == "drill" else past.result.title()
    note = "practice" if past.practice else ""
    return f"{when}  {game_name(past.game):<19}{result:<6}{net:>10}  {note}"


def replay_line(record: RoundRecord) -> str:
    """The command that tells this round again, with the rules that are not the defaults."""
    words = ["cardgames replay --table", record.variant]
    words += _rule_flags(record.rules) if record.rules else [f"--stick {record.stick}"]
    if record.rules:
        words.append(f"--bet {chips(record.stakes[0].bet).replace(',', '')}")
    words.append(f'--cards "{codes(record.cards_dealt())}"')
    if record.moves:
        words.append(f'--moves "{" ".join(move for _, move, _ in record.moves)}"')
    return " ".join(words)


def _rule_flags(rules: HouseRules) -> list[str]:
    flags = []
    for rule in fields(rules):
        value, flag = getattr(rules, rule.name), rule.name.replace("_", "-")
        if value != rule.default:
            switch = f"--{flag}" if value else f"--no-{flag}"
            flags.append(switch if isinstance(value, bool) else f"--{flag} {value}")
    return flags
