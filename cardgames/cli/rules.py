"""`cardgames rules`."""

import click

from cardgames.cli.options import OneOf
from cardgames.engine.snap import SnapRules
from cardgames.text.rules import classic_page, snap_page


@click.command()
@click.argument("game", type=OneOf(["snap", "blackjack"]))
def rules(game: str) -> None:
    """Print a game's rules."""
    click.echo(snap_page(SnapRules()) if game == "snap" else classic_page())
