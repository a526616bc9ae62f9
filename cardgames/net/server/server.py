"""The dealer's server: its rooms, its port, and what it answers before a WebSocket opens."""

import asyncio
import gc
import logging
import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from cardgames.net.address import Address
from cardgames.net.connection import CLOSE_SECONDS, Allowance, Connection, Limits, TlsConnection
from cardgames.net.room.room import Room
from cardgames.net.server.listening import BACKLOG, ListeningSocket, allow_open_files
from cardgames.net.server.page import WebPage
from cardgames.net.server.reception import Proxies, Reception
from cardgames.net.server.rooms import Rooms, TableMaker
from cardgames.net.server.store import Store, name_tables
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals, SecretDeals
from cardgames.table.entry import Games

_HEALTH = re.compile(r"(https?://[^/]*)?/health(\?.*)?")
_NO_PAGE = (
    HTTPStatus.UPGRADE_REQUIRED,
    "This table has no seats for browsers. Join it from a terminal, with cardgames join.\n",
)
KEEPALIVE_SECONDS = 10
_SPARE_FILES = 1100
# Phones fetching the page open hundreds of connections, and a move must not wait behind them all.
_ACCEPTS_A_TURN = 1
# Moves replace objects without adding any. At Python's threshold of 700 the collector walks
# every table's newest objects again and again, and stalls a full server to free nothing.
_OBJECTS_PER_CONNECTION = 20

# A stranger's bad handshake is no news, and its traceback would land on the dealer's screen.
_library_log = logging.getLogger("cardgames.websockets")
_library_log.addFilter(lambda record: "handler failed" in record.getMessage())


class Server:
    """`first` is the host's own table. If `is_open`, players may start more.

    With `browser`, the port also serves the page that gives a guest a seat in a browser.
    `on_loss` is told which tables could not be saved when the server stopped.
    """

    def __init__(
        self,
        listening: ListeningSocket,
        games: Games,
        make_table: TableMaker,
        clock: Clock,
        code: str = "",
        deals: Deals | None = None,
        is_open: bool = False,
        limits: Limits | None = None,
        store: Store | None = None,
        trusted_proxies: Proxies = (),
        browser: bool = True,
    ) -> None:
        self.listening, self.games, self.store = listening, games, store
        self.is_open, self.has_browser, self.limits = is_open, browser, limits or Limits()
        self.on_loss: Callable[[str], None] = lambda loss: None
        self.rooms = Rooms(games, clock, make_table, code, deals or SecretDeals(), store, browser)
        self.first = self.rooms.first
        public = listening.address
        self._page = WebPage(public.authority, public.path) if browser else None
        self._reception = Reception(self.rooms, self.limits, public, is_open, trusted_proxies)
        self.admissions = self._reception.admissions

    @property
    def warning(self) -> str:
        return self.store.warning if self.store else ""

    def address(self, room: Room) -> Address:
        return replace(self.listening.address, code=room.code)

    def other_addresses(self, room: Room) -> list[Address]:
        return [replace(address, code=room.code) for address in self.listening.other_addresses]

    async def start(self) -> None:
        allow_open_files(self.limits.connections + _SPARE_FILES)
        gc.set_threshold(max(700, self.limits.connections * _OBJECTS_PER_CONNECTION))
        self._listener = await serve(
            self._reception.serve,  # type: ignore[arg-type]
            sock=self.listening.socket,
            backlog=_ACCEPTS_A_TURN,
            create_connection=self._new_connection,  # type: ignore[arg-type]
            process_request=self._screen,
            compression=None,  # It would quadruple the memory of a connection.
            max_size=self.limits.message_bytes,
            max_queue=4,
            write_limit=self.limits.unread_bytes,
            open_timeout=self.limits.hello_seconds,
            ping_timeout=KEEPALIVE_SECONDS,
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            logger=_library_log,
        )
        self.listening.socket.listen(BACKLOG)  # asyncio has only one number for the two.

    async def stop(self) -> bool:
        """Tell the players, and close. Return whether every table that should be kept was."""
        self._listener.server.close()  # Nobody new may come in while the rooms close.
        self.admissions.close()
        if unsaved := await self.rooms.close():
            self.on_loss(f"The latest play is lost at {name_tables(unsaved)}. {self.warning}")
        self._listener.close()
        with suppress(TimeoutError):  # Someone who never finishes a handshake may not hold us up.
            await asyncio.wait_for(self._listener.wait_closed(), 2)
        return not unsaved

    def _new_connection(self, *given: Any, **options: Any) -> Connection:
        kind: Callable[..., Connection] = Connection
        if self.listening.tls:
            kind = partial(
                TlsConnection, tls=self.listening.tls, patience=self.limits.hello_seconds
            )
        # Those who joined together would be pinged together, in bursts that hold up the moves.
        options["ping_interval"] = KEEPALIVE_SECONDS * random.uniform(0.7, 1.3)
        allowance = Allowance(self.limits, self.rooms.clock)
        return kind(*given, admissions=self.admissions, allowance=allowance, **options)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a health check or a browser, or turn a request away; None lets it in."""
        respond = connection.respond
        if _HEALTH.fullmatch(request.path):
            response = respond(HTTPStatus.OK, "ok\n")
        elif "Sec-WebSocket-Key" not in request.headers:
            # Not `Upgrade`: a proxy that drops that should get an error rather than the page.
            response = self._page.answer(request) if self._page else respond(*_NO_PAGE)
        elif not _is_from_own_page(request, self.listening.address.origin):
            response = respond(HTTPStatus.FORBIDDEN, "Web pages of other sites may not join.\n")
        elif self.admissions.is_full:
            response = respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
        else:
            return None
        if request.method == "HEAD":
            response.body = b""
        return response


def _is_from_own_page(request: Request, public_origin: str) -> bool:
    """A terminal sends no origin. A proxy may put its own `Host` in place of the browser's."""
    hosts = request.headers.get_all("Host")
    return all(
        origin.partition("://")[2] in hosts or origin == public_origin
        for origin in request.headers.get_all("Origin")
    )
