"""`cardgames rules`."""

import click

from cardgames.cli.house import HouseFlags, table_options
from cardgames.cli.options import OneOf
from cardgames.cli.player import open_home
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.snap import SnapRules
from cardgames.text.rules import blackjack_page, snap_page


@click.command()
@click.argument("game", type=OneOf(["snap", "blackjack"]))
@table_options(*Variant)
def rules(game: str, table: str, house: HouseFlags) -> None:
    """Print a game's rules."""
    click.echo(
        snap_page(SnapRules())
        if game == "snap"
        else blackjack_page(Variant(table), house.over(open_home().settings.casino))
    )
