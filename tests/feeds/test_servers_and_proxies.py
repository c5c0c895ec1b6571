"""Every connection here is to a server on loopback that the test starts."""

import json
import socket
import socketserver
import ssl
import threading
import time

import pytest
import trustme

from newsloom import Archive
from newsloom.errors import ArchiveError, NetworkError
from newsloom.fetch import proxies
from newsloom.fetch.addresses import refusal
from newsloom.fetch.client import Client

BRIDGE = {"title": "Bridge shut", "description": "Engineers closed the bridge on Monday."}
MILL = {"title": "Mill to shut", "description": "The mill on the quay will shut in June."}
NAMED = "http://news.example/feed"


@pytest.fixture
def archive():
    with Archive(":memory:") as opened:
        yield opened


@pytest.fixture
def names(monkeypatch):
    """What each name resolves to, with "*" for the rest. Only loopback can be connected to."""
    table, resolve, connect = {}, socket.getaddrinfo, socket.socket.connect

    def mocked(host, port, *rest, **options):
        host = host.decode() if isinstance(host, bytes) else host
        found = host if host[0].isdigit() else table.get(host) or table.get("*")
        if not found:
            raise socket.gaierror
        return resolve(found, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)

    def on_loopback(self, address):
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", mocked)
    monkeypatch.setattr(socket.socket, "connect", on_loopback)
    for scheme in ("http", "https", "all", "no"):
        monkeypatch.delenv(f"{scheme}_proxy", raising=False)
        monkeypatch.delenv(f"{scheme}_proxy".upper(), raising=False)
    return table


@pytest.fixture
def socks(site, names, monkeypatch):
    """A SOCKS5 proxy that notes the name asked for, and lets `site` answer whatever it is."""
    asked = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(99)
            self.request.sendall(b"\5\0")
            request = self.request.recv(999)
            asked.append(request[5 : 5 + request[4]].decode())
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            site.finish_request(self.request, self.client_address)

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{server.server_address[1]}")
        yield asked
        server.shutdown()


@pytest.mark.parametrize("everything", [None, "198.18.0.7"])
def test_a_feed_and_its_pages_come_through_a_socks_proxy(site, socks, names, archive, everything):
    names["*"] = everything
    entry = MILL | {"link": "http://other.example/mill"}
    site.replies |= {"/feed": site.rss(entry), "/mill": site.page()}
    archive.follow(NAMED)
    assert (archive.refresh().teasers, set(socks)) == (0, {"news.example", "other.example"})
    assert "ninety years" in archive.articles()[0].text


@pytest.mark.parametrize(
    ("host", "table"),
    [
        ("other.example", {"other.example": "198.18.0.7", "*": "93.184.216.34"}),
        ("other.example", {"other.example": "10.0.0.1", "*": "198.18.0.7"}),
        ("198.18.0.7", {"*": "198.18.0.7"}),
        ("printer.local", {"*": "198.18.0.7"}),
        ("router", {"*": "198.18.0.7"}),
        ("router", {}),
    ],
)
def test_a_proxy_does_not_open_the_way_to_private_addresses(socks, names, host, table):
    names |= table
    with Client() as client, pytest.raises(NetworkError, match="private or loopback"):
        client.get(f"http://{host}/", named=NAMED)
    assert socks == []


def test_without_a_proxy_setting_the_address_connected_to_may_be_a_stand_in(names):
    names["*"] = "198.18.0.7"
    stand_ins = proxies.stand_in_networks(["198.18.0.9"])
    assert (
        refusal("http://other.example/", ["198.18.0.9"], named=NAMED, stand_ins=stand_ins) is None
    )
    assert refusal("http://other.example/", ["127.0.0.1"], named=NAMED, stand_ins=stand_ins)


@pytest.mark.parametrize("trusted", [True, False])
def test_a_feed_is_fetched_over_https_only_from_a_trusted_server(
    site, archive, tmp_path, monkeypatch, trusted
):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    accept = site.get_request
    site.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    site.replies |= {"/feed": site.rss(MILL | {"link": "/mill"}), "/mill": site.page()}
    archive.follow(site.url.replace("http", "https") + "/feed")
    error = archive.refresh().feeds[0].error
    assert ["ninety years" in each.text for each in archive.articles()] == [True] * trusted
    assert error is None if trusted else "CERTIFICATE_VERIFY_FAILED" in error


@pytest.mark.parametrize(("status", "asked"), [(301, ["/new"]), (302, ["/old", "/new"])])
def test_only_a_permanent_move_is_remembered(site, archive, status, asked):
    site.replies |= {"/old": (status, {"Location": "/new"}, ""), "/new": site.rss(BRIDGE)}
    archive.follow(f"{site.url}/old")
    archive.refresh()
    site.requests.clear()
    assert archive.refresh().feeds[0].url == site.url + asked[0]
    assert site.paths() == asked
    assert archive.unfollow(f"{site.url}/old").id == "f1"


def test_a_feed_that_is_gone_is_not_asked_for_until_it_is_followed_again(site, archive):
    site.replies["/feed"] = (410, {}, "")
    archive.follow(f"{site.url}/feed")
    archive.refresh()
    assert ("410" in archive.refresh().feeds[0].error, len(site.requests)) == (True, 1)
    site.replies["/feed"] = site.rss(BRIDGE)
    archive.follow(f"{site.url}/feed")
    assert archive.refresh().added == 1


def test_a_cookie_set_during_redirects_is_sent_back(site, archive):
    site.replies["/gate"] = (302, {"Location": "/feed", "Set-Cookie": "seen=1; Path=/"}, "")
    site.replies["/feed"] = lambda request: (
        site.rss(BRIDGE) if request.headers["Cookie"] else (302, {"Location": "/gate"}, "")
    )
    archive.follow(f"{site.url}/feed")
    assert archive.refresh().added == 1


def test_a_servers_charset_is_believed(site, archive):
    feed = site.rss(BRIDGE | {"title": "Bridge costs €4"}).encode("iso-8859-15")
    site.replies["/feed"] = (200, {"Content-Type": "text/xml; charset=ISO-8859-15"}, feed)
    archive.follow(f"{site.url}/feed")
    archive.refresh()
    assert archive.articles()[0].title == "Bridge costs €4"


def test_a_download_that_is_cut_short_is_an_error_and_is_made_good(site, archive):
    whole = site.rss(BRIDGE, MILL)
    site.replies["/feed"] = whole[:-60]
    archive.follow(f"{site.url}/feed")
    assert archive.refresh().feeds[0].error == "the feed is cut short"
    site.replies["/feed"] = whole
    assert (archive.refresh().added, len(archive.articles())) == (2, 2)


def test_a_json_feed_is_followed_and_its_items_are_revised_by_their_ids(site, archive):
    archive.follow(f"{site.url}/feed")
    for title, text in (BRIDGE.values(), ("Crossing closed for weeks", "Repairs start in May.")):
        items = [{"id": "courier-post-17", "title": title, "content_text": text}]
        feed = {"version": "https://jsonfeed.org/version/1", "title": "Courier", "items": items}
        site.replies["/feed"] = json.dumps(feed)
        archive.refresh()
    assert [(each.title, each.revision) for each in archive.articles()] == [(title, 2)]


def test_an_outlet_keeps_one_spelling_across_feeds(site, names, archive):
    long = {"description": "The county shut the bridge on Monday. " * 30}
    site.replies["/own"] = site.rss(BRIDGE | long | {"link": "https://harbourtimes.com/1"})
    site.replies["/board"] = site.rss(
        MILL | long | {"link": "https://harbourtimes.com/2"}, title="B"
    )
    for path in ("/own", "/board"):
        archive.follow(site.url + path)
        archive.refresh()
    assert [each.source for each in archive.articles()] == ["Harbour Times"] * 2


def test_a_fault_of_the_program_on_one_feed_stops_no_other(site, archive, monkeypatch, tmp_path):
    ingest = Archive._ingest

    def faulty(self, rows, *rest, **options):
        if any(row.title == MILL["title"] for row in rows):
            raise ValueError
        return ingest(self, rows, *rest, **options)

    site.replies |= {"/bad": (200, {"ETag": "1"}, site.rss(MILL)), "/good": site.rss(BRIDGE)}
    for path in ("/bad", "/good"):
        archive.follow(site.url + path)
    with monkeypatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(tmp_path))
        patch.setattr(Archive, "_ingest", faulty)
        report = archive.refresh()
    assert (report.added, report.feeds[1].error) == (1, None)
    assert "a fault in Newsloom itself (ValueError)" in report.feeds[0].error
    assert archive.refresh().added == 1


@pytest.mark.parametrize("error", [ValueError(), ArchiveError("the archive is locked")])
def test_refresh_every_outlives_a_failed_round(site, cli, monkeypatch, tmp_path, error):
    outcomes = iter([error, KeyboardInterrupt()])

    def refresh(self, **options):
        raise next(outcomes)

    cli("follow", f"{site.url}/feed")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr(Archive, "refresh", refresh)
    outcome = cli("refresh", "--every", "15m")
    assert (outcome.code, outcome.err.count("Failed")) == (130, 1)
