"""A polite, bounded HTTP client that several threads may share."""

import base64
import io
import socket
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, Self
from urllib.parse import urljoin, urlsplit

import httpx
from protego import Protego
from socksio import SOCKSError
from w3lib.encoding import http_content_type_encoding

from newsloom.errors import NetworkError, NewsloomError
from newsloom.fetch.addresses import (
    PRIVATE,
    Network,
    host_and_port,
    is_named,
    is_public_name,
    refusal,
)
from newsloom.fetch.deadline import Deadline, OverdueError
from newsloom.fetch.proxies import proxy_for, resolve, stand_in_networks
from newsloom.fetch.redaction import public_link, redacted, without_secrets
from newsloom.readers.files import File

AGENT = "Newsloom"
DOWNLOAD_BYTES = 20_000_000
REDIRECTS = 5
REQUESTS_PER_HOST = 2
SILENCE_SECONDS = 15.0
DOWNLOAD_SECONDS = 60.0
SHORT_WAIT_SECONDS = 5.0
"""A server that asks for a pause up to this long is waited for; otherwise it is left for later."""
_DEFAULT_WAIT_SECONDS = 300.0
_LONGEST_WAIT_SECONDS = 86_400.0


class BusyError(NetworkError):
    """A server asked to be left alone until a Unix time."""

    def __init__(self, url: str, until: float) -> None:
        moment = datetime.fromtimestamp(until, UTC)
        super().__init__(f"{redacted(url)}: the server asked to wait until {moment:%F %R} UTC")
        self.until = until


class StatusError(NetworkError):
    def __init__(self, url: str, status: int) -> None:
        reason = httpx.codes.get_reason_phrase(status)
        super().__init__(f"{redacted(url)}: HTTP {status} {reason}".rstrip())
        self.status = status


@dataclass(frozen=True, slots=True)
class Download:
    named: str
    """The address that the user gave, with any secrets in it."""
    url: str
    """Where redirects led."""
    status: int
    headers: Mapping[str, str]
    body: bytes
    fetched: str
    moved_to: str | None = None
    """Where permanent redirects alone led, if there were any."""

    def file(self, encoding: str | None = None) -> File:
        """The body to be read. A compressed one is unpacked within the readers' limits."""
        name, body = redacted(self.named), io.BytesIO(self.body)
        label = http_content_type_encoding(self.headers.get("content-type"))
        return File(name, body, encoding=encoding, url=public_link(self.url), label=label)


@dataclass(slots=True)
class _Host:
    slots: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(REQUESTS_PER_HOST)
    )
    busy_until: float = 0.0
    robots_lock: threading.Lock = field(default_factory=threading.Lock)
    robots: Any = None
    next_page: float = 0.0


class Client:
    """It works on httpx's transports, because its client would log addresses, tokens and all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._hosts: dict[tuple[str, int] | None, _Host] = {}
        self._transports: dict[str | None, httpx.HTTPTransport] = {}
        self._headers = {"User-Agent": f"{AGENT}/{version('newsloom')}", "Accept": "*/*"}
        self._headers["Accept-Encoding"] = "gzip"
        self._deadline = Deadline()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._closed = True
            for transport in self._transports.values():
                transport.close()

    def get(
        self, url: str, *, named: str, headers: Mapping[str, str] = {}, crawling: bool = False
    ) -> Download:
        """Fetch `url`, which the user's own address `named` is or led to.

        When `crawling`, which is to follow a link unasked, robots.txt is obeyed at every hop.
        Cookies last for these redirects only.
        """
        cookies, moved_to, for_good = httpx.Cookies(), None, True
        for _ in range(REDIRECTS + 1):
            if crawling:
                self._obey_robots(url, named)
            download = self._patiently(url, named, headers, cookies)
            if download.status in (200, 203, 304):
                return replace(download, moved_to=moved_to)
            if not 300 < download.status < 400 or "location" not in download.headers:
                raise StatusError(url, download.status)
            with _plain_errors(url):
                url = urljoin(url, download.headers["location"])
            for_good = for_good and download.status in (301, 308)
            moved_to = url if for_good else moved_to
        raise NetworkError(f"{redacted(url)}: more than {REDIRECTS} redirects")

    def _host(self, url: str) -> _Host:
        with self._lock:
            return self._hosts.setdefault(host_and_port(url), _Host())

    def _obey_robots(self, url: str, named: str) -> None:
        _check(url, (), named)
        host = self._host(url)
        with host.robots_lock:
            if host.robots is None:
                host.robots = self._robots(urljoin(url, "/robots.txt"), named)
            if isinstance(host.robots, NetworkError):
                raise host.robots
            if not host.robots.can_fetch(url, AGENT):
                raise NetworkError(f"{redacted(url)}: robots.txt does not allow it")
            wait = host.next_page - time.time()
            if wait > DOWNLOAD_SECONDS:
                raise BusyError(url, host.next_page)
            time.sleep(max(wait, 0))
            delay = min(host.robots.crawl_delay(AGENT) or 0, _LONGEST_WAIT_SECONDS)
            host.next_page = time.time() + delay

    def _robots(self, url: str, named: str) -> Any:
        """The rules, or the error that stands for "keep out" when they cannot be had (RFC 9309)."""
        try:
            file = self.get(url, named=named).file("utf-8")
            return Protego.parse(file.opening)
        except NewsloomError as error:
            absent = isinstance(error, StatusError) and error.status < 500
            return Protego.parse("") if absent else NetworkError(str(error))

    def _patiently(
        self, url: str, named: str, headers: Mapping[str, str], cookies: httpx.Cookies
    ) -> Download:
        host = self._host(url)
        with host.slots:
            for _ in range(2):
                wait = host.busy_until - time.time()
                if wait > SHORT_WAIT_SECONDS:
                    break
                time.sleep(max(wait, 0))
                with _plain_errors(url):
                    download = self._request(url, named, headers, cookies)
                asked = download.headers.get("retry-after")
                if download.status != 429 and not (download.status == 503 and asked):
                    return download
                host.busy_until = time.time() + _seconds_to_wait(asked)
        raise BusyError(url, host.busy_until)

    def _request(
        self, url: str, named: str, headers: Mapping[str, str], cookies: httpx.Cookies
    ) -> Download:
        _check(url, (), named)
        target = httpx.URL(url)
        proxy = proxy_for(target)
        stand_ins = () if is_named(url, named) else _check_host(url, named, proxied=bool(proxy))

        def watch(event: str, details: dict[str, Any]) -> None:
            if event.endswith((".connect_tcp.complete", ".start_tls.complete")):
                self._deadline.guard(details["return_value"])
            # Before anything is sent: a name may resolve differently the second time.
            if event == "connection.connect_tcp.complete" and not proxy:
                peer = details["return_value"].get_extra_info("server_addr")[0]
                _check(url, [peer], named, stand_ins)

        request = httpx.Request(
            "GET",
            target.copy_with(userinfo=b""),
            headers={**self._headers, **headers, **_login(url, named)},
            extensions={"timeout": httpx.Timeout(SILENCE_SECONDS).as_dict(), "trace": watch},
        )
        cookies.set_cookie_header(request)
        self._deadline.start(DOWNLOAD_SECONDS)
        with closing(self._transport(proxy).handle_request(request)) as response:
            response.request = request
            cookies.extract_cookies(response)
            body = _body(url, response) if response.is_success else b""
        fetched = datetime.now(UTC).isoformat(timespec="seconds")
        return Download(named, url, response.status_code, response.headers, body, fetched)

    def _transport(self, proxy: str | None) -> httpx.HTTPTransport:
        with self._lock:
            if self._closed:
                raise NetworkError("fetching was stopped")
            if proxy not in self._transports:
                self._transports[proxy] = httpx.HTTPTransport(proxy=proxy)
            return self._transports[proxy]


def _check(
    url: str, addresses: Iterable[str], named: str, stand_ins: Collection[Network] = ()
) -> None:
    if reason := refusal(url, addresses, named=named, stand_ins=stand_ins):
        raise NetworkError(f"{redacted(url)}: refused, since {reason}")


def _check_host(url: str, named: str, *, proxied: bool) -> Collection[Network]:
    """Returns the networks whose addresses stand in for the host's name."""
    target = httpx.URL(url)
    try:
        addresses = resolve(target.raw_host)
    except socket.gaierror:
        if not proxied:
            raise
        if not is_public_name(target.host):
            raise NetworkError(f"{redacted(url)}: refused, since {PRIVATE}") from None
        return ()  # Behind a proxy, outside names often resolve only there.
    stand_ins = stand_in_networks(addresses)
    _check(url, addresses, named, stand_ins)
    return stand_ins


def _login(url: str, named: str) -> dict[str, str]:
    """The user's login goes only to the server that they named, and never from https to http."""
    given = httpx.URL(named)
    downgraded = given.scheme == "https" and urlsplit(url).scheme != "https"
    if not given.userinfo or not is_named(url, named) or downgraded:
        return {}
    pair = f"{given.username}:{given.password}".encode()
    return {"Authorization": f"Basic {base64.b64encode(pair).decode()}"}


def _body(url: str, response: httpx.Response) -> bytes:
    too_large = NetworkError(f"{redacted(url)}: over the limit of {DOWNLOAD_BYTES:,} bytes")
    if int(response.headers.get("content-length", 0)) > DOWNLOAD_BYTES:
        raise too_large
    body = bytearray()
    for chunk in response.iter_raw():
        body += chunk
        if len(body) > DOWNLOAD_BYTES:
            raise too_large
    return bytes(body)


def _seconds_to_wait(retry_after: str | None) -> float:
    try:
        if retry_after and retry_after.strip().isdigit():
            return min(int(retry_after), _LONGEST_WAIT_SECONDS)
        until = parsedate_to_datetime(retry_after or "").timestamp()
    except (ValueError, OverflowError):
        return _DEFAULT_WAIT_SECONDS
    return min(until - time.time(), _LONGEST_WAIT_SECONDS)


@contextmanager
def _plain_errors(url: str) -> Iterator[None]:
    try:
        yield
    except OverdueError:
        raise NetworkError(
            f"{redacted(url)}: took more than {DOWNLOAD_SECONDS:g} seconds"
        ) from None
    except httpx.TimeoutException:
        raise NetworkError(f"{redacted(url)}: timed out after {SILENCE_SECONDS:g} s") from None
    except (httpx.InvalidURL, ValueError):
        raise NetworkError(f"{redacted(url)}: not a valid address") from None
    except (httpx.HTTPError, OSError, SOCKSError) as error:
        cause = without_secrets(str(error) or type(error).__name__, url)
        raise NetworkError(f"{redacted(url)}: could not be fetched ({cause})") from None
