"""`cardgames export`."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

import click

from cardgames.cli.games import GAMES
from cardgames.cli.saved import damage_report, reading
from cardgames.engine.errors import CardGamesError
from cardgames.engine.money import as_number
from cardgames.flags.common import OneOf
from cardgames.flags.player import player_named, player_option
from cardgames.storage.past import PastGame, past_games
from cardgames.text.grammar import count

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
