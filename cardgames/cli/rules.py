"""`cardgames rules`."""

import click

from cardgames.cli.options import OneOf, table_option
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.snap import SnapRules
from cardgames.text.rules import blackjack_page, snap_page


@click.command()
@click.argument("game", type=OneOf(["snap", "blackjack"]))
@table_option(*Variant)
def rules(game: str, table: str) -> None:
    """Print a game's rules."""
    click.echo(snap_page(SnapRules()) if game == "snap" else blackjack_page(Variant(table)))
