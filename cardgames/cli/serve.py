"""`cardgames serve`."""

import ipaddress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardgames.cli.front_end import is_plain, need_terminal, plain_option, run_app
from cardgames.engine.errors import BadValue, quoted
from cardgames.flags import A_FILE, TableCommand, TableFlags, Whole, open_user_data
from cardgames.games import GAMES
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK, clean_code
from cardgames.net.connection import Limits
from cardgames.net.server.listening import ListeningSocket, load_tls
from cardgames.net.server.server import Server
from cardgames.net.server.store import Store
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import TableKind
from cardgames.table.options import CARDS, Choices

if TYPE_CHECKING:
    from cardgames.ui.app import CardGames

_LIMITS = Limits()
_TABLES = {t: (CARDS, *t.serve, *t.rules) for t in GAMES.tables if t.serve is not None}


@click.command(cls=TableCommand, flags=TableFlags(_TABLES), context_settings={"show_default": True})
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
@click.option("--headless", is_flag=True, help="Log lines instead of the dealer's view.")
@click.option("--no-browser", is_flag=True, help="Serve no page: guests need a terminal.")
@click.option("--open", "is_open", is_flag=True, help="Let players start tables of their own.")
@click.option(
    "--max-tables", type=Whole(1), default=_LIMITS.tables, help="How many they may start."
)
@click.option(
    "--max-connections",
    type=Whole(1),
    default=_LIMITS.connections,
    help="Players and watchers, at all tables.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep the tables here, through a restart.",
)
@click.option("--cert", type=A_FILE, help="A PEM certificate, for TLS.")
@click.option("--key", type=A_FILE, help="The certificate's private key.")
@plain_option
def serve(table: TableKind, choices: Choices, headless: bool, **flags: Any) -> None:
    """Deal for friends on phones, in browsers or at terminals."""
    headless = headless or is_plain()
    game = GAMES.tables[table].game
    new_server = partial(
        Server,
        games=GAMES,
        make_table=partial(game.new_table, game.setup(table.name, choices, hosted=True)),
        code="" if flags["code"] is None else clean_code(flags["code"]),
        deals=SecretDeals(top=choices[CARDS]),
        browser=not flags["no_browser"],
        is_open=flags["is_open"],
        limits=Limits(connections=flags["max_connections"], tables=flags["max_tables"]),
        trusted_proxies=tuple(map(_proxy_network, flags["trusted_proxies"])),
    )
    if not headless:
        need_terminal("For a service, add --headless.")
    new_server = partial(
        new_server, _listening_socket(flags), store=flags["data"] and Store(flags["data"])
    )
    if headless:
        from cardgames.cli.headless import serve_headless

        serve_headless(new_server)
        return

    async def deal(app: "CardGames") -> None:
        from cardgames.ui.screens.host import dealers_view

        server = new_server(clock=app.clock)
        await server.start()
        await app.open(dealers_view(server))

    run_app(open_user_data(), deal)


def _listening_socket(flags: dict[str, Any]) -> ListeningSocket:
    if bool(flags["cert"]) != bool(flags["key"]):
        raise BadValue("--cert and --key go together.")
    if flags["lan"] and flags["host"]:
        raise BadValue("Give --lan or --host, not both.")
    tls = load_tls(flags["cert"], flags["key"]) if flags["cert"] else None
    host = (flags["host"] or "").strip() or (EVERYWHERE if flags["lan"] else LOOPBACK)
    listening = ListeningSocket(host, flags["port"], tls, flags["public_address"])
    if listening.warning:
        click.echo(f"cardgames: {listening.warning}", err=True)
    return listening


def _proxy_network(typed: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(typed.strip().strip("[]"), strict=False)
    except ValueError:
        raise BadValue(
            f"--trusted-proxy takes an IP address or network, like 127.0.0.1 or 10.0.0.0/8, "
            f"not {quoted(typed)}."
        ) from None
