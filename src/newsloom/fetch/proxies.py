"""The user's proxy, and the stand-in addresses that some proxies give out for every name."""

import socket
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

from newsloom.errors import NetworkError
from newsloom.fetch.addresses import Network

_SCHEMES = {"http", "https", "socks5", "socks5h"}
_FAKE_ADDRESSES = ip_network("198.18.0.0/15")
_ALWAYS_PUBLIC = "example.com"
"""Only resolved, never fetched."""


def proxy_for(target: httpx.URL) -> str | None:
    local = target.host in ("localhost", "::1") or target.host.startswith("127.")
    if local or proxy_bypass(target.host):
        return None
    proxies = getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    if not proxy:
        return None
    scheme, _, place = proxy.rpartition("://")
    scheme = {"": "http", "socks": "socks5"}.get(scheme, scheme).lower()
    if scheme not in _SCHEMES:
        raise NetworkError(f"a {scheme} proxy cannot be used, only http, https and socks5")
    return f"{scheme}://{place}"


def resolve(host: bytes | str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None)]


def stand_in_networks(addresses: list[str]) -> tuple[Network, ...]:
    """The networks whose addresses stand for names, if a host's show that this machine has such.

    A stranger can point a name of theirs into the range, but not one that is public for certain.
    """
    if not any(ip_address(each) in _FAKE_ADDRESSES for each in addresses):
        return ()
    try:
        given = [ip_address(each) for each in resolve(_ALWAYS_PUBLIC)]
    except OSError:
        return ()
    if not any(each in _FAKE_ADDRESSES for each in given):
        return ()
    sixes = (ip_network((each, 64), strict=False) for each in given if each.version == 6)
    return (_FAKE_ADDRESSES, *sixes)
