"""Just enough of a WebSocket client. A full one costs as much as the server that it measures."""

import base64
import os
import socket

from cardgames.net.address import LOOPBACK

PATIENCE_SECONDS = 10
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# The server unmasks all the same, and zeros spare the driver the work.
_MASK = bytes(4)
_ROOM = b'{"type":"room"'
_UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Wire:
    """Sends messages of up to 125 bytes, and reads whole ones of up to 64 KiB."""

    def __init__(self, port: int, path: str = "/") -> None:
        self.socket = socket.create_connection((LOOPBACK, port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unread = b""
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(_UPGRADE.format(path=path, host=LOOPBACK, key=key).encode())
        response = b""
        while b"\r\n\r\n" not in response:
            response += self._receive()
        if not response.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(f"The server refused a connection: {response!r}")

    def send(self, payload: bytes, kind: int = _TEXT) -> None:
        self.socket.sendall(bytes((kind, 0x80 | len(payload))) + _MASK + payload)

    def read(self) -> list[bytes]:
        """The messages that one read completes, but for the room's. Pings are answered."""
        data, messages = self._unread + self._receive(), []
        while span := _payload_span(data):
            kind, payload, data = data[0], data[span], data[span.stop :]
            if kind == _TEXT:
                if not payload.startswith(_ROOM):
                    messages.append(payload)
            elif kind == _PING:
                self.send(payload, _PONG)
            else:
                raise ConnectionError(f"Unexpected frame {kind:#x} after {messages}: {payload!r}")
        self._unread = data
        return messages

    def _receive(self) -> bytes:
        if data := self.socket.recv(2**16):
            return data
        raise ConnectionError("The server closed a connection.")


def _payload_span(data: bytes) -> slice | None:
    """Where the first frame's payload is, once all of it has come."""
    if len(data) < 2:
        return None
    if data[1] > 126:
        raise ConnectionError("A frame is too long for the driver.")
    start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
    return slice(start, start + size) if len(data) >= start + size else None
