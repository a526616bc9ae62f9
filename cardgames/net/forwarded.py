"""Whose connection it is, when a reverse proxy may have passed it on."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

Proxies = Sequence[IPv4Network | IPv6Network]


def client_address(peer: str, forwarded_for: Sequence[str], trusted: Proxies) -> str:
    """`forwarded_for` is the request's X-Forwarded-For headers.

    Each proxy adds the address that it heard from, so an entry is only as good as the
    one to its right. Whatever is left of the first stranger may be that stranger's invention.
    """
    client = _parse(peer)
    for entry in reversed(",".join(forwarded_for).split(",")):
        is_proxy = client is not None and any(client in network for network in trusted)
        if not is_proxy or (earlier := _parse(entry.strip())) is None:
            break
        client = earlier
    return str(client or peer)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and some write an IPv4 address as IPv6."""
    with suppress(ValueError):
        is_bare_ipv6 = text.count(":") > 1 and not text.startswith("[")
        address = ip_address(text if is_bare_ipv6 else urlsplit(f"//{text}").hostname or "")
        return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
    return None
