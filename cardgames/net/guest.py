"""One connection, as the server sees it."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from cardgames.net.connection import Connection
from cardgames.net.protocol import Goodbye
from cardgames.storage.codec import encode

_ANSWER_SECONDS = 1


class Guest:
    """`seat` is None for a watcher."""

    __slots__ = ("_closing", "connection", "seat")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.seat: int | None = None
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        """Never waits: the connection drops a client that has stopped reading."""
        if not self.connection.transport.is_closing():
            broadcast((self.connection,), frame, text=True)

    def send_away(self, cause: str, reason: str) -> asyncio.Task[None]:
        if self._closing is None:
            self.send(encode(Goodbye(cause, reason)))
            self._closing = asyncio.create_task(self.connection.close())
        return self._closing

    async def answers(self) -> bool:
        """Whether anyone is still at the other end."""
        with suppress(ConnectionClosed, TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                await (await self.connection.ping())
                return True
        return False
