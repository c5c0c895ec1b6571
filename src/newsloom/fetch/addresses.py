"""Which addresses may be fetched. Links in a feed and redirects are written by strangers."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

_PORTS = {"http": 80, "https": 443}
_IPV4_IN_IPV6 = (ip_network("::/96"), ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))


def host_and_port(url: str) -> tuple[str, int] | None:
    """None unless this is a well-formed http or https address."""
    try:
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.hostname:
            return parts.hostname.rstrip("."), parts.port or _PORTS[parts.scheme]
    except ValueError:
        pass
    return None


def is_named(url: str, named: str) -> bool:
    """Whether an address is on the server that the user named. Another port is another server."""
    target, given = host_and_port(url), host_and_port(named)
    if not target or not given or target[0] != given[0]:
        return False
    return target[1] == given[1] or {target[1], given[1]} == set(_PORTS.values())


def refusal(url: str, addresses: Iterable[str], *, named: str) -> str | None:
    """Why `url`, whose host has these IP addresses, may not be fetched; None if it may."""
    if not host_and_port(url):
        return "only http and https addresses are fetched"
    if not is_named(url, named) and not all(_is_public(ip_address(each)) for each in addresses):
        return "it leads to a private or loopback address"
    return None


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in _IPV4_IN_IPV6):
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast
