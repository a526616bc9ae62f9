"""One connection, as the server sees it."""

import asyncio
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from cardgames.net.protocol import Goodbye
from cardgames.storage.codec import encode

_ANSWER_SECONDS = 1
# asyncio reads into a new 256 KiB buffer, which is mapped and unmapped for every small message.
_READ_BYTES = 4096


class Guest:
    """`seat` is None for a watcher."""

    __slots__ = ("_closing", "_unread_bytes", "connection", "seat")

    def __init__(self, connection: ServerConnection, unread_bytes: int) -> None:
        self.connection = connection
        connection.transport.max_size = _READ_BYTES  # type: ignore[attr-defined]
        self.seat: int | None = None
        self._unread_bytes = unread_bytes
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        """Never waits: a client that has stopped reading is dropped, and so slows no one."""
        transport = self.connection.transport
        if transport.get_write_buffer_size() > self._unread_bytes:
            transport.abort()
        elif not transport.is_closing():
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
