"""Opening a connection, with a plain sentence for each way in which that fails."""

import socket
import ssl
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from cardgames.net.address import Address
from cardgames.net.protocol import Cause, NetError

PATIENCE_SECONDS = 10
_KEEPALIVE_SECONDS = 5


def trusting(authority: Path) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authority)
    except OSError:
        raise NetError(f"{authority} is not a PEM certificate.") from None


async def dial(address: Address, tls: ssl.SSLContext | None) -> ClientConnection:
    try:
        return await connect(
            address.url,
            ssl=(tls or ssl.create_default_context()) if address.secure else None,
            proxy=None if address.is_nearby else True,
            compression=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=_KEEPALIVE_SECONDS,
            ping_timeout=_KEEPALIVE_SECONDS,
            close_timeout=1,
        )
    except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
        raise _explained(error, address) from None


def _explained(error: Exception, address: Address) -> NetError:
    there = address.server
    if isinstance(error, ssl.SSLCertVerificationError):
        reason = f"The certificate of {there} is not trusted. If it is the host's own, use --ca."
        return NetError(reason, Cause.PROTOCOL)
    if isinstance(error, socket.gaierror):
        return NetError(f"No computer is called {address.host}. Check the address.")
    if isinstance(error, InvalidStatus):
        if error.response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
            return NetError("The server has too many connections. Try later.", Cause.BUSY)
    elif isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionResetError):
        return NetError(
            f"No server answers at {there}. Check the address, and that the host lets others join."
        )
    prefix = "without" if address.secure else "with"
    return NetError(
        f"What answers at {there} is no card table. Check the port, or try {prefix} wss://."
    )
