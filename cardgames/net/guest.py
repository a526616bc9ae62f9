"""One connection, as the server sees it, and the lag that a race allows it."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import lru_cache
from statistics import median

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from cardgames.net.connection import Connection
from cardgames.net.protocol import VERSION, Goodbye, Hello
from cardgames.table.codec import encode
from cardgames.table.table import Table

_ANSWER_SECONDS = 1
_SAMPLES = 9
_FIRST_GAP_SECONDS, _GAP_SECONDS = 0.1, 1.0


def framed(message: object) -> bytes:
    """A whole WebSocket frame. With no mask or compression, the same bytes suit every guest."""
    text = encode(message)
    return _header(len(text)) + text


@lru_cache(maxsize=8192)
def _header(length: int) -> bytes:
    """It depends on the length alone. Making one for each message took 3% of a server's time."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


class Guest:
    """`seat` is None for a watcher."""

    __slots__ = ("_closing", "_held", "_measuring", "connection", "hello", "seat", "token")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.hello = Hello(VERSION)
        self.seat: int | None = None
        self.token = ""
        self._held = b""
        self._closing: asyncio.Task[None] | None = None
        self._measuring: asyncio.Task[None] | None = None

    def take_seat(self, seat: int | None, table: Table) -> None:
        self.stop_measuring()
        self.seat = seat
        if seat and table.times_races:
            self._measuring = asyncio.create_task(keep_measuring(self.connection, seat, table))

    def stop_measuring(self) -> None:
        if self._measuring:
            self._measuring.cancel()
            self._measuring = None

    def hold(self, frame: bytes) -> None:
        """Keep it for the next `send`, since each write to a socket costs as much as a move."""
        self._held += frame

    def send(self, frame: bytes = b"") -> None:
        """Write what `framed` made. Never waits: a client that has stopped reading is dropped."""
        connection, data, self._held = self.connection, self._held + frame, b""
        if data and connection.protocol.state is State.OPEN:
            transport = connection.transport
            if not transport.is_closing():
                transport.write(data)

    def send_away(self, cause: str, reason: str, locked: bool = False) -> asyncio.Task[None]:
        if self._closing is None:
            self.send(framed(Goodbye(cause, reason, locked)))
            self._closing = asyncio.create_task(self.connection.close())
        return self._closing

    async def answers(self) -> bool:
        """Whether anyone is still at the other end."""
        with suppress(ConnectionClosed, TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                await (await self.connection.ping())
                return True
        return False


async def keep_measuring(connection: Connection, seat: int, table: Table) -> None:
    """The median, so that one slow answer buys no time."""
    trips: deque[float] = deque(maxlen=_SAMPLES)
    with suppress(ConnectionClosed):
        while True:
            trips.append(await (await connection.ping()))
            table.note_ping(seat, round(median(trips) * 1000))
            await asyncio.sleep(_GAP_SECONDS if len(trips) == _SAMPLES else _FIRST_GAP_SECONDS)
