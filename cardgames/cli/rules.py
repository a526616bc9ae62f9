"""`cardgames rules`."""

import click

from cardgames.cli.house import HouseFlags, table_options
from cardgames.cli.options import OneOf
from cardgames.cli.snap_flags import first_to_option, sandwiches_option
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.snap import SnapRules
from cardgames.storage.paths import settings_file
from cardgames.storage.settings_file import SettingsFile
from cardgames.text.rules import blackjack_page, snap_page


@click.command()
@click.argument("game", type=OneOf(["snap", "blackjack"]))
@table_options(*Variant)
@sandwiches_option
@first_to_option
def rules(game: str, table: str, house: HouseFlags, sandwiches: bool, first_to: int | None) -> None:
    """Print a game's rules."""
    click.echo(
        snap_page(SnapRules(sandwiches, first_to or 0))
        if game == "snap"
        else blackjack_page(
            Variant(table), house.over(SettingsFile(settings_file()).settings.casino)
        )
    )
