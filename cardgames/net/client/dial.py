"""Opening a connection, with a plain sentence for each way in which that fails."""

import socket
import ssl
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, ProxyError, WebSocketException
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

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
    proxy = None if address.is_nearby else get_proxy(parse_uri(address.url))
    try:
        return await connect(
            address.url,
            ssl=(tls or ssl.create_default_context()) if address.secure else None,
            proxy=proxy,
            compression=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=_KEEPALIVE_SECONDS,
            ping_timeout=_KEEPALIVE_SECONDS,
            close_timeout=1,
        )
    except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
        raise _explained(error, address, bool(proxy)) from None


def _explained(error: Exception, address: Address, has_proxy: bool) -> NetError:
    there = address.server
    match error:
        case ssl.SSLCertVerificationError():
            fault = f"The certificate of {there} is not trusted: {error.verify_message.rstrip('.')}"
            return NetError(f"{fault}. If it is the host's own, use --ca.", Cause.PROTOCOL)
        case InvalidStatus() if error.response.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
            return NetError(
                "The server has too many connections, or is down. Try later.", Cause.BUSY
            )
        case InvalidStatus():
            return NetError(
                f"The web server at {there} leads to no table (HTTP {error.response.status_code}). "
                "Check the port, the path and wss://, or ask the host."
            )
        case ssl.SSLError() | ConnectionResetError():
            pass  # Something answered, but in another protocol.
        case ProxyError() | InvalidProxy() | ImportError() | OSError() | ValueError() if has_proxy:
            # The other errors may quote the proxy's address, which may hold a password.
            why = f" ({error})" if isinstance(error, ProxyError | ImportError) else ""
            return NetError(
                f"The web proxy does not reach {there}{why}. "
                "Check your proxy settings, or list the host in no_proxy."
            )
        case socket.gaierror():
            return NetError(f"No computer is called {address.host}. Check the address.")
        case OSError():
            advice = "Check the address, and that the host lets others join."
            return NetError(f"No server answers at {there}. {advice}")
    advice = f"Check the port, or try {'without' if address.secure else 'with'} wss://."
    return NetError(f"What answers at {there} is no card table. {advice}")
