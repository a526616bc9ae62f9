"""A chair at a table on a server. It wins its seat back by itself after a drop."""

import asyncio
import ssl
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast
from websockets.exceptions import ConnectionClosed

from cardgames.engine.errors import BadValue
from cardgames.net.address import Address, clean_code
from cardgames.net.dial import PATIENCE_SECONDS, dial
from cardgames.net.distrust import GAMES, NONSENSE, make_safe
from cardgames.net.protocol import (
    VERSION,
    Cause,
    Decoder,
    Goodbye,
    Hello,
    Leave,
    NetError,
    Play,
    Refused,
    Updates,
    Welcome,
)
from cardgames.storage.codec import encode
from cardgames.storage.tokens import load_tokens, save_token, seat_key
from cardgames.tables.chair import Sitter
from cardgames.tables.messages import Request
from cardgames.tables.names import harmless

RETRY_SECONDS = (0.1, 0.2, 0.5, 1.0, *[2.0] * 60)
_WORTH_RETRYING = (None, Cause.BUSY, Cause.TOO_FAST, Cause.RESTARTING)
_GONE = "The server has gone. Ask the host to open the table, then join again."


@dataclass(frozen=True, slots=True)
class Visit:
    """Who wants to join which table, and how."""

    address: Address
    name: str
    watch: bool = False
    new: bool = False
    tls: ssl.SSLContext | None = None

    def __post_init__(self) -> None:
        if self.new and (self.watch or self.address.code):
            raise BadValue(
                "A new table has no code yet and cannot be watched: "
                "give HOST:PORT, or ws://HOST:PORT/PATH behind a proxy."
            )
        if not (self.new or self.address.code):
            raise BadValue(f"The table's code is missing: give {self.address}/CODE.")


class RemoteChair:
    """`join` first; `game` then says which screen can sit here."""

    game = ""
    seats: tuple[int, ...] = ()
    _connection: ClientConnection

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._asked_for = visit.address
        self._token = ""
        self._listening: asyncio.Task[None] | None = None
        self._online = False

    @property
    def place(self) -> str:
        return str(self.visit.address)

    async def join(self) -> None:
        """Raises `NetError` with the reason if the server cannot or will not have us."""
        self._connection = await dial(self.visit.address, self.visit.tls)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._introduce()
        except BaseException as error:
            self._connection.transport.abort()
            if isinstance(error, TimeoutError):
                raise NetError("The server does not answer. Try again.") from None
            raise
        self._online = True

    async def _introduce(self) -> None:
        visit = self.visit
        afresh = not (self.game or visit.watch)
        earlier = load_tokens(self._seat_key(self._asked_for)) if afresh else []
        code = visit.address.code
        self._post(Hello(VERSION, code, visit.name, self._token, visit.watch, visit.new, earlier))
        self._accept(await self._receive(Decoder(Welcome | Goodbye)))
        self._first = await self._receive(self._decode)
        if not isinstance(self._first, Updates):
            raise NetError(NONSENSE, Cause.MALFORMED)

    def _accept(self, welcome: Welcome) -> None:
        if welcome.protocol != VERSION or welcome.game not in GAMES:
            reason = "The server plays a game or protocol that is unknown here. Update cardgames."
            raise NetError(reason, Cause.PROTOCOL)
        update, _, most_seats = GAMES[welcome.game]
        if self.game not in ("", welcome.game):
            raise NetError("The table now plays another game. Join it again.", Cause.CLOSED)
        if welcome.seat not in (None, *range(1, most_seats + 1)):
            raise NetError(NONSENSE, Cause.MALFORMED)
        address = replace(
            self.visit.address, code=self.visit.address.code or clean_code(welcome.code)
        )
        self.visit = replace(self.visit, address=address, new=False)
        self.game, self._token = welcome.game, welcome.token[:100]
        self.seats = (welcome.seat,) if welcome.seat else ()
        self._decode = Decoder(Updates[update] | Refused | Goodbye)  # type: ignore[valid-type]
        for table in {self._asked_for, address} if welcome.seat else ():
            save_token(self._seat_key(table), self._token)

    def _seat_key(self, table: Address) -> str:
        return seat_key(str(table), table.path, self.visit.name)

    def open(self, sitter: Sitter[Any]) -> None:
        self._sitter = sitter
        sitter.show(self._first.updates)
        self._listening = asyncio.create_task(self._listen())

    def send(self, seat: int, request: Request) -> None:
        if self._online:
            self._post(Play(request.move, request.state, request.amount, request.card, request.ms))
        else:
            self._sitter.refused("Not connected to the table.")

    async def close(self) -> None:
        if self._listening:
            self._listening.cancel()
            with suppress(asyncio.CancelledError):
                await self._listening
        if self._online:
            self._online = False
            self._post(Leave())
        await self._connection.close()

    def _post(self, message: object) -> None:
        broadcast((self._connection,), encode(message), text=True)

    async def _receive(self, decode: Decoder) -> Any:
        try:
            message = decode(await self._connection.recv(decode=False))
        except ConnectionClosed:
            raise NetError("The connection to the server was lost.") from None
        except NetError:
            raise NetError(NONSENSE, Cause.MALFORMED) from None
        if isinstance(message, Goodbye):
            raise NetError(harmless(message.reason), message.cause)
        if isinstance(message, Updates):
            self._check(message.updates)
        return message

    def _check(self, updates: Sequence[Any]) -> None:
        if not updates:
            raise NetError(NONSENSE, Cause.MALFORMED)
        for update in updates:
            make_safe(self.game, update)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._receive(self._decode)
            except NetError as error:
                self._online = False
                self._connection.transport.abort()
                if final := await self._reconnect(error):
                    self._sitter.cut_off(final, for_good=True)
                    return
                message = self._first
            if isinstance(message, Refused):
                self._sitter.refused(harmless(message.reason))
            else:
                self._sitter.show(message.updates)

    async def _reconnect(self, error: NetError) -> str | None:
        """Return nothing once back at the table, or else why that is hopeless."""
        if error.cause not in _WORTH_RETRYING:
            return str(error) or NONSENSE
        self._sitter.cut_off(f"{error} Trying again.", for_good=False)
        for pause in RETRY_SECONDS:
            await asyncio.sleep(pause)
            try:
                await self.join()
            except NetError as again:
                if again.cause not in _WORTH_RETRYING:
                    return _GONE if again.cause == Cause.WRONG_CODE else str(again) or NONSENSE
            else:
                return None
        return _GONE
