"""`cardgames paths`, `stats` and `export`."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import starmap
from typing import Any

import click

from cardgames.cli.options import OneOf, json_option
from cardgames.cli.player import open_home, player_named, player_option
from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import as_number, chips
from cardgames.storage.history import History
from cardgames.storage.home import Home
from cardgames.storage.past import PastGame, is_for_chips, past_games
from cardgames.storage.paths import history_file, seats_folder, settings_file
from cardgames.storage.stats import GameStats, Stats, gather_stats
from cardgames.text.grammar import count
from cardgames.text.past import footnote, reaction_summary, replay_line, results_table

_COLUMNS = (
    "id",
    "finished",
    "player",
    "game",
    "practice",
    "result",
    "net",
    "bankroll",
    "reactions_ms",
    "replay",
)
# A spreadsheet may split at any of these, whatever the quotes, and then trim spaces and quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[,;:|\s]))(?="*[=+@＝＋－＠-])""")


@click.command()
@json_option
def paths(as_json: bool) -> None:
    """Show where the files are."""
    files = {"settings": settings_file(), "history": history_file(), "seats": seats_folder()}
    lines = "\n".join(f"{name:<10}{path}" for name, path in files.items())
    click.echo(json.dumps(files, default=str) if as_json else lines)


def _check(history: History) -> None:
    if history.refusal:
        raise history.refusal
    if history.unreadable:
        raise CardGamesError(f"Cannot read {history.path}: {history.unreadable}.")


@contextmanager
def _reading() -> Iterator[Home]:
    """Whatever can be read is printed. If anything cannot, the command then fails."""
    home = open_home(add=False)
    history = home.history
    history.check_all()
    _check(history)
    yield home
    _check(history)
    if home.settings_problem:
        click.echo(f"cardgames: {home.settings_problem}", err=True)
    if damage := f"{history.notice} {history.skipped}".strip():
        raise click.ClickException(damage)


@click.command()
@player_option
@json_option
def stats(as_json: bool) -> None:
    """Show a player's results, streaks and reaction times."""
    with _reading() as home:
        _print_stats(gather_stats(home.history, home.player.key), home.player.name, as_json)


def _print_stats(found: Stats, name: str, as_json: bool) -> None:
    if not as_json:
        lines = [
            f"{name}: bankroll {chips(found.bankroll)}",
            *results_table(found),
            footnote(found),
        ]
        click.echo(
            "\n".join(filter(None, [*lines, f"Snap reactions in ms: {reaction_summary(found)}"]))
        )
        return
    summary = {
        "player": name,
        "bankroll": as_number(found.bankroll),
        "games": {game: _game_json(game, row) for game, row in found.games.items()},
        "practice_games": found.practice_games,
        "reactions": {
            "count": len(found.reactions),
            "best_ms": found.best_ms,
            "median_ms": found.median_ms,
        },
    }
    click.echo(json.dumps(summary))


def _game_json(game: str, row: GameStats) -> dict[str, Any]:
    figures = asdict(row)
    gain = figures.pop("gain")
    return figures | {"net": as_number(gain) if is_for_chips(game) else None}


@click.command()
@click.option("--format", "form", type=OneOf(["csv", "json"]), default="csv", show_default=True)
@player_option
def export(form: str) -> None:
    """Print every finished game: everyone's, unless --player is given."""
    with _reading() as home:
        names = {player.key: player.name for player in home.players}
        games = past_games(home.history, home.player.key if player_named() else None)
        damaged: list[int] = []
        rows = (_row(past, names.get(past.player, past.player), damaged) for past in games)
        (_write_json if form == "json" else _write_csv)(rows)
    if damaged:
        raise click.ClickException(f"The moves of {count(len(damaged), 'record')} are left out.")


def _row(past: PastGame, name: str, damaged: list[int]) -> dict[str, Any]:
    try:
        body = past.body
        times, replay = body.reactions(), body.round and replay_line(body.round)
    except CardGamesError as error:
        click.echo(f"cardgames: {error}", err=True)
        damaged.append(past.id)
        times, replay = [], None
    values = (
        past.id,
        datetime.fromtimestamp(past.finished, UTC).isoformat(timespec="seconds"),
        name,
        past.game,
        bool(past.practice),
        past.result,
        as_number(past.gain) if past.for_chips else None,
        None if past.bankroll is None else as_number(past.bankroll),
        times,
        replay,
    )
    return dict(zip(_COLUMNS, values, strict=True))


def _write_json(rows: Iterator[dict[str, Any]]) -> None:
    print("[", end="")
    for number, row in enumerate(rows):
        print("," * bool(number), json.dumps(row), sep="\n", end="")
    print("\n]")


def _write_csv(rows: Iterator[dict[str, Any]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Whatever the console's, no name may be lost.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows(starmap(_cell, row.items()) for row in rows)


def _cell(column: str, value: object) -> object:
    """An apostrophe stops a spreadsheet from taking text for a formula."""
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, str) and column != "replay":  # That is our own command, flags and all.
        return _FORMULA_START.sub("'", value)
    return value
