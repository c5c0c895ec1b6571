"""The rules for addresses, as pure functions. Nothing here opens a connection."""

import pytest

from newsloom.fetch.addresses import refusal
from newsloom.fetch.redaction import public_link, redacted, without_secrets

NAMED = "https://news.example/feed"
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "::", "fe80::1", "fc00::1", "fec0::1"),
        *("::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::"),
    ],
)
def test_a_link_may_not_lead_to_a_private_address(address):
    assert "private" in refusal("http://other.example/", [PUBLIC, address], named=NAMED)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"::ffff:{PUBLIC}"])
def test_a_link_may_lead_to_a_public_address(address):
    assert refusal("http://other.example/", [address], named=NAMED) is None


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://NEWS.example./a", True),
        ("http://news.example/a", True),
        ("https://news.example:8443/a", False),
        ("https://news.example@other.example/a", False),
        ("https://news.example.other.example/a", False),
    ],
)
def test_only_the_server_that_the_user_named_may_be_private(url, allowed):
    assert (refusal(url, ["10.0.0.1"], named=NAMED) is None) == allowed


@pytest.mark.parametrize(
    "url", ["file:///a", "ftp://news.example/", "javascript:1", "http://[", ""]
)
def test_only_http_and_https_are_fetched(url):
    assert "only http" in refusal(url, [PUBLIC], named=NAMED)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ana:p@ss@a.example/rss", "https://a.example/rss"),
        ("https://ana:p/s#s@a.example/rss", "https://a.example/rss"),
        ("https://a.example/rss?q=mill&u=abc#k", "https://a.example/rss?q=mill&u=***#***"),
        ("https://a.example/f/9f8e7d6c5b4a39281706.xml", "https://a.example/f/***.xml"),
        ("https://a.example:8080/@ana/world-news-2025.rss", None),
        ("https://a.example/MiddleEastAndAfrica.xml", None),
    ],
)
def test_an_address_is_shown_without_its_secrets(url, shown):
    assert redacted(url) == (shown or url)


def test_a_link_loses_its_feeds_token_and_nothing_else():
    feed = "https://a.example/rss?site=harbour&token=abc"
    link = "https://ana:pw@a.example/p?site=harbour&id=9f8e7d6c5b4a39281706&t=abc"
    assert public_link(link, feed) == "https://a.example/p?site=harbour&id=9f8e7d6c5b4a39281706"


def test_ordinary_words_in_a_feeds_address_are_not_masked_in_its_text():
    feed = "https://ana:harbour@a.example/rss?topic=climate-change-news&key=s3cr3t-key"
    text = "The harbour climate-change-news feed: s3cr3t-key"
    assert without_secrets(text, feed) == "The harbour climate-change-news feed: ***"
