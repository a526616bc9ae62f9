"""`cardgames join`."""

from pathlib import Path

import click

from cardgames.cli.front_end import is_plain, open_visit, plain_option
from cardgames.flags import A_FILE, open_user_data, player_option
from cardgames.net.address import asks_for_new_table, parse_address
from cardgames.net.client.dial import trusting
from cardgames.net.client.remote import Visit
from cardgames.storage.last_table import saved_name
from cardgames.table.names import clean_name


@click.command()
@click.argument("address", nargs=-1, required=True, metavar="HOST:PORT/CODE")
@click.option("--name", default="", help="Your name at the table.")
@click.option("--watch", is_flag=True, help="Watch without a seat.")
@click.option("--new", is_flag=True, help="Start a table on a server that is --open.")
@click.option("--ca", type=A_FILE, help="A PEM certificate to trust, for a host's own TLS.")
@player_option
@plain_option
def join(address: tuple[str, ...], name: str, watch: bool, new: bool, ca: Path | None) -> None:
    """Join a friend's table, by its address or its link."""
    user, tls = open_user_data(), trusting(ca) if ca else None
    pasted = " ".join(address)
    new = new or asks_for_new_table(pasted)
    table = parse_address(pasted, new)
    may_ask = not (is_plain() or table.token)
    name = name or (saved_name(user.player.name) if may_ask else user.player.name)
    visit = Visit(table, name and clean_name(name), watch, new, tls)
    open_visit(user, visit)
