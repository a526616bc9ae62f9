"""The names that a server's certificate answers to."""

import ipaddress
import ssl
from contextlib import suppress
from typing import Any

_NO_CHECK_TIME = 0x200000  # OpenSSL's X509_V_FLAG_NO_CHECK_TIME, which `ssl` has no name for.


def certified_names(server: ssl.SSLContext) -> list[str]:
    """Host names, wildcards and IP addresses; none if the certificate cannot be read."""
    try:
        fields = _decoded_certificate(server)
    except ssl.SSLError:
        return []
    listed = fields.get("subjectAltName", ())
    names = [name for kind, name in listed if kind == "DNS"]
    common = [name for part in fields["subject"] for kind, name in part if kind == "commonName"]
    hosts = [name.lower() for name in names or common if " " not in name]
    return hosts + [str(ipaddress.ip_address(ip)) for kind, ip in listed if kind == "IP Address"]


def is_named(host: str, names: list[str]) -> bool:
    host = host.lower()
    return host in names or f"*.{host.partition('.')[2]}" in names


def _decoded_certificate(server: ssl.SSLContext) -> Any:
    """`ssl` decodes only a peer's certificate that it trusts: so fetch it, trust it, ask again."""
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.check_hostname, client.verify_mode = False, ssl.CERT_NONE
    client.load_verify_locations(cadata=_shake_hands(client, server).getpeercert(binary_form=True))
    client.verify_mode = ssl.CERT_REQUIRED
    client.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN | _NO_CHECK_TIME
    return _shake_hands(client, server).getpeercert()


def _shake_hands(client: ssl.SSLContext, server: ssl.SSLContext) -> ssl.SSLObject:
    """In memory, with no socket."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    guest, host = client.wrap_bio(down, up), server.wrap_bio(up, down, server_side=True)
    for side in (guest, host) * 3:
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    guest.do_handshake()
    return guest
