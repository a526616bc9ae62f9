"""The listening socket, and the addresses at which guests can reach it."""

import errno
import socket
import ssl
import sys
from contextlib import suppress
from pathlib import Path

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.address import EVERYWHERE, LOOPBACK, Address
from cardgames.net.certificate import certified_names, is_named
from cardgames.net.interfaces import local_hosts
from cardgames.net.pasted import parse_public_address
from cardgames.net.protocol import NetError

BACKLOG = 1024
_THIS_COMPUTER = (LOOPBACK, "::1", "localhost")


class ListeningSocket:
    """Binds at once, so that a port in use is reported before any screen opens.

    `address` is the one for others to use, and `own_address` the one for this computer.
    """

    def __init__(
        self, host: str, port: int, tls: ssl.SSLContext | None = None, public: str | None = None
    ) -> None:
        host, secure = host.strip().strip("[]"), bool(tls)
        self.socket = _listen(host, port)
        self.tls = tls
        port, anywhere = self.socket.getsockname()[1], host in (EVERYWHERE, "::", "")
        version, loopback = (6, "::1") if host == "::" else (4, LOOPBACK)
        self.own_address = Address(loopback if anywhere else host, port, secure=secure)
        hosts = (local_hosts(version) or [loopback]) if anywhere else [host]
        names = certified_names(tls) if tls else []
        certified = _certified(hosts, names)
        shown = [Address(each, port, secure=secure) for each in certified or hosts]
        self.warning = ""
        if public is not None:
            if (tls and not certified) or hosts[0] in _THIS_COMPUTER:
                shown = []  # No guest could use them.
            try:
                shown.insert(0, parse_public_address(public, port, secure))
            except BadValue:
                self.socket.close()
                raise
        elif tls and not certified:
            self.warning = (
                f"The certificate does not name {hosts[0]}, so guests will refuse it. "
                "Give a name that it covers with --public-address."
            )
        self.address, *self._others = dict.fromkeys(shown)

    @property
    def is_private(self) -> bool:
        """Whether only this computer can join."""
        return self.address.is_this_computer

    @property
    def other_addresses(self) -> list[Address]:
        """Where else this computer may be reached, if `address` is on the wrong network."""
        return self._others


def _certified(hosts: list[str], names: list[str]) -> list[str]:
    """Guests refuse any host that the certificate does not name."""
    named = [host for host in hosts if is_named(host, names)]
    exact = [name for name in names if "*" not in name]
    here = [name for name in exact if name in _THIS_COMPUTER]
    elsewhere = [name for name in exact if name not in _THIS_COMPUTER]
    if hosts[0] in _THIS_COMPUTER:
        return (named or here or elsewhere)[:1]
    return named + elsewhere


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise NetError(
                f"Port {port} is in use. Choose another port, or close the table that has it."
            ) from None
        why = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise NetError(
            f"Cannot listen on {quoted(host)}, port {port}: {why}. Choose another host or port."
        ) from None
    # Accepted sockets inherit this; without it a card can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def load_tls(cert: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password=lambda: "")
    except OSError as error:
        raise NetError(
            f"{cert} and {key} are not a PEM certificate and its plain key ({error.strerror})."
        ) from None
    return context


def allow_open_files(wanted: int) -> None:
    """The usual limit of 1,024 open files is below what a server may be asked to hold."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
