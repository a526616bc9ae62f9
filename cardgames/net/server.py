"""The dealer's server: it lets guests into rooms, and passes their moves to the tables."""

import asyncio
import gc
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from cardgames.engine.errors import BadValue, CardGamesError
from cardgames.net.address import Address
from cardgames.net.admissions import Admissions
from cardgames.net.connection import CLOSE_SECONDS, Connection, TlsConnection
from cardgames.net.forwarded import Proxies, client_address
from cardgames.net.guest import Guest
from cardgames.net.limits import Allowance, Guesses, Limits
from cardgames.net.listening_socket import (
    BACKLOG,
    ListeningSocket,
    allow_open_files,
    screen_request,
)
from cardgames.net.members import Member
from cardgames.net.next_game import NextGames
from cardgames.net.protocol import Cause, Hello, Leave, NetError, decode_hello, decode_request
from cardgames.net.requests import answer
from cardgames.net.room import Room
from cardgames.net.rooms import Rooms, TableMaker
from cardgames.net.store import Store, name_tables
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals, SecretDeals
from cardgames.table.entry import Games
from cardgames.table.names import clean_name
from cardgames.table.options import Choices
from cardgames.table.table import TableFull
from cardgames.web.page import Page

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

    `first_choices` made its table; later games keep their pace.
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
        first_choices: Choices | None = None,
        browser: bool = True,
    ) -> None:
        self.listening = listening
        self.games = games
        self.is_open = is_open
        self.limits = limits or Limits()
        self.store = store
        self._clock = clock
        public = listening.address
        self._page = Page(public.authority, public.path) if browser else None
        self._guesses = Guesses(self.limits, clock)
        self._trusted_proxies = trusted_proxies
        self.admissions = Admissions(self.limits.connections)
        self.on_loss: Callable[[str], None] = lambda loss: None
        next_games = NextGames(games, first_choices or Choices(), clock)
        self.rooms = Rooms(next_games, make_table, code, deals or SecretDeals(), store, browser)
        self.first = self.rooms.first

    @property
    def warning(self) -> str:
        return self.store.warning if self.store else ""

    @property
    def has_browser(self) -> bool:
        return self._page is not None

    def address(self, room: Room) -> Address:
        return replace(self.listening.address, code=room.code)

    def other_addresses(self, room: Room) -> list[Address]:
        return [replace(address, code=room.code) for address in self.listening.other_addresses]

    async def start(self) -> None:
        allow_open_files(self.limits.connections + _SPARE_FILES)
        gc.set_threshold(max(700, self.limits.connections * _OBJECTS_PER_CONNECTION))
        self._listener = await serve(
            self._serve,  # type: ignore[arg-type]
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
        allowance = Allowance(self.limits, self._clock)
        return kind(*given, admissions=self.admissions, allowance=allowance, **options)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        full, origin = self.admissions.is_full, self.listening.address.origin
        return screen_request(connection, request, full, self._page, origin)

    def _new_room(self) -> Room:
        if not self.is_open:
            reason = "This server does not let players start tables. Ask the host for a code."
            raise NetError(reason, Cause.NO_NEW_TABLES)
        if not self.rooms.make_way(self.limits.tables):
            reason = f"This server has its limit of {self.limits.tables} new tables. Try later."
            raise NetError(reason, Cause.NO_NEW_TABLES)
        return self.rooms.open_new()

    # One connection, from hello to goodbye.

    async def _serve(self, connection: Connection) -> None:
        guest = Guest(connection)
        try:
            room = await self._admit(guest, await self._hello(connection))
            self.admissions.admit(connection)
            await self._attend(room, guest)
        except NetError as error:
            await guest.send_away(error.cause or Cause.CLOSED, str(error))
        except ConnectionClosed:
            pass

    async def _hello(self, connection: Connection) -> Hello:
        try:
            async with asyncio.timeout(self.limits.hello_seconds):
                return decode_hello(await connection.recv())
        except TimeoutError:
            raise NetError("No hello came in time.", Cause.MALFORMED) from None

    async def _admit(self, guest: Guest, hello: Hello) -> Room:
        try:
            name = clean_name(hello.name)
        except BadValue as error:
            raise NetError(str(error), Cause.BAD_NAME) from None
        if hello.new and hello.watch:
            raise NetError("A new table needs a player, not a watcher.", Cause.MALFORMED)
        guest.introduce(hello)
        if room := await self._come_back(guest, hello):
            return room
        room = self._new_room() if hello.new else await self._find_room(guest, hello)
        self._check_protocol(guest, room)
        try:
            if not hello.watch:
                room.seat(guest, name)
            elif room.watchers < self.limits.watchers:
                room.watch(guest, name)
            else:
                raise NetError(
                    f"The table has its {room.watchers} watchers. Try later.", Cause.FULL
                )
        except TableFull:
            raise NetError("The table is full. Watch it, or try later.", Cause.FULL) from None
        return room

    def _check_protocol(self, guest: Guest, room: Room) -> None:
        if guest.protocol < room.table.oldest_protocol:
            if not room.table.people:
                self.rooms.dismiss(room)
            reason = "This table plays a game that your cardgames does not know. Update cardgames."
            raise NetError(reason, Cause.PROTOCOL)

    async def _come_back(self, guest: Guest, hello: Hello) -> Room | None:
        token = hello.token or await self._token_to_reuse(hello)
        self.admissions.check(guest.connection)
        if (hello.watch and not hello.room) or not (held := self._held_by(token, hello)):
            return None
        self._check_protocol(guest, held[0])
        held[0].come_back(guest, held[1], token)
        return held[0]

    def _held_by(self, token: str, hello: Hello) -> tuple[Room, Member] | None:
        """Only a client that follows the room can come back to a place that is not a seat."""
        room = self.rooms.get(token.partition(".")[0])
        member = room.members.holding(token) if room else None
        return (room, member) if room and member and (member.seat or hello.room) else None

    async def _token_to_reuse(self, hello: Hello) -> str:
        """Another window may be playing with one of a client's `earlier` tokens.

        Prefer a seat that nobody answers from; displace a live window only from a full table.
        """
        last_resort = ""
        for token in hello.earlier:
            if held := self._held_by(token, hello):
                holder = held[1].guest
                if not (holder and await holder.answers()):
                    return token
                if held[0].is_full and not hello.new:
                    last_resort = last_resort or token
        return last_resort

    async def _find_room(self, guest: Guest, hello: Hello) -> Room:
        code, address = hello.code.strip().upper(), self._address_of(guest.connection)
        if wait := self._guesses.wait(address, wrong=code not in self.rooms):
            await asyncio.sleep(wait)
            self.admissions.check(guest.connection)
        if code not in self.rooms:
            raise NetError(
                "No table there has that code. Check it with the host.", Cause.WRONG_CODE
            )
        return self.rooms[code]

    def _address_of(self, connection: Connection) -> str:
        peer, *_ = connection.remote_address or ("",)
        request = connection.request
        forwarded_for = request.headers.get_all("X-Forwarded-For") if request else []
        return client_address(peer, forwarded_for, self._trusted_proxies)

    async def _attend(self, room: Room, guest: Guest) -> None:
        leaving = False
        try:
            while not leaving:
                frame = await guest.connection.recv(decode=False)
                try:
                    message = decode_request(frame)
                    if not (leaving := isinstance(message, Leave)):
                        answer(room, guest, message)
                except CardGamesError as refusal:
                    room.refuse(guest, str(refusal))
        finally:
            room.part(guest, for_good=leaving)
