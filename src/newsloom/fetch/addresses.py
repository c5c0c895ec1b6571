"""Which addresses may be fetched. Links in a feed and redirects are written by strangers."""

from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

Network = IPv4Network | IPv6Network

PRIVATE = "it leads to a private or loopback address"
_LOCAL_DOMAINS = ("localhost", "local", "localdomain", "internal", "lan", "home", "corp", "arpa")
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


def refusal(
    url: str, addresses: Iterable[str], *, named: str, stand_ins: Collection[Network] = ()
) -> str | None:
    """Why `url`, whose host has these IP addresses, may not be fetched; None if it may.

    An address in `stand_ins` is a proxy's token for a name, so it is the name that is judged.
    """
    target = host_and_port(url)
    if not target:
        return "only http and https addresses are fetched"
    if is_named(url, named):
        return None
    given = list(map(ip_address, addresses))
    real = [each for each in given if not any(each in network for network in stand_ins)]
    if not all(map(_is_public, real)) or (len(real) < len(given) and not is_public_name(target[0])):
        return PRIVATE
    return None


def is_public_name(host: str) -> bool:
    """False for a number, a lone machine's name and the domains that are kept for local use."""
    name, _, domain = host.lower().rstrip(".").rpartition(".")
    return bool(name) and domain[:1].isalpha() and ":" not in host and domain not in _LOCAL_DOMAINS


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in _IPV4_IN_IPV6):
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast
