import gzip
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from newsloom.errors import InputError, NetworkError
from newsloom.fetch import client, preview_url, read_url
from newsloom.fetch.client import Client

TEASER = {"title": "Mill to shut", "link": "/mill", "description": "The mill will…"}


def test_a_page_is_read_at_the_address_to_which_it_moved(site):
    site.replies["/old"] = (301, {"Location": "/mill?id=1234567&token=abc"}, "")
    site.replies["/mill"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(site.page().encode()))
    (article,) = read_url(f"{site.url}/old")
    assert (article.title, article.url) == ("Mill shuts", f"{site.url}/mill?id=1234567")


def test_any_readable_file_can_be_given_by_its_address(site):
    site.replies["/a.csv"] = "headline,reach\nMill shuts,3\n"
    assert [row.title for row in read_url(f"{site.url}/a.csv?v=2")] == ["Mill shuts"]
    assert preview_url(f"{site.url}/a.csv").files[0].columns == {"title": "headline"}


def test_a_wrong_label_does_not_cost_a_title_its_last_byte(site):
    label = {"Content-Type": "text/xml; charset=ISO-8859-1"}
    site.replies["/feed"] = (200, label, site.rss({"title": "网传"}))
    assert [row.title for row in read_url(f"{site.url}/feed")] == ["网传"]


def test_only_a_teaser_is_completed_from_its_page(site):
    whole = {"title": "Rain", "link": "/rain", "description": "Rain fell all day. " * 50}
    site.replies |= {"/feed": site.rss(TEASER, whole), "/mill": site.page()}
    mill, _ = read_url(f"{site.url}/feed")
    assert (mill.title, mill.url) == ("Mill to shut", f"{site.url}/mill")
    assert "ninety years" in mill.text
    assert site.paths() == ["/feed", "/robots.txt", "/mill"]


def test_a_consent_form_is_not_taken_for_the_article(site):
    teaser = "Owners blame falling timber prices for ninety lost jobs…"
    site.replies["/feed"] = site.rss(TEASER | {"title": "Quay works close", "description": teaser})
    site.replies["/mill"] = site.page("We and our partners use cookies to improve this site.")
    assert [row.text for row in read_url(f"{site.url}/feed")] == [teaser]


@pytest.mark.parametrize("robots", ["User-agent: *\nDisallow: /m*l$", (500, {}, "")])
@pytest.mark.parametrize("link", ["/mill", "/moved"])
def test_robots_txt_is_obeyed_at_every_hop(site, robots, link):
    site.replies |= {"/feed": site.rss(TEASER | {"link": link}), "/robots.txt": robots}
    site.replies |= {"/moved": (302, {"Location": "/mill"}, ""), "/mill": site.page()}
    assert [row.text for row in read_url(f"{site.url}/feed")] == ["The mill will…"]
    assert "/mill" not in site.paths()


def test_neither_a_link_nor_a_redirect_reaches_another_local_server(site, other_site):
    site.replies["/feed"] = site.rss(TEASER | {"link": f"{other_site.url}/mill"})
    site.replies["/away"] = (302, {"Location": other_site.url}, "")
    assert [row.text for row in read_url(f"{site.url}/feed")] == ["The mill will…"]
    with pytest.raises(NetworkError, match="private or loopback"):
        list(read_url(f"{site.url}/away"))
    assert other_site.requests == []


def test_a_name_that_resolves_differently_the_second_time_gets_no_request(
    site, other_site, monkeypatch
):
    monkeypatch.setattr(client, "resolve", lambda host: [])
    with Client() as fetcher, pytest.raises(NetworkError, match="private or loopback"):
        fetcher.get(other_site.url, named=site.url)
    assert other_site.requests == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((302, {"Location": "/feed"}, ""), "more than 5 redirects"),
        ((302, {"Location": "file:///absent"}, ""), "only http and https"),
        ((500, {}, ""), "HTTP 500"),
        ("a" * 2000, "over the limit"),
        (lambda request: time.sleep(1) or "", "timed out"),
    ],
    ids=["loop", "scheme", "status", "size", "silence"],
)
def test_a_bad_reply_is_refused_with_its_cause(site, monkeypatch, reply, cause):
    monkeypatch.setattr(client, "DOWNLOAD_BYTES", 1000)
    monkeypatch.setattr(client, "SILENCE_SECONDS", 0.3 if callable(reply) else 10)
    site.replies["/feed"] = reply
    with pytest.raises(NetworkError, match=cause):
        list(read_url(f"{site.url}/feed"))


def test_a_reply_that_trickles_is_given_up(site, monkeypatch):
    monkeypatch.setattr(client, "DOWNLOAD_SECONDS", 0)
    site.replies["/feed"] = site.rss()
    with pytest.raises(NetworkError, match="took more than"):
        list(read_url(f"{site.url}/feed"))


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Note: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_given_up_on_a_reused_connection_too(site, monkeypatch, opening):
    def answer_then_drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
        request.rfile.readline()  # The next request, on the same connection.
        request.wfile.write(opening)
        for _ in range(500):
            time.sleep(0.02)
            request.wfile.write(b"a")
        finished.set()

    finished, url = threading.Event(), f"{site.url}/feed"
    site.replies["/feed"] = answer_then_drip
    with Client() as fetcher:
        assert fetcher.get(url, named=url).body == b"ok"
        monkeypatch.setattr(client, "DOWNLOAD_SECONDS", 0.2)
        with pytest.raises(NetworkError, match="took more than"):
            fetcher.get(url, named=url)
    assert not finished.is_set()


def test_a_compressed_bomb_is_refused(site):
    bomb = gzip.compress(b"<rss>" + b" " * 20_000_000)
    site.replies["/feed"] = (200, {"Content-Encoding": "gzip"}, bomb)
    with pytest.raises(InputError, match="unpacks to more"):
        list(read_url(f"{site.url}/feed"))


def test_a_short_retry_after_is_waited_for(site):
    replies = [site.rss({"title": "Mill shuts"}), (503, {"Retry-After": "0"}, "")]
    site.replies["/feed"] = lambda request: replies.pop()
    assert [row.title for row in read_url(f"{site.url}/feed")] == ["Mill shuts"]


def test_one_host_gets_two_requests_at_a_time(site):
    pair, running, most = threading.Barrier(2, timeout=10), set(), []

    def reply(request):
        running.add(request)
        most.append(len(running))
        pair.wait()
        time.sleep(0.05)
        running.remove(request)
        return ""

    site.replies["/"] = reply
    with Client() as fetcher, ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda url: fetcher.get(url, named=url), [site.url] * 6))
    assert max(most) == 2
