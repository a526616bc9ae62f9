"""`cardgames serve`: with the dealer's view, or with a log that never holds up a game."""

import asyncio
import ipaddress
import logging
import os
import signal
import socket
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from cardgames.cli.event_loop import new_event_loop
from cardgames.cli.front_end import is_plain, need_terminal, on_stop_signal, plain_option, run_app
from cardgames.engine.errors import BadValue, quoted
from cardgames.flags import A_FILE, TableCommand, TableFlags, Whole, open_user_data
from cardgames.games import GAMES
from cardgames.net.address import DEFAULT_PORT, EVERYWHERE, LOOPBACK, clean_code
from cardgames.net.connection import Limits
from cardgames.net.room.room import Room
from cardgames.net.room_client import RoomListener
from cardgames.net.server.listening import ListeningSocket, load_tls
from cardgames.net.server.server import Server
from cardgames.net.server.store import Store
from cardgames.table.clock import Clock
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import TableKind
from cardgames.table.grammar import count
from cardgames.table.messages import TableUpdate
from cardgames.table.options import CARDS, Choices, Values

if TYPE_CHECKING:
    from cardgames.ui.app import CardGames

MOST_WAITING_LINES = 10_000
_LAST_WAIT_SECONDS = 2
_RETRY_SECONDS = 0.05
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
        serve_headless(new_server)
        return

    async def deal(app: "CardGames") -> None:
        from cardgames.ui.room.host import dealers_view

        server = new_server(clock=app.clock)
        await server.start()
        await app.open(dealers_view(server))

    run_app(open_user_data(), deal)


def _listening_socket(flags: Values) -> ListeningSocket:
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


class Log:
    """A thread writes the lines. When too many wait, the oldest are dropped and counted."""

    def __init__(self, stream: TextIO | None, most_waiting: int = MOST_WAITING_LINES) -> None:
        self._stream = stream
        self._waiting: deque[str] = deque(maxlen=most_waiting)
        self._dropped = 0
        self._closed = False
        self._news = threading.Condition()
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        self._writer.start()

    def write(self, line: str) -> None:
        with self._news:
            if len(self._waiting) == self._waiting.maxlen:
                self._dropped += 1
            self._waiting.append(_stamped(line))
            self._news.notify()

    def close(self) -> None:
        """Give the reader a moment to take what is left."""
        with self._news:
            self._closed = True
            self._news.notify()
        self._writer.join(_LAST_WAIT_SECONDS)

    def _keep_writing(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._closed)
                lines, dropped, self._dropped = list(self._waiting), self._dropped, 0
                self._waiting.clear()
            if not lines:
                return
            gap = _stamped(f"The log could not take {count(dropped, 'line')}.") if dropped else ""
            if not self._put(gap + "".join(lines)):
                with self._news:
                    self._dropped += dropped + len(lines)

    def _put(self, text: str) -> bool:
        """Past the stream's buffer: Python cannot exit while a stuck thread holds its lock."""
        if self._stream is None:
            return False
        data = text.encode(self._stream.encoding, errors="replace")
        with suppress(OSError), open(self._stream.fileno(), "wb", 0, closefd=False) as file:
            while data:
                if written := file.write(data):
                    data = data[written:]
                else:  # The reader's end is full, and was set not to block.
                    time.sleep(_RETRY_SECONDS)
        return not data


def _stamped(line: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}{os.linesep}"


def serve_headless(new_server: Callable[..., Server]) -> None:
    """Exits with status 1 if a table could not be saved."""
    with closing(Log(sys.stderr)) as errors, closing(Log(sys.stdout)) as log:
        handler = logging.StreamHandler(errors)  # For the libraries: stderr may be unread too.
        handler.terminator, handler.level = "", logging.ERROR
        logging.getLogger().addHandler(handler)
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            if not runner.run(_serve(new_server, log)):
                sys.exit(1)


async def _serve(new_server: Callable[..., Server], log: Log) -> bool:
    stop_signal = _hear_stop_signals()
    server = new_server(clock=Clock())
    # Players' own tables may number thousands, so their cards are not logged.
    server.first.listeners.append(_TableLog(log, server.first))
    server.rooms.on_change = lambda room, opened: log.write(
        f"Table {room.code} {'opens' if opened else 'closes'}."
    )
    server.on_loss = log.write
    await server.start()
    _log_opening(log, server)
    await stop_signal
    nothing_lost: bool = await server.stop()
    log.write("The server has stopped.")
    return nothing_lost


def _hear_stop_signals() -> asyncio.Task[None]:
    """Through a socket: a handler alone would not wake us if another thread got the signal."""
    ear, mouth = socket.socketpair()
    ear.setblocking(False)
    mouth.setblocking(False)
    signal.set_wakeup_fd(mouth.fileno())
    on_stop_signal(lambda: None)

    async def hear() -> None:
        with ear, mouth:
            try:
                await asyncio.get_running_loop().sock_recv(ear, 1)
            finally:
                signal.set_wakeup_fd(-1)

    return asyncio.create_task(hear())


def _log_opening(log: Log, server: Server) -> None:
    log.write(f"The table is open. Join it with: {server.address(server.first).join_command}")
    for address in server.other_addresses(server.first):
        log.write(f"Or with: {address.join_command}")
    if server.store:
        server.store.on_warning = log.write
        if server.store.warning:
            log.write(server.store.warning)
    if server.is_open:
        log.write(f"Start another with: {server.listening.address.join_command} --new")
    if server.has_browser:
        log.write(f"In a browser, open: {server.address(server.first).link}")
        for address in server.other_addresses(server.first):
            log.write(f"Or open: {address.link}")
    if server.listening.is_private:
        log.write("Only this computer can join. To let others in, add --lan.")


class _TableLog(RoomListener):
    """It logs the play at each of a room's tables in turn, and none of the chat."""

    def __init__(self, log: Log, room: Room) -> None:
        self._log, self._room = log, room
        room.table.listen(self._write)

    def moved(self) -> None:
        self._log.write(f"The game is now {self._room.title}.")
        self._room.table.listen(self._write)

    def _write(self, updates: Sequence[TableUpdate]) -> None:
        for sentence in self._room.game.tell_all(updates, None):
            self._log.write(sentence)
