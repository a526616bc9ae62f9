"""A client's connection as the server sees it, held to the limits from when it is accepted."""

import asyncio
import ssl
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import Event, State

from cardgames.net.protocol import VERSION, Cause, Goodbye, Hello, NetError
from cardgames.table.clock import Clock
from cardgames.table.messages import encode
from cardgames.table.table import AnyTable

# Even a full server hears this many at once, to answer a health check or say that it is full.
# A browser fetches the page over six connections, so this lets ten arrive together.
FEWEST_WAITING = 64
_BUSY = (Cause.BUSY, "The server has too many connections. Try later.")
_STOPPING = (Cause.BUSY, "The server is stopping.")
CLOSE_SECONDS = 1
# asyncio reads into a new 256 KiB buffer, which is mapped and unmapped for every small message.
# A small read also bounds the frames that are answered before the rate is checked.
_READ_BYTES = 4096
_ANSWER_SECONDS = 1
_SAMPLES = 9
_FIRST_GAP, _GAP_SECONDS = 0.1, 1.0


@dataclass(frozen=True, slots=True)
class Limits:
    message_bytes: int = 1024
    messages_per_second: int = 50
    burst: int = 100
    connections: int = 1000
    tables: int = 100
    watchers: int = 50
    hello_seconds: float = 10
    unread_bytes: int = 256 * 1024
    guess_seconds: float = 1
    longest_guess_wait: float = 5


class Allowance:
    """One connection's frames: a token bucket."""

    __slots__ = ("_at", "_clock", "_left", "_limits")

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock
        self._left, self._at = float(limits.burst), clock.now()

    def spend(self) -> None:
        now, rate = self._clock.now(), self._limits.messages_per_second
        self._left = min(self._limits.burst, self._left + (now - self._at) * rate) - 1
        self._at = now
        if self._left < 0:
            raise NetError(f"Too many messages: the limit is {rate} a second.", Cause.TOO_FAST)


class Guesses:
    """Wrong codes from one address queue up, so guessing in parallel is no quicker.

    A right code waits in the same queue, or the speed of the answer would give it away.
    """

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock
        self._free_at: dict[str, float] = {}

    def wait(self, address: str, wrong: bool) -> float:
        """How long this attempt must wait for its answer."""
        now = self._clock.now()
        wait = max(0.0, self._free_at.get(address, now) - now)
        if wait >= self._limits.longest_guess_wait:
            raise NetError("Too many wrong codes. Wait a few seconds, then try again.", Cause.BUSY)
        if wrong:
            wait += self._limits.guess_seconds
            self._free_at = {other: at for other, at in self._free_at.items() if at > now}
            self._free_at[address] = now + wait
        return wait


class Admissions:
    """A connection waits here from when it is accepted until it is admitted to a table."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._waiting: dict[Connection, None] = {}  # Oldest first.
        self._admitted: set[Connection] = set()
        self._closed = False

    def __len__(self) -> int:
        return len(self._waiting) + len(self._admitted)

    @property
    def is_full(self) -> bool:
        return len(self._admitted) >= self._limit

    def arrive(self, caller: "Connection") -> None:
        if self._closed:
            caller.give_way(*_STOPPING)
            return
        self._waiting[caller] = None
        while len(self) > self._limit and len(self._waiting) > FEWEST_WAITING:
            oldest = next(iter(self._waiting))
            del self._waiting[oldest]
            oldest.give_way(*_BUSY)

    def check(self, caller: "Connection") -> None:
        """Raise `NetError` unless it could be admitted now."""
        if self.is_full or caller not in self._waiting:
            raise NetError(_BUSY[1], _BUSY[0])

    def admit(self, caller: "Connection") -> None:
        del self._waiting[caller]
        self._admitted.add(caller)

    def leave(self, caller: "Connection") -> None:
        self._waiting.pop(caller, None)
        self._admitted.discard(caller)

    def close(self) -> None:
        waiting, self._waiting, self._closed = self._waiting, {}, True
        for caller in waiting:
            caller.give_way(*_STOPPING)


class Connection(ServerConnection):
    """The library answers pings and joins fragments unseen, so frames are counted here."""

    def __init__(
        self, *given: Any, admissions: Admissions, allowance: Allowance, **options: Any
    ) -> None:
        super().__init__(*given, **options)
        self._admissions, self._allowance = admissions, allowance
        self._flooded = False
        self._answer: Callable[[bytes], bool] | None = None

    async def answer_with(self, answer: Callable[[bytes], bool]) -> None:
        """Give `answer` each message in turn, until it returns False.

        While none is queued, a message is answered as it is read. Waking a task for it would
        take a tenth of the server's time.
        """
        while True:
            self._answer = answer
            try:
                message = await self.recv(decode=False)
            finally:
                self._answer = None
            if not answer(message):
                return

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self._begin()
        self._admissions.arrive(self)

    def _begin(self) -> None:
        self._tcp.max_size = _READ_BYTES  # type: ignore[attr-defined]
        super().connection_made(self._tcp)

    def connection_lost(self, exc: Exception | None) -> None:
        self._admissions.leave(self)
        super().connection_lost(exc)
        # These two hold cycles, which would pile up with each file of the page until a collection.
        self.protocol.parser.close()
        self._tcp._read_ready_cb = None  # type: ignore[attr-defined]

    def process_event(self, event: Event) -> None:
        if self._flooded:
            return
        if isinstance(event, Frame) and not (
            event.opcode is Opcode.PONG and bytes(event.data) in self.pending_pings
        ):
            try:
                self._allowance.spend()
            except NetError as error:
                self._stop_flood(str(error))
                return
            if event.opcode in DATA_OPCODES:
                is_whole = event.fin and event.opcode is not Opcode.CONT
                if self._answer and is_whole and self._answer(bytes(event.data)):
                    return
                self._answer = None  # Later messages queue behind this one.
        super().process_event(event)

    def pause_writing(self) -> None:
        """Its unread output is past the limit. Dropping it, rather than waiting, slows no one."""
        super().pause_writing()
        self.loop.call_soon(self._tcp.abort)

    def give_way(self, cause: Cause, reason: str) -> None:
        self._say_goodbye(cause, reason)
        self._tcp.abort()

    def _stop_flood(self, reason: str) -> None:
        """What else it sends is thrown away unparsed, while it has a moment to read why."""
        self._flooded = True
        if self._say_goodbye(Cause.TOO_FAST, reason):
            self.protocol.fail(CloseCode.NORMAL_CLOSURE)
            self.send_data()
            self.loop.call_later(CLOSE_SECONDS, self._tcp.abort)
        else:
            self._tcp.abort()

    def _say_goodbye(self, cause: Cause, reason: str) -> bool:
        if self.state is not State.OPEN or self._tcp.is_closing():
            return False
        broadcast((self,), encode(Goodbye(cause, reason)), text=True)
        return True


class TlsConnection(Connection):
    """It starts TLS itself: asyncio would not show it to us until the handshake was over."""

    def __init__(self, *given: Any, tls: ssl.SSLContext, patience: float, **options: Any) -> None:
        super().__init__(*given, **options)
        self._tls, self._patience = tls, patience
        self._secure = False
        self._early = b""

    def _begin(self) -> None:
        self._tcp.pause_reading()
        self._securing = self.loop.create_task(self._shake_hands())

    async def _shake_hands(self) -> None:
        transport = None
        if not self._tcp.is_closing():
            with suppress(OSError):
                transport = await self.loop.start_tls(
                    self._tcp,
                    self,
                    self._tls,
                    server_side=True,
                    ssl_handshake_timeout=self._patience,
                    ssl_shutdown_timeout=CLOSE_SECONDS,
                )
        if transport is None or self._tcp.is_closing():
            self._tcp.abort()
            self._admissions.leave(self)
            return
        ServerConnection.connection_made(self, transport)
        self._secure = True
        early, self._early = self._early, b""
        self.data_received(early)

    def data_received(self, data: bytes) -> None:
        if not self._secure:  # It came with the end of the handshake.
            self._early += data
            return
        for start in range(0, len(data), _READ_BYTES):
            if not self._flooded:
                super().data_received(data[start : start + _READ_BYTES])

    def eof_received(self) -> None:
        if self._secure:
            super().eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._secure:
            super().connection_lost(exc)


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

    __slots__ = ("_closing", "_measuring", "connection", "held", "hello", "seat", "token")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.hello = Hello(VERSION)
        self.seat: int | None = None
        self.token = ""
        self.held = b""
        """Frames kept for the next `send`, since each write to a socket costs as much as a move."""
        self._closing: asyncio.Task[None] | None = None
        self._measuring: asyncio.Task[None] | None = None

    def take_seat(self, seat: int | None, table: AnyTable) -> None:
        self.stop_measuring()
        self.seat = seat
        if seat and table.times_races:
            self._measuring = asyncio.create_task(self._keep_measuring(seat, table))

    async def _keep_measuring(self, seat: int, table: AnyTable) -> None:
        """The median, so that one slow answer buys no time."""
        trips: deque[float] = deque(maxlen=_SAMPLES)
        with suppress(ConnectionClosed):
            while True:
                trips.append(await (await self.connection.ping()))
                table.note_ping(seat, round(median(trips) * 1000))
                await asyncio.sleep(_GAP_SECONDS if len(trips) == _SAMPLES else _FIRST_GAP)

    def stop_measuring(self) -> None:
        if self._measuring:
            self._measuring.cancel()
            self._measuring = None

    def send(self, frame: bytes = b"") -> None:
        """Write what `framed` made. Never waits: a client that has stopped reading is dropped."""
        connection, data, self.held = self.connection, self.held + frame, b""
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
