import time

import pytest
from lxml import html

from newsloom.digests import latest
from newsloom.web import context
from newsloom.web.caching import tasks
from newsloom.web.pages import digest


@pytest.fixture
def all_slow(monkeypatch):
    """Every storyline and digest counts as a long task."""
    monkeypatch.setattr(tasks, "QUICK_ARTICLES", 0)
    monkeypatch.setattr(digest, "_QUICK_ARTICLES", 0)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def cited(client, address):
    page = html.fromstring(client.get(address).text)
    return None if page.xpath("//*[@data-polls]") else page.xpath("//a[@class='cited']/@href")


def test_a_page_comes_at_once_and_is_later_the_same_as_if_it_had_waited(
    connect, db, ferry, monkeypatch, request
):
    addresses = [f"/storylines/{ferry.id}", "/digest"]
    waited = [cited(connect(db), address) for address in addresses]
    request.getfixturevalue("all_slow")
    monkeypatch.setattr(context, "_PAGE_WAITS_SECONDS", 0)
    client = connect(db)
    assert cited(client, addresses[0]) is None
    assert [until(lambda a=address: cited(client, a)) for address in addresses] == waited


def test_a_page_is_the_same_when_the_second_process_takes_a_part(connect, db, request):
    alone = cited(connect(db), "/?sort=size")
    request.getfixturevalue("all_slow")
    client = connect(db)
    site = client.app.state.site
    site.prefetcher.prioritize(site.plan(), seconds=120)
    request.getfixturevalue("monkeypatch").setattr(latest, "latest_news", None)  # Not here.
    assert cited(client, "/?sort=size") == alone != []


def test_large_storylines_are_prepared_unasked(all_slow, client, archive, ferry):
    task = tasks.timeline(archive, ferry.id)
    assert until(lambda: client.app.state.site.prefetcher.results.find(task.key)).entries


def test_a_long_tasks_error_reaches_the_reader(all_slow, client):
    assert until(lambda: client.get("/digest?watchlist=missing").status_code == 404)


def test_a_result_outlives_changes_to_other_storylines_but_not_to_its_own(archive, ferry):
    before = tasks.summary(archive, ferry.id).key
    archive.add({"title": "Otter escapes from Wendle Zoo", "date": "2025-09-21"})
    assert tasks.summary(archive, ferry.id).key == before
    archive.remove(archive.articles_of(ferry)[0])
    assert tasks.summary(archive, ferry.id).key != before
