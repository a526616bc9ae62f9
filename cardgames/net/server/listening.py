"""The listening socket, and the addresses at which guests can reach it."""

import errno
import ipaddress
import re
import socket
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.address import EVERYWHERE, LOOPBACK, Address, parse_public_address
from cardgames.net.protocol import NetError

BACKLOG = 1024
_THIS_COMPUTER = (LOOPBACK, "::1", "localhost")
# VPNs, containers and virtual machines: as Unix names them, then as Windows describes them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|virbr|veth|vmnet|vbox|lx[cd]|cni|podman)"
    r"|vpn|virtual|tunnel|docker|tailscale|wireguard|zerotier|nordlynx",
    re.IGNORECASE,
)


class Tls(NamedTuple):
    """`names` are those on the certificate: host names, wildcards and IP addresses."""

    context: ssl.SSLContext
    names: list[str]

    def certified(self, hosts: list[str]) -> list[str]:
        """Guests refuse any host that the certificate does not name."""
        named = [host for host in hosts if self._covers(host.lower())]
        exact = [name for name in self.names if "*" not in name]
        here = [name for name in exact if name in _THIS_COMPUTER]
        elsewhere = [name for name in exact if name not in _THIS_COMPUTER]
        return (named or here or elsewhere)[:1] if hosts[0] in _THIS_COMPUTER else named + elsewhere

    def _covers(self, host: str) -> bool:
        return host in self.names or f"*.{host.partition('.')[2]}" in self.names


def load_tls(cert: Path, key: Path) -> Tls:
    from cryptography import x509  # It is slow to load, and few hosts need it.

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password=lambda: "")
        own = x509.load_pem_x509_certificate(cert.read_bytes())
    except (OSError, ValueError) as error:
        reason = f"{cert} and {key} are not a PEM certificate and its plain key ({error})."
        raise NetError(reason) from None
    names = [part.value for part in own.subject.get_attributes_for_oid(x509.OID_COMMON_NAME)]
    ips = []
    with suppress(x509.ExtensionNotFound):
        listed = own.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        names = [*listed.get_values_for_type(x509.DNSName)] or names
        ips = listed.get_values_for_type(x509.IPAddress)
    return Tls(context, [name.lower() for name in map(str, (*names, *ips)) if " " not in name])


class ListeningSocket:
    """Binds at once, so that a port in use is reported before any screen opens.

    `address` is the one for others to use, and `own_address` the one for this computer.
    `other_addresses` may reach it too, if `address` is on the wrong network.
    """

    def __init__(
        self, host: str, port: int, tls: Tls | None = None, public: str | None = None
    ) -> None:
        host, secure = host.strip().strip("[]"), bool(tls)
        self.socket = _listen(host, port)
        self.tls = tls.context if tls else None
        port, anywhere = self.socket.getsockname()[1], host in (EVERYWHERE, "::", "")
        version, loopback = (6, "::1") if host == "::" else (4, LOOPBACK)
        self.own_address = Address(loopback if anywhere else host, port, secure=secure)
        hosts = (local_hosts(version) or [loopback]) if anywhere else [host]
        certified = tls.certified(hosts) if tls else []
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
        self.address, *self.other_addresses = dict.fromkeys(shown)

    @property
    def is_private(self) -> bool:
        """Whether only this computer can join."""
        return self.address.is_this_computer


def local_hosts(version: int) -> list[str]:
    """The addresses of one IP version that others might reach, the likeliest first."""
    import ifaddr  # It loads ctypes, which only a host needs.

    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    doubts = {}
    for adapter in adapters:
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # A link-local IPv6 address is no use without the name of the guest's own interface.
            if ip.version != version or ip.is_loopback or (version == 6 and ip.is_link_local):
                continue
            is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
            is_alone = entry.network_prefix == ip.max_prefixlen
            doubts[str(ip)] = (_is_down(str(ip)), ip.is_link_local, is_virtual, is_alone)
    return sorted(doubts, key=doubts.__getitem__)


def _is_down(host: str) -> bool:
    """On Windows, ifaddr lists the old address of an adapter that is down. It cannot be bound."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind((host, 0))
    except OSError:
        return True
    return False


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


def allow_open_files(wanted: int) -> None:
    """The usual limit of 1,024 open files is below what a server may be asked to hold."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
