"""`cardgames replay`: one game, told without a screen."""

import json

import click

from cardgames.cli.games import GAMES
from cardgames.engine.cards import words
from cardgames.engine.errors import BadValue
from cardgames.flags.common import json_option
from cardgames.flags.tables import TableCommand, TableFlags
from cardgames.table.common_options import CARDS, SEED
from cardgames.table.entry import TableKind
from cardgames.table.options import Choices

_TABLES = {t: (CARDS, SEED, *t.replay, *t.rules) for t in GAMES.tables if t.replay is not None}


@click.command(cls=TableCommand, flags=TableFlags(_TABLES))
@click.option("--moves", default="", metavar='"..."', help="Every move, in order.")
@json_option
def replay(table: TableKind, choices: Choices, moves: str, as_json: bool) -> None:
    """Tell a game from its cards and moves."""
    if not choices[CARDS] and choices[SEED] is None:
        raise BadValue("Name the cards with --cards, or a deal number with --seed.")
    story, figures = GAMES.tables[table].game.replay(table.name, choices, words(moves))
    click.echo(json.dumps({**figures, "story": story}) if as_json else "\n".join(story))
