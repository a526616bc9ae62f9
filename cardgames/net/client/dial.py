"""Opening a connection, with a plain sentence for each way in which that fails."""

import socket
import ssl
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import (
    InvalidProxy,
    InvalidProxyStatus,
    InvalidStatus,
    InvalidURI,
    ProxyError,
    WebSocketException,
)
from websockets.http11 import Response
from websockets.proxy import Proxy, get_proxy, parse_proxy
from websockets.uri import parse_uri

from cardgames.engine.errors import quoted
from cardgames.net.address import Address
from cardgames.net.protocol import Cause, NetError

PATIENCE_SECONDS = 10
_KEEPALIVE_SECONDS = 5
_AVOID_PROXY = "Check your proxy settings, or list the host in no_proxy."
# By OpenSSL's X509_V_ERR numbers.
_CERTIFICATE_FAULTS = {
    9: "is not valid yet. Check this computer's clock, and the host's.",
    10: "has expired. Ask the host to renew it, or check this computer's clock.",
    **dict.fromkeys((18, 19, 20, 21), "is not trusted. If it is the host's own, use --ca."),
    **dict.fromkeys((62, 64), "is for another name. Ask the host for the name that is on it."),
}


def trusting(authority: Path) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authority)
    except OSError:
        raise NetError(f"{authority} is not a PEM certificate.") from None


async def dial(address: Address, tls: ssl.SSLContext | None) -> ClientConnection:
    proxy = _web_proxy(address)
    try:
        return await connect(
            address.url,
            ssl=(tls or ssl.create_default_context()) if address.secure else None,
            proxy=True if proxy else None,
            compression=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=_KEEPALIVE_SECONDS,
            ping_timeout=_KEEPALIVE_SECONDS,
            close_timeout=1,
        )
    except (OSError, EOFError, ValueError, ImportError, WebSocketException) as error:
        blamed = _blame_proxy(error, address, proxy) if proxy else None
        raise blamed or _explained(error, address) from None


def _web_proxy(address: Address) -> Proxy | None:
    """The one that this computer's settings name. They may hold a password, so are never shown."""
    setting = None if address.is_nearby else get_proxy(parse_uri(address.url))
    try:
        return parse_proxy(setting) if setting else None
    except (InvalidProxy, ValueError):
        raise NetError(
            f"The web proxy's address is not like http://HOST:PORT. {_AVOID_PROXY}"
        ) from None


def _blame_proxy(error: Exception, address: Address, proxy: Proxy) -> NetError | None:
    """None if the proxy did its part."""
    if isinstance(error, InvalidProxyStatus):
        status = error.response.status_code
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            fault = f"wants a valid user name and password (HTTP {status})"
        else:
            fault = f"{'cannot' if status >= 500 else 'refuses to'} reach {address.server}"
            fault += f" (HTTP {status})"
    elif isinstance(error, ImportError):
        fault = "uses SOCKS, which needs the python-socks package"
    elif isinstance(error, ProxyError):
        fault = "does not answer as a proxy should"
    elif isinstance(error, TimeoutError):
        fault = f"brought no answer from {address.server} in time"
    elif isinstance(error, ssl.SSLError) and proxy.scheme == "https":
        why = getattr(error, "verify_message", None) or error.reason
        fault = f"or the server behind it failed at TLS ({why})"
    elif _nobody_answered(error):
        fault = "cannot be reached"
    else:
        return None
    return NetError(
        f"The web proxy {Address(proxy.host, proxy.port).server} {fault}. {_AVOID_PROXY}"
    )


def _nobody_answered(error: Exception) -> bool:
    return isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionResetError)


def _explained(error: Exception, address: Address) -> NetError:
    there = address.server
    if isinstance(error, ssl.SSLCertVerificationError):
        fault = _CERTIFICATE_FAULTS.get(error.verify_code, f"is refused: {error.verify_message}.")
        return NetError(f"The certificate of {there} {fault}", Cause.PROTOCOL)
    if isinstance(error, socket.gaierror):
        return NetError(f"No computer is called {address.host}. Check the address.")
    if isinstance(error, InvalidStatus):
        return _turned_away(error.response, address)
    if isinstance(error, InvalidURI):
        return NetError(
            f"The web server at {there} redirects to {quoted(error.uri, 60)}. "
            "Check the address, and whether it needs wss://."
        )
    if _nobody_answered(error):
        return NetError(
            f"No server answers at {there}. Check the address, and that the host lets others join."
        )
    prefix = "without" if address.secure else "with"
    return NetError(
        f"What answers at {there} is no card table. Check the port, or try {prefix} wss://."
    )


def _turned_away(response: Response, address: Address) -> NetError:
    """Apart from a full server, these answers come from a web server in front of the table."""
    status = response.status_code
    if status == HTTPStatus.SERVICE_UNAVAILABLE and b"Too many connections" in response.body:
        return NetError("The server has too many connections. Try later.", Cause.BUSY)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        fault = "cannot reach the table behind it. Ask the host whether it is running"
    elif status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        fault = "does not let you in. Ask the host"
    elif status == HTTPStatus.NOT_FOUND:
        fault = f"has nothing at {quoted(address.path or '/')}. Check the path and its letter case"
    else:
        fault = "is no card table, or does not pass WebSockets on. Check the port, path and wss://"
    return NetError(f"The web server at {address.server} {fault} (HTTP {status}).")
