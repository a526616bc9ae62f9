"""`cardgames serve` and `cardgames join`."""

import ipaddress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardgames.cli.front_end import is_plain, open_visit, plain_option
from cardgames.cli.full_screen import need_terminal, run_app
from cardgames.cli.house import bankroll_option, table_options
from cardgames.cli.options import Whole, cards_option, delay_option
from cardgames.cli.player import open_home, player_option
from cardgames.cli.snap_flags import first_to_option, head_start_option, sandwiches_option
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules, decks_of
from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.snap import SnapRules
from cardgames.net.address import (
    DEFAULT_PORT,
    EVERYWHERE,
    LOOPBACK,
    asks_for_new_table,
    clean_code,
    parse_address,
)
from cardgames.net.client import Visit
from cardgames.net.dial import trusting
from cardgames.net.door import Door, load_tls
from cardgames.net.limits import Limits
from cardgames.net.rooms import TableMaker
from cardgames.net.server import Server
from cardgames.net.store import Store
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.blackjack.view import TURN_SECONDS, BlackjackSetup
from cardgames.tables.clock import DEFAULT_DELAY_MS
from cardgames.tables.deals import SecretDeals
from cardgames.tables.names import clean_name
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.snap.view import SnapSetup

if TYPE_CHECKING:
    from cardgames.ui.app import CardGames

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LIMITS = Limits()


@click.command(context_settings={"show_default": True})
@click.option("--host", metavar="H", help=f"The address to listen on.  [default: {LOOPBACK}]")
@click.option("--lan", is_flag=True, help="Let others on the network join.")
@click.option("--port", type=Whole(0, 65535), default=DEFAULT_PORT, help="0 picks a free one.")
@click.option(
    "--public-address",
    metavar="ADDRESS",
    help="What to tell guests: HOST, HOST:PORT, or a proxy's wss://HOST/PATH.",
)
@click.option(
    "--trusted-proxy",
    "trusted_proxies",
    multiple=True,
    metavar="ADDRESS",
    help="Believe the guests' addresses that this IP address or network forwards. Repeatable.",
)
@click.option("--code", help="The table's code.  [default: random]")
@click.option("--seats", type=Whole(1), help="[default: 2, or all at a Casino table]")
@click.option("--turn-seconds", type=Whole(1, 3600), default=TURN_SECONDS, help="Time for a turn.")
@delay_option
@cards_option
@click.option("--coach", is_flag=True, help="Allow the coach at a Casino table.")
@click.option("--headless", is_flag=True, help="Log lines instead of the dealer's view.")
@click.option("--open", "is_open", is_flag=True, help="Let players start tables of their own.")
@click.option(
    "--max-tables", type=Whole(1), default=_LIMITS.tables, help="How many they may start."
)
@click.option("--max-connections", type=Whole(1), default=_LIMITS.connections)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the tables here, through a restart.",
)
@click.option("--cert", type=_FILE, help="A PEM certificate, for TLS.")
@click.option("--key", type=_FILE, help="The certificate's private key.")
@sandwiches_option
@first_to_option
@head_start_option
@table_options("showdown", "casino", "snap")
@bankroll_option
@plain_option
def serve(headless: bool, **flags: Any) -> None:
    """Open a table for friends, and deal."""
    headless = headless or is_plain()
    new_server = partial(
        Server,
        make_table=_table_maker(flags),
        code="" if flags["code"] is None else clean_code(flags["code"]),
        deals=SecretDeals(top=flags["cards"]),
        is_open=flags["is_open"],
        limits=Limits(connections=flags["max_connections"], tables=flags["max_tables"]),
        trusted_proxies=tuple(map(_proxy_network, flags["trusted_proxies"])),
    )
    if not headless:
        need_terminal("For a service, add --headless.")
    new_server = partial(new_server, _door(flags), store=flags["data"] and Store(flags["data"]))
    if headless:
        from cardgames.cli.headless import serve_headless

        serve_headless(new_server)
        return

    async def deal(app: "CardGames") -> None:
        from cardgames.ui.screens.dealer import dealers_view

        server = new_server(clock=app.clock)
        await server.start()
        await app.open(dealers_view(server))

    run_app(open_home(), deal)


def _table_maker(flags: dict[str, Any]) -> TableMaker:
    rules = SnapRules(flags["sandwiches"], flags["first_to"] or 0)
    snap = SnapSetup(rules, head_start_ms=flags["head_start_ms"] or 0)
    if flags["table"] != "snap":
        if snap != SnapSetup():
            raise BadValue("--sandwiches, --first-to and --head-start-ms are for --table snap.")
        return _blackjack_maker(flags)
    if flags["seats"] not in (None, 2):
        raise BadValue(f"A Snap table seats 2, not {flags['seats']}.")
    check_stack(flags["cards"], 1)
    return partial(SnapTable, replace(snap, online=True))


def _blackjack_maker(flags: dict[str, Any]) -> TableMaker:
    variant = Variant(flags["table"])
    rules = flags["house"].over(HouseRules()) if variant is Variant.CASINO else None
    check_stack(flags["cards"], decks_of(rules))
    seats = flags["seats"] or (rules.most_seats if rules else 2)
    delay_ms = DEFAULT_DELAY_MS if flags["delay_ms"] is None else flags["delay_ms"]
    setup = BlackjackSetup(
        variant, rules, seats, delay_ms, flags["turn_seconds"], flags["bankroll"], flags["coach"]
    )
    return partial(BlackjackTable, setup)


def _door(flags: dict[str, Any]) -> Door:
    if bool(flags["cert"]) != bool(flags["key"]):
        raise BadValue("--cert and --key go together.")
    if flags["lan"] and flags["host"]:
        raise BadValue("Give --lan or --host, not both.")
    tls = load_tls(flags["cert"], flags["key"]) if flags["cert"] else None
    host = (flags["host"] or "").strip() or (EVERYWHERE if flags["lan"] else LOOPBACK)
    door = Door(host, flags["port"], tls, flags["public_address"])
    if door.warning:
        click.echo(f"cardgames: {door.warning}", err=True)
    return door


def _proxy_network(typed: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(typed.strip().strip("[]"), strict=False)
    except ValueError:
        raise BadValue(
            f"--trusted-proxy takes an IP address or network, like 127.0.0.1 or 10.0.0.0/8, "
            f"not {quoted(typed)}."
        ) from None


@click.command()
@click.argument("address", nargs=-1, required=True, metavar="HOST:PORT/CODE")
@click.option("--name", default="", help="Your name at the table.")
@click.option("--watch", is_flag=True, help="Watch without a seat.")
@click.option("--new", is_flag=True, help="Start a table on a server that is --open.")
@click.option("--ca", type=_FILE, help="A PEM certificate to trust, for a host's own TLS.")
@player_option
@plain_option
def join(address: tuple[str, ...], name: str, watch: bool, new: bool, ca: Path | None) -> None:
    """Join a friend's table."""
    home, tls = open_home(), trusting(ca) if ca else None
    pasted = " ".join(address)
    new = new or asks_for_new_table(pasted)
    visit = Visit(parse_address(pasted, new), clean_name(name or home.player.name), watch, new, tls)
    open_visit(home, visit)
