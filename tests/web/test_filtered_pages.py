"""A filter holds on every page, export and answer that follows from it."""

from urllib.parse import urlencode

import pytest
from browsing import follow, parsed, press, read, texts
from two_months import AUGUST_WORDS, JUNE, two_months

from newsloom import Archive

IN_JUNE = urlencode(JUNE)


@pytest.fixture
def db(tmp_path):
    with Archive(tmp_path / "two.db") as archive:
        two_months(archive)
    return tmp_path / "two.db"


@pytest.fixture
def affair(archive):
    return archive.storylines(query="Korvin")[0].id


def content(page):
    """What the page says, less the lists of all outlets that its forms offer."""
    for form in page.xpath("//main//form"):
        form.drop_tree()
    return " ".join(texts(page, "//main|//title"))


def crawl(client, start):
    """Each page reached by links to groups and names, except those that lift a filter."""
    waiting, seen = [start], {start}
    while waiting:
        address = waiting.pop()
        page = read(client, address)
        yield address, page
        for link in page.xpath("//main//a[not(ancestor::*[@class='applied'])]/@href"):
            follows = link.startswith(("/storylines/", "/events/", "/names/"))
            if follows and link not in seen and "format=" not in link and "words=" not in link:
                seen.add(link)
                waiting.append(link)


@pytest.mark.parametrize("start", ["/", "/events", "/articles", "/digest"])
def test_no_page_reached_from_june_knows_of_august(client, affair, start):
    client.get(f"/storylines/{affair}")  # What is cached for the whole must not be reused.
    pages = dict(crawl(client, f"{start}?{IN_JUNE}"))
    assert f"/storylines/{affair}?{IN_JUNE}" in pages
    for address, page in pages.items():
        assert not AUGUST_WORDS.search(content(page)), address


def test_one_outlets_pages_quote_no_other(client, archive):
    (own,) = archive.articles(source="Courier")
    cited = set()
    for address, page in crawl(client, "/?source=Courier"):
        links = page.xpath("//main//a[starts-with(@href, '/articles/')]/@href")
        cited |= {link.split("?")[0] for link in links}
        assert "Herald" not in content(page), address
    assert cited == {f"/articles/{own.id}"}


@pytest.mark.parametrize("form", ["md", "csv", "json"])
def test_exports_hold_the_selection(client, affair, form):
    for path in ("/", "/events", "/articles", f"/storylines/{affair}", "/names/person/Korvin"):
        exported = client.get(f"{path}?{IN_JUNE}&format={form}").text
        assert "Korvin" in exported
        assert not AUGUST_WORDS.search(exported), path


def test_the_api_and_the_feed_answer_from_the_selection(client, affair):
    one = f"/api/storylines/{affair}"
    for path in ("/api/storylines", "/api/events", one, f"{one}/summary", f"{one}/evolution"):
        answer = client.get(f"{path}?{IN_JUNE}").text
        assert "Korvin" in answer
        assert not AUGUST_WORDS.search(answer), path
    for path in ("/feed.atom", f"{one}/timeline", f"{one}/summary"):
        answer = client.get(f"{path}?source=Courier").text
        assert "Courier" in answer
        assert "Herald" not in answer, path
    assert client.get(f"{one}?source=Nobody").status_code == 404


def test_a_filtered_page_says_so_and_leads_to_the_whole(client, affair):
    page = read(client, f"/storylines/{affair}?source=Courier")
    assert "Only the articles that match Courier" in texts(page, "//*[@id='narrowed']")[0]
    whole = parsed(follow(client, page, "See the whole storyline"))
    assert "7 articles" in content(whole)
    assert not whole.xpath("//*[@id='narrowed']")


def test_the_page_asks_before_it_replaces_a_watchlist(client, archive):
    archive.watch("news", query="Otters")
    archive.mark_read("news")
    asked = press(client, read(client, "/?query=Korvin"), "Save the watchlist", name="news")
    question = parsed(asked, 409)
    assert [each.query for each in archive.watchlists()] == [("Otters",)]
    press(client, question, "Save the watchlist", name="other")
    assert [each.query for each in archive.watchlists()] == [("Otters",), ("Korvin",)]
    press(client, question, "Replace it", name="edited meanwhile")
    assert [each.query for each in archive.watchlists()] == [("Korvin",), ("Korvin",)]
    assert archive.unread("news") == 7


def test_the_api_replaces_a_watchlist_only_when_asked(client):
    def put(**conditions):
        return client.put("/api/watchlists/news", json=conditions).status_code

    assert [put(query="Otters"), put(query="Otters"), put(query="Korvin")] == [200, 200, 409]
    assert put(query="Korvin", replace=True) == 200
    assert client.get("/api/digest?watchlist=news&limit=0").json()["articles"] == 7
