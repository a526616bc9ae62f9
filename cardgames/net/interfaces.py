"""This computer's own IP addresses. They are read from the system, and nothing is sent."""

import ipaddress
import re
import socket

# VPNs, containers and virtual machines: as Unix names them, then as Windows describes them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|virbr|veth|vmnet|vbox|lx[cd]|cni|podman)"
    r"|vpn|virtual|tunnel|docker|tailscale|wireguard|zerotier|nordlynx",
    re.IGNORECASE,
)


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
            if ip.version == version and not (
                ip.is_loopback or (version == 6 and ip.is_link_local)
            ):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                alone_on_its_network = entry.network_prefix == ip.max_prefixlen
                doubts[str(ip)] = (
                    _is_down(str(ip)),
                    ip.is_link_local,
                    virtual,
                    alone_on_its_network,
                )
    return sorted(doubts, key=doubts.__getitem__)


def _is_down(host: str) -> bool:
    """On Windows, ifaddr lists the old address of an adapter that is down. It cannot be bound."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            probe.bind((host, 0))
    except OSError:
        return True
    return False
