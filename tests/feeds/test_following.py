import json
import logging
import time
from pathlib import Path

import feedparser
import pytest
from news import QUAKE

from newsloom import Archive

MILL = {"title": "Mill to shut", "link": "/mill", "pubDate": "Tue, 04 Mar 2025 09:00:00 CST"}
BRIDGE = {"title": "大桥封闭", "description": "大桥已经封闭。"}


@pytest.fixture
def archive():
    with Archive(":memory:") as opened:
        yield opened


def test_an_unchanged_feed_is_not_downloaded_again(site, archive):
    validators = {"ETag": '"v1"', "Last-Modified": "Tue, 04 Mar 2025 01:00:00 GMT"}
    site.replies["/feed"] = (200, validators, site.rss(MILL))
    archive.follow(f"{site.url}/feed", timezone="Asia/Shanghai")
    assert site.requests == []
    assert archive.refresh().added == 1
    assert [article.date for article in archive.articles()] == ["2025-03-04T09:00:00+08:00"]
    site.replies["/feed"] = (304, {}, "")
    report = archive.refresh()
    sent = site.requests[-1].headers
    assert [sent["If-None-Match"], sent["If-Modified-Since"]] == list(validators.values())
    assert (report.added, report.feeds[0].error, report.feeds[0].title) == (
        0,
        None,
        "Harbour Times",
    )


def test_the_page_of_a_known_entry_is_not_fetched_again(site, archive):
    site.replies |= {"/feed": site.rss(MILL), "/mill": site.page()}
    archive.follow(f"{site.url}/feed")
    archive.refresh()
    site.replies["/feed"] = site.rss(BRIDGE, MILL)
    report = archive.refresh()
    assert (report.added, report.unchanged, site.paths().count("/mill")) == (1, 1, 1)


def test_an_interrupted_refresh_loses_nothing(site, archive, monkeypatch):
    def interrupt(*rows, **options):
        raise KeyboardInterrupt

    site.replies["/feed"] = (200, {"ETag": '"v1"'}, site.rss(BRIDGE))
    archive.follow(f"{site.url}/feed")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Archive, "_ingest", interrupt)
        archive.refresh()
    assert archive.refresh().added == 1
    assert "If-None-Match" not in site.requests[-1].headers


def test_a_long_retry_after_holds_across_refreshes(site, archive):
    site.replies["/feed"] = (429, {"Retry-After": "3600"}, "")
    archive.follow(f"{site.url}/feed")
    archive.refresh()
    assert "asked to wait" in archive.refresh().feeds[0].error
    assert len(site.requests) == 1


def test_an_entry_dated_after_the_fetch_is_flagged(site, archive):
    site.replies["/feed"] = site.rss(BRIDGE | {"pubDate": "2099-01-01T00:00:00Z"})
    archive.follow(f"{site.url}/feed")
    archive.refresh()
    assert [article.extra for article in archive.articles()] == [{"dated_after_fetch": True}]


def test_dead_feeds_stop_no_other_and_show_their_errors(site, cli):
    site.replies["/good"] = site.rss(BRIDGE)
    site.replies["/home"] = '<html><link type="application/rss+xml" href="/good"></html>'
    outlines = "".join(
        f'<outline text="News & views" xmlUrl="{site.url}/{name}"/>'
        for name in ("gone", "home", "good")
    )
    Path("a.opml").write_text(f"<opml><body><outline>{outlines}</outline></body></opml>")
    assert cli("follow", "a.opml").out.count("Following") == 3
    outcome = cli("refresh")
    assert (outcome.code, outcome.out) == (0, "1 added, 0 updated, 0 unchanged, 0 skipped.\n")
    assert [feed["error"] for feed in json.loads(cli("feeds", "--format", "json").out)] == [
        "HTTP 404 Not Found",
        f"a web page, whose feed is at {site.url}/good",
        None,
    ]
    assert "HTTP 404" in cli("feeds").out


def test_secrets_are_sent_to_their_server_and_shown_nowhere(site, cli, caplog):
    caplog.set_level(logging.DEBUG)
    entry = MILL | {"link": "/mill?token=t0ken-value", "guid": "mill-t0ken-value"}
    site.replies |= {"/feed": site.rss(entry, {"guid": "x"}), "/mill": site.page()}
    server = site.url.replace("//", "//ana:pa55word@")
    outcomes = [
        cli("follow", f"{server}/feed?token=t0ken-value"),
        cli("follow", f"{server}/gone?token=t0ken-value"),
        cli("refresh"),
        cli("add", f"{server}/gone?token=t0ken-value"),
        cli("add", f"{server}/feed?token=t0ken-value", "--dry-run"),
        cli("feeds", "--format", "csv"),
        cli("articles", "--format", "jsonl"),
        cli("events", "--format", "atom"),
        cli("unfollow", f"{server}/feed?token=t0ken-value"),
    ]
    shown = caplog.text + "".join(outcome.out + outcome.err for outcome in outcomes)
    assert "ninety years" in shown
    assert "pa55word" not in shown and "t0ken-value" not in shown
    assert site.requests[0].headers["Authorization"] == "Basic YW5hOnBhNTV3b3Jk"


def test_following_twice_is_following_once_and_articles_outlast_a_feed(site, cli):
    site.replies["/feed"] = site.rss(BRIDGE)
    assert cli("follow", f"{site.url}/feed") == cli("follow", f"{site.url}/feed")
    cli("refresh")
    assert cli("unfollow", "f1").code == 0
    assert cli("unfollow", "f1").code == cli("refresh").code == 2
    assert "大桥封闭" in cli("articles").out


@pytest.mark.parametrize("source", ["ftp://a.example/feed", "absent.opml"])
def test_following_what_is_no_feed_leaves_no_archive(cli, source):
    assert cli("follow", source).code == 2
    assert not Path("news.db").exists()


def test_refresh_repeats_until_it_is_stopped(site, cli, monkeypatch):
    pauses = []

    def sleep(seconds):
        if seconds > 600:
            pauses.append(seconds)
        if len(pauses) == 2:
            raise KeyboardInterrupt

    site.replies["/feed"] = site.rss(BRIDGE)
    cli("follow", f"{site.url}/feed")
    monkeypatch.setattr(time, "sleep", sleep)
    outcome = cli("refresh", "--every", "15m", "--format", "jsonl")
    assert [json.loads(line)["added"] for line in outcome.out.splitlines()] == [1, 0]
    assert (outcome.code, cli("refresh", "--every", "often").code) == (130, 2)


def test_the_atom_feed_has_one_lasting_entry_for_each_event(cli):
    text = "The <b>mill</b> on the north quay shut on Monday after ninety years.\x0b"
    report = {"title": "Mill & yard shut", "text": text, "date": "2025-03-04"}

    def entries_after_adding(url):
        Path("a.json").write_text(json.dumps(report | {"url": url, "source": url[:4]}))
        cli("add", "a.json")
        feed = feedparser.parse(cli("events", "--format", "atom").out.encode())
        assert (feed.version, feed.bozo) == ("atom10", False)
        return feed.entries

    (first,) = entries_after_adding("http://a.test/1")
    (grown,) = entries_after_adding("javascript:alert(1)")
    assert (grown.id, grown.title, grown.link) == (first.id, report["title"], "http://a.test/1")
    assert "&lt;b&gt;mill" in grown.content[0].value
    assert grown.content[0].value.count("<li>") == 2
    assert [link.href for link in grown.links] == ["http://a.test/1"]


def test_several_feeds_are_followed_at_once(site, cli):
    urls = [f"{site.url}/one", f"{site.url}/two"]
    assert [feed["url"] for feed in json.loads(cli("follow", *urls, "-f", "json").out)] == urls


def test_a_lone_late_report_is_in_the_atom_feed_of_a_busy_day(cli):
    morning = [report | {"date": "2025-03-03T08:00"} for report in QUAKE]
    with Archive() as archive:
        archive.add([*morning, {"title": "Otter leaves zoo", "date": "2025-03-03T19:00"}])
    feed = feedparser.parse(cli("events", "--format", "atom", "--limit", "1").out.encode())
    assert [entry.title for entry in feed.entries] == ["Otter leaves zoo"]
