"""The commands that read what is saved: `stats`, `export` and `paths`."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

import click

from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import as_number, chips
from cardgames.flags import OneOf, json_option, open_user_data, player_named, player_option
from cardgames.games import GAMES
from cardgames.storage.history import History
from cardgames.storage.past import (
    GameStats,
    PastGame,
    Reactions,
    Stats,
    footnote,
    gather_stats,
    past_games,
    reaction_summary,
    results_table,
)
from cardgames.storage.paths import cache_folder, history_file, seats_folder, settings_file
from cardgames.storage.user_data import UserData
from cardgames.table.grammar import count


def _check(history: History) -> None:
    if history.refusal:
        raise history.refusal
    if history.unreadable:
        step = "Close that program" if history.is_locked else "Check the file and its folder"
        raise CardGamesError(
            f"Cannot read {history.path}: {history.unreadable}. {step}, then try again."
        )


def damage_report(history: History, damage: str) -> click.ClickException:
    rest = (
        "a game that meets the damage carries the rest over to a new file"
        if history.notice
        else "the rest is not affected"
    )
    return click.ClickException(
        f"{damage}\nNothing was changed. You can restore a backup of {history.path}, "
        f"or play on: {rest}."
    )


@contextmanager
def reading() -> Iterator[UserData]:
    """Whatever can be read is printed. If anything cannot, the command then fails."""
    user = open_user_data(add=False)
    history = user.history
    history.check_all()
    _check(history)
    yield user
    _check(history)
    if user.settings_problem:
        click.echo(f"cardgames: {user.settings_problem}", err=True)
    if damage := f"{history.notice} {history.skipped}".strip():
        raise damage_report(history, damage)


@click.command()
@player_option
@json_option
def stats(as_json: bool) -> None:
    """Show a player's results, streaks and reaction times."""
    with reading() as user:
        found = gather_stats(user.history, user.player.key, GAMES)
        click.echo((_stats_as_json if as_json else _stats_in_words)(found, user.player.name))


def _stats_in_words(found: Stats, name: str) -> str:
    lines = [
        f"{name}: bankroll {chips(found.bankroll)}",
        *results_table(found, GAMES),
        footnote(found),
        *(f"{r.game.title} reactions in ms: {reaction_summary(r)}" for r in found.reactions),
    ]
    return "\n".join(filter(None, lines))


def _stats_as_json(found: Stats, name: str) -> str:
    summary = {
        "player": name,
        "bankroll": as_number(found.bankroll),
        "games": {game: _game_json(game, row) for game, row in found.games.items()},
        "practice_games": found.practice_games,
        "reactions": _reactions_json(found.reactions[0]),
        "reactions_by_game": {r.game.name: _reactions_json(r) for r in found.reactions if r.times},
    }
    return json.dumps(summary)


def _reactions_json(own: Reactions) -> dict[str, object]:
    return {"count": len(own.times), "best_ms": own.best_ms, "median_ms": own.median_ms}


def _game_json(game: str, row: GameStats) -> dict[str, object]:
    figures = row._asdict()
    gain, bests = figures.pop("gain"), row.bests
    del figures["bests"]
    return figures | bests | {"net": as_number(gain) if GAMES.record_kind(game).for_chips else None}


_BEFORE_A_FORMULA = re.compile(
    r"""
    # A spreadsheet may split at any of these, whatever the quotes, and then trim spaces and quotes.
      (?:^|[,;:|\t]) \s* (?="*[-=+@－＝＋＠])
    # It may split at spaces too, but a lone sign or a word such as @home computes nothing.
    | \s (?="*[-=+@－＝＋＠]) (?!(?:=|[-+@]+[\w.!?]*)(?:\s|$))
    """,
    re.VERBOSE,
)


class Row(NamedTuple):
    id: int
    finished: str
    player: str
    game: str
    practice: bool
    result: str
    net: float | None
    bankroll: float | None
    reactions_ms: list[int]
    replay: str | None


@click.command()
@click.option("--format", "form", type=OneOf(["csv", "json"]), default="csv", show_default=True)
@player_option
def export(form: str) -> None:
    """Print every finished game. They are everyone's, unless --player is given."""
    with reading() as user:
        names = {player.key: player.name for player in user.players}
        games = past_games(user.history, user.player.key if player_named() else None)
        damaged: list[int] = []
        rows = (_row(past, names.get(past.player, past.player), damaged) for past in games)
        (_write_json if form == "json" else _write_csv)(rows)
    if damaged:
        left_out = f"The moves of {count(len(damaged), 'record')} are left out."
        raise damage_report(user.history, left_out)


def _row(past: PastGame, name: str, damaged: list[int]) -> Row:
    try:
        times, replay = past.exported(GAMES)
    except CardGamesError as error:
        click.echo(f"cardgames: {error}", err=True)
        damaged.append(past.id)
        times, replay = [], ""
    return Row(
        past.id,
        datetime.fromtimestamp(past.finished, UTC).isoformat(timespec="seconds"),
        name,
        past.game,
        bool(past.practice),
        past.result,
        as_number(past.gain) if GAMES.record_kind(past.game).for_chips else None,
        None if past.bankroll is None else as_number(past.bankroll),
        times,
        replay or None,
    )


def _write_json(rows: Iterator[Row]) -> None:
    sys.stdout.write("[")
    for number, row in enumerate(rows):
        sys.stdout.write(f"{',' if number else ''}\n{json.dumps(row._asdict())}")
    sys.stdout.write("\n]\n")


def _write_csv(rows: Iterator[Row]) -> None:
    """Only the player and the game are text from outside. The replay is our own command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Whatever the console's, no name may be lost.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows(
        (number, finished, _as_text(player), _as_text(game), *rest, " ".join(map(str, ms)), replay)
        for number, finished, player, game, *rest, ms, replay in rows
    )


@lru_cache(maxsize=256)
def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from taking text for a formula."""
    return _BEFORE_A_FORMULA.sub(r"\g<0>'", cell)


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where the files are."""
    files = {"settings": settings_file(), "history": history_file(), "seats": seats_folder()}
    files["cache"] = cache_folder()
    lines = "\n".join(f"{name:<10}{path}" for name, path in files.items())
    click.echo(json.dumps(files, default=str) if as_json else lines)
