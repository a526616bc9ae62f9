"""A client's connection, held to the limits from the moment that it is accepted."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import Event, State

from cardgames.net.admissions import Admissions
from cardgames.net.limits import Allowance
from cardgames.net.protocol import Cause, Goodbye, NetError
from cardgames.table.codec import encode

CLOSE_SECONDS = 1
# asyncio reads into a new 256 KiB buffer, which is mapped and unmapped for every small message.
# A small read also bounds the frames that are answered before the rate is checked.
_READ_BYTES = 4096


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
