"""`cardgames rules`."""

from typing import Any

import click

from cardgames.cli.games import GAMES
from cardgames.flags.common import OneOf
from cardgames.flags.player import player_option, read_settings
from cardgames.flags.tables import TableFlags

_EVERY_FLAG = TableFlags(
    {table: table.rules for table in GAMES.tables}, table_help="For a game that has several."
)


@click.command(params=_EVERY_FLAG.params)
@click.argument("game", type=OneOf(entry.name for entry in GAMES))
@player_option
def rules(game: str, **typed: Any) -> None:
    """Print a game's rules. Other games' flags make no difference to them."""
    entry = GAMES[game]
    _EVERY_FLAG.check_values(_EVERY_FLAG.take(dict(typed)))
    table, choices = TableFlags({table: table.rules for table in entry.tables}).read(typed)
    click.echo(entry.game.rules_page(table.name, choices.over(read_settings().settings)))
