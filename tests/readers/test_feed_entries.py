import base64
import json
from html import escape

import pytest

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers.feeds import syndication
from newsloom.readers.outlets import respellings

TITLE, TEASER = "Bridge shut after cracks found", "Engineers closed the bridge on Monday."
LINK = "https://www.courier.example/bridge"


def item(title=TITLE, link=LINK, text=TEASER, more=""):
    tags = {"title": title, "link": link, "description": text}
    return (
        "<item>"
        + more
        + "".join(f"<{k}>{escape(v)}</{k}>" for k, v in tags.items() if v)
        + "</item>"
    )


def rss(*items, title="Top stories"):
    space = 'xmlns:media="http://search.yahoo.com/mrss/"'
    channel = f"<channel><title>{title}</title>{''.join(items)}</channel>"
    return f'<rss version="2.0" {space}>{channel}</rss>'


def own(row):
    return row.title, row.text, row.source, row.url


def test_a_photos_caption_is_not_the_text(read):
    caption = f"<media:description>{'The bridge at dawn. ' * 9}</media:description>"
    rows = read("a.xml", rss(item(more=caption), item(text="", more=caption)))
    assert [row.text for row in rows] == [TEASER, ""]


@pytest.mark.parametrize("packs_link", [True, False])
def test_a_google_news_item_has_its_own_outlet_and_none_of_the_others_headlines(read, packs_link):
    packed = b"\x08\x13\x22" + bytes([len(LINK)]) + LINK.encode() + b"\xd2\x01\x00"
    token = base64.urlsafe_b64encode(packed if packs_link else b"\x08\x13\x22\x05AU_yq").decode()
    link = f"https://news.google.com/rss/articles/{token.rstrip('=')}?oc=5"
    others = '<ol><li><a href="/">Was the county warned?</a> <font>Wick Observer</font></li></ol>'
    source = '<source url="https://courier.example">Courier - East</source>'
    (row,) = read("a.xml", rss(item(f"{TITLE} - Courier - East", link, others, source)))
    assert own(row) == (TITLE, "", "Courier - East", LINK if packs_link else link)


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (item(link=f"https://www.google.com/url?rct=j&url={LINK}&ct=ga"), TEASER),
        (item(link=f"http://www.bing.com/news/apiclick.aspx?url={LINK}"), TEASER),
        (item(text=f'<p>Article URL: <a href="{LINK}">{LINK}</a></p><p>Points: 4</p>'), ""),
        (item(text='<a href="https://board.example/1">Comments</a>'), ""),
        (
            item(
                link="https://board.example/1", text=f'by <a>/u/ana</a> <a href="{LINK}">[link]</a>'
            ),
            "",
        ),
        (item(f"<![CDATA[{TITLE}]]>", text=f"<![CDATA[<p>{TEASER}</p>]]>"), TEASER),
    ],
)
def test_an_entry_keeps_its_own_link_and_words(read, entry, text):
    assert own(read("a.xml", rss(entry))[0]) == (TITLE, text, "courier.example", LINK)


@pytest.mark.parametrize(
    ("title", "link", "outlet"),
    [
        ("World | Eastmere Courier", LINK, "Eastmere Courier"),
        ("Latest World News", LINK, "courier.example"),
        ("NYT &gt; Home", "https://cn.nytimes.com/a", "The New York Times"),
        ("Links", "https://ana.substack.com/p/1", "ana.substack.com"),
        ("Links", "https://sport.ledger.co.uk/1", "ledger.co.uk"),
    ],
)
def test_an_outlet_is_named_by_its_publisher_or_its_site(read, title, link, outlet):
    assert read("a.xml", rss(item(link=link), title=title))[0].source == outlet


def test_an_outlets_first_spelling_stands_for_its_others():
    names = ["Eastmere Courier", "harbourledger.com", "courier.com", "The Harbour Ledger"]
    names += ["Dundee Courier", "eastmere courier", "Wire Service"]
    sites = dict.fromkeys(("Eastmere Courier", "Wire Service"), "courier.com")
    assert respellings(names, sites) == {
        "courier.com": "Eastmere Courier",
        "The Harbour Ledger": "harbourledger.com",
        "eastmere courier": "Eastmere Courier",
    }


def test_an_emoji_written_in_halves_or_a_control_character_costs_nothing(read):
    entry = (
        "<item><title>Open &#55357;&#56832;</title><description>It\x0bshut.</description></item>"
    )
    assert own(read("a.xml", rss(entry))[0])[:2] == ("Open \U0001f600", "It shut.")


def test_an_id_is_a_guid_and_no_link(read):
    (row,) = read("a.xml", rss(item(link="", more="<guid>post-17</guid>")))
    assert (row.guid, row.external_id, row.url) == ("post-17", "post-17", None)


def test_an_unclear_date_or_a_quoted_entity_costs_no_entry(read):
    quoted = "<item><description><![CDATA[Write <!ENTITY x> and wait.]]></description></item>"
    unclear, clear = (item(more=f"<pubDate>{day}/04/2025</pubDate>") for day in ("03", "13"))
    assert [row.date for row in read("a.xml", rss(unclear, quoted))] == [None, None]
    assert [row.date for row in read("a.xml", rss(unclear, clear))] == ["2025-04-03", "2025-04-13"]


@pytest.mark.parametrize(("name", "offset"), [("MEST", "+02:00"), ("CST", "+08:00"), ("BST", "")])
def test_a_zone_that_a_date_names_is_never_replaced_by_the_users(read, name, offset):
    entry = item(more=f"<pubDate>Tue, 10 Jun 2025 20:30:00 {name}</pubDate>")
    (row,) = read("a.xml", rss(entry), timezone="Asia/Shanghai")
    assert row.date == f"2025-06-10T20:30:00{offset}"


@pytest.mark.parametrize(("label", "word"), [("15", "€4"), ("2", "Łódź"), ("9", "İğneada")])
def test_a_declared_encoding_wins_over_detection(read, label, word):
    feed = f'<?xml version="1.0" encoding="ISO-8859-{label}"?>' + rss(item(word), item() * 9)
    assert read("a.xml", feed.encode(f"iso-8859-{label}"))[0].title == word
    assert read("a.xml", feed.encode())[0].title == word


def test_a_saved_feed_that_is_cut_short_keeps_its_whole_entries_and_says_so(read):
    whole = rss(item(), item("Cannery to hire"))
    for end in range(whole.index("</item>") + 7, whole.rindex("</item>")):
        row, skip = read("a.xml", whole[:end])
        assert (row.text, skip) == (TEASER, Skip("a.xml", "the feed is cut short"))


def test_a_fault_on_one_entry_costs_only_that_entry(read, monkeypatch):
    fields = syndication.entry_fields
    monkeypatch.setattr(
        syndication, "entry_fields", lambda entry, at: fields(entry, at) if entry.link else 1 / 0
    )
    skip, row = read("a.xml", rss(item(link=""), item()))
    assert (skip, row.title) == (Skip("a.xml:1", "could not be read (ZeroDivisionError)"), TITLE)


def test_a_json_feed_is_read_as_a_feed(read):
    entry = {"id": 7, "url": "/bridge", "title": TITLE, "content_html": f"<p>{TEASER}</p>"}
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Eastmere Courier"}
    saved = json.dumps(feed | {"home_page_url": "https://www.courier.example", "items": [entry, 3]})
    row, skip = read("feed", saved)
    assert (*own(row), row.guid, skip.where) == (
        TITLE,
        TEASER,
        "Eastmere Courier",
        LINK,
        "7",
        "feed:2",
    )
    with pytest.raises(InputError, match="cut short"):
        read("feed", saved[:-9])
