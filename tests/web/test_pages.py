import csv
import io
import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import feedparser
import pytest
from browsing import parsed, press, read, texts
from lxml import html

from newsloom import Archive
from newsloom.text.language import has_han
from newsloom.text.tokens import squeeze


def views(archive):
    storyline = archive.storylines(sort="size")[0]
    event = archive.events(sort="size")[0]
    lists = ["/", "/events", "/articles", "/digest", "/articles/a1", "/names/location/Tessmoor"]
    return [*lists, f"/storylines/{storyline.id}", f"/events/{event.id}"]


def test_the_front_page_has_a_lane_and_a_teaser_for_the_top_storyline(client, archive):
    top = archive.storylines()[0]
    page = read(client, "/")
    assert texts(page, "//*[@class='label']")[0] == top.title
    assert texts(page, "//article/h2")[0] == top.title
    assert page.xpath("//article[1]//*[@class='sparkline']")
    assert page.xpath("//*[@class='lane']//a[starts-with(@href, '/events/')]")


@pytest.mark.parametrize(
    "filters",
    [{"query": "台风"}, {"lang": "en"}, {"source": "云川日报"}, {"since": "2025-09-21"}],
)
def test_filters_in_the_address_choose_the_storylines(client, archive, filters):
    expected = [storyline.title for storyline in archive.storylines(**filters)]
    assert 0 < len(expected) < archive.count("storylines")
    assert texts(read(client, "/", params=filters), "//article/h2") == expected


def test_every_page_has_one_search_box(client, archive, ferry):
    archive.watch("Trams", query="tram")
    others = [f"/storylines/{ferry.id}?lang=en", "/digest?watchlist=Trams", "/events?since=soonish"]
    for address in [*views(archive), *others, "/history"]:
        assert len(html.fromstring(client.get(address).text).xpath("//*[@role='search']")) == 1


def test_a_search_keeps_the_chosen_order(client):
    found = press(client, read(client, "/events?sort=size"), "Search", query="tram")
    assert texts(parsed(found), "//*[@aria-label='Order']/*[@aria-current]") == ["Largest"]


def test_from_after_to_gives_the_days_between_and_says_so(client):
    def listed(since, until):
        return read(client, "/events", params={"since": since, "until": until})

    backwards, forwards = listed("2025-09-20", "2025-09-10"), listed("2025-09-10", "2025-09-20")
    assert texts(backwards, "//li//h2") == texts(forwards, "//li//h2") != []
    assert "swapped" in texts(backwards, "//*[@role='status']")[0]
    assert not forwards.xpath("//*[@role='status']")


def test_the_chart_shows_a_single_day_and_outlives_a_date_in_2099(client, archive):
    bars = "//*[@class='bars']//rect"
    assert len(read(client, "/articles?since=2025-09-21&until=2025-09-21").xpath(bars)) == 1
    before = len(read(client, "/articles").xpath(bars))
    archive.add({"title": "Otter escapes from Wendle Zoo", "date": "2099-01-01"})
    page = read(client, "/articles")
    assert len(page.xpath(bars)) == before
    assert "Not drawn: 1 article dated 1 Jan 2099" in texts(page, "//figcaption")[0]


def test_a_citations_address_opens_at_its_first_marked_word(client):
    for field in ("text", "title"):
        page = read(client, f"/articles/a1?field={field}&start=4&end=9")
        assert page.xpath("//*[@id='cited']") == page.xpath("//mark")[:1] != []


def test_a_checks_result_outlives_a_change_of_language_and_theme(client):
    form = {"draft": "It cost $35 million.", "against": "pasted", "pasted": "It cost $53 million."}
    page = parsed(client.post("/check", data=form))
    for button in ("Dark", "中文"):
        page = parsed(press(client, page, button))
        assert texts(page, "//*[@id='draft']") == [form["draft"]]
        assert page.xpath("//*[@id='result']")
    assert (page.get("lang"), page.get("data-theme")) == ("zh", "dark")


def test_a_forms_error_outlives_a_change_of_language(client):
    page = parsed(client.post("/watchlists/read", data={"name": "gone", "arrival": 1}), 404)
    assert "gone" in texts(parsed(press(client, page, "中文"), 404), "//*[@role='alert']")[0]


def test_pages_of_a_list_keep_its_filters_and_miss_nothing(client, archive):
    seen, address = [], "/articles?lang=zh"
    while address:
        page = read(client, address)
        seen += page.xpath("//li//h2/a/@href")
        address = "".join(page.xpath("//a[@rel='next']/@href"))
    assert seen == [f"/articles/{article.id}" for article in archive.articles(lang="zh")]


def test_every_cited_sentence_opens_its_source_with_those_words_marked(client, archive):
    for storyline in archive.storylines(limit=3):
        sentences = read(client, f"/storylines/{storyline.id}").xpath("//a[@class='cited']")
        assert sentences
        for sentence in sentences:
            marked = texts(read(client, sentence.get("href")), "//mark")
            assert " ".join(marked) == squeeze(sentence.text_content())


def test_the_length_control_shortens_the_summary(client, ferry):
    def words(query):
        page = read(client, f"/storylines/{ferry.id}{query}")
        return len(" ".join(texts(page, "//*[@id='summary']//a[@class='cited']")).split())

    assert 0 < words("?words=50") <= 50 < words("?words=350")


def test_an_event_folds_its_reprints_and_names_who_was_first(client, archive):
    event = next(each for each in archive.events(sort="size") if each.copies)
    page = read(client, f"/events/{event.id}")
    assert len(page.xpath("//*[@id='reports']/ol/li")) == event.articles - event.copies
    assert len(page.xpath("//*[@class='reprints']/p")) == event.copies
    assert texts(page, "//*[@id='first']/h3") == [archive.articles_of(event)[0].source]
    assert "Opened this event." in texts(page, "//*[@class='why']")


def test_figures_that_differ_are_listed_as_they_were_first_given(client, archive):
    told = "A landslide at Wendle Quarry killed {} people on Sunday, officials said."
    archive.add(
        {"text": told.format(toll), "date": f"2025-09-21T{hour}:00", "source": f"Wire {hour}"}
        for toll, hour in ((12, 10), (31, 14))
    )
    later, earlier = archive.articles(query="Wendle Quarry")
    page = read(client, f"/events/{archive.move(later, earlier.event).id}")
    first, second = texts(page, "//*[@id='disagreements']//li")
    assert re.fullmatch("12.* Wire 10 21 Sep 2025 10:00", first)
    assert re.fullmatch("31.* Wire 14 21 Sep 2025 14:00", second)


def test_a_filter_that_hides_the_first_report_makes_no_other_the_first(client, archive):
    event = archive.events(sort="size")[0]
    first, *later = archive.articles_of(event)
    outlets = {"source": [each.source for each in later if each.source != first.source]}
    for form in ({}, {"format": "md"}):
        assert "First to publish" in client.get(f"/events/{event.id}", params=form).text
        filtered = client.get(f"/events/{event.id}", params=outlets | form).raise_for_status()
        assert "First to publish" not in filtered.text


def test_reports_of_one_bare_day_have_no_first(client, archive):
    rows = [{"title": f"Otter number {n} escapes", "date": "2025-09-21"} for n in (1, 2)]
    archive.add(rows)
    first, second = archive.articles(query="otter")
    event = archive.move(first, second.event)
    page = read(client, f"/events/{event.id}")
    assert "do not show who was first" in texts(page, "//*[@id='first']")[0]


def test_a_name_has_its_storylines_and_mentions(client, archive, ferry):
    page = read(client, "/names/location/Port%20Averil")
    assert archive.view(query='"Port Averil"').storyline(ferry).title in texts(page, "//article/h2")
    assert page.xpath("//*[@class='bars']//rect")


def test_what_came_in_since_the_last_visit_is_shown_for_the_whole_visit(client, archive):
    assert "Nothing new" in texts(read(client, "/"), "//*[@id='arrivals']")[0]
    archive.add({"title": "Otter escapes from Wendle Zoo", "date": "2025-09-21"})
    for _ in range(2):
        page = read(client, "/")
        assert "Otter" in texts(page, "//*[@id='arrivals']")[0]
    digest = read(client, page.xpath("//*[@id='arrivals']/p/a/@href")[0])
    assert len(digest.xpath("//article[@class='brief']")) == 1
    for cookie in list(client.cookies.jar):
        if cookie.name.endswith("_before"):
            client.cookies.delete(cookie.name)
    assert "Nothing new" in texts(read(client, "/"), "//*[@id='arrivals']")[0]


def test_a_watchlist_is_unread_until_it_is_marked_and_only_as_far_as_it_was_shown(client, archive):
    shown = client.post("/watchlists", data={"name": "Trams", "query": "tram"})
    arrival = html.fromstring(shown.text).xpath("//input[@name='arrival']/@value")[0]
    assert "0 unread" not in texts(read(client, "/"), "//*[@id='watchlists']/a")[0]
    archive.add({"title": "A tram museum opens in Wendle", "date": "2025-09-21"})
    client.post("/watchlists/read", data={"name": "Trams", "arrival": arrival})
    assert texts(read(client, "/"), "//*[@id='watchlists']/a") == ["Trams 1 unread"]


def test_a_change_by_another_process_shows_at_once(client, archive, ferry):
    read(client, "/")
    archive.rename(ferry, "The Sorrel Sound disaster")
    assert "The Sorrel Sound disaster" in texts(read(client, "/"), "//article/h2")


def test_a_merged_id_leads_to_its_heir(client, archive):
    kept = archive.merge("s1", "s2")
    assert client.get("/storylines/s2").url.path == f"/storylines/{kept.id}"


def test_an_empty_archive_leads_to_adding(connect, tmp_path):
    client = connect(tmp_path / "new.db")
    assert client.get("/").url.path == "/add"
    for address in ("/events", "/articles", "/digest", "/check", "/feed.atom"):
        assert client.get(address).status_code == 200


@pytest.mark.parametrize(
    "dates", [(None, None), ("2025-03-04", None), ("1901-01-01", "2999-12-31")]
)
def test_every_view_copes_with_odd_dates_and_no_titles(connect, tmp_path, dates):
    rows = [{"text": f"Otter {n} left the zoo.", "date": day} for n, day in enumerate(dates)]
    with Archive(tmp_path / "odd.db") as archive:
        archive.add(rows)
        archive.move("a1", str(archive.article("a2").storyline))
        client = connect(archive.path)
        for address in [*(each for each in views(archive) if "/names/" not in each), "/names"]:
            assert texts(read(client, address), "//h1")


def test_the_interface_follows_the_browser_until_a_choice_is_made(client, archive):
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    for address in views(archive):
        assert "头版" in texts(read(client, address, headers=chinese), "//nav/a")
    client.post("/preferences", data={"language": "en", "theme": "dark"})
    page = read(client, "/", headers=chinese)
    assert (page.get("lang"), page.get("data-theme")) == ("en", "dark")


def test_every_view_exports_in_three_forms(client, archive):
    for address in views(archive):
        links = read(client, address).xpath("//a[@download]/@href")
        by_form = {re.search(r"format=(\w+)", link)[1]: link for link in links}
        markdown, table, record = (client.get(by_form[form]) for form in ("md", "csv", "json"))
        assert re.match(r"# |- ", markdown.text)
        assert len(list(csv.reader(io.StringIO(table.text)))) > 1
        assert record.json()
        assert "attachment" in table.headers["content-disposition"]


def test_an_export_holds_the_whole_filtered_list(client, archive):
    exported = client.get("/articles?lang=en&format=json").json()
    assert [row["id"] for row in exported] == [each.id for each in archive.articles(lang="en")]


def test_the_feed_has_one_entry_for_each_event(client, ferry):
    feed = ElementTree.fromstring(client.get(f"/feed.atom?within={ferry.id}").content)
    assert len(feed.findall("{http://www.w3.org/2005/Atom}entry")) == ferry.events


def test_a_filtered_feed_has_its_own_name_and_leads_to_its_page(client):
    whole, trams = (
        feedparser.parse(client.get(f"/feed.atom?limit=2{rest}").content)
        for rest in ("", "&query=tram")
    )
    assert (len(whole.entries), trams.feed.title) == (2, "Newsloom events: tram")
    assert trams.feed.id != whole.feed.id
    assert trams.feed.link == "http://localhost/events?query=tram"


def test_the_feed_is_sent_again_only_once_it_has_changed(client, archive):
    known = {"If-None-Match": client.get("/feed.atom?limit=2").headers["ETag"]}
    assert client.get("/feed.atom?limit=2", headers=known).status_code == 304
    archive.add({"title": "Otter leaves zoo", "date": "2025-09-22"})
    assert "Otter" in client.get("/feed.atom?limit=2", headers=known).text


def test_the_front_page_does_not_repeat_a_headline_as_its_summary(connect, tmp_path):
    with Archive(tmp_path / "bare.db") as archive:
        archive.add({"title": "Otter leaves zoo", "date": "2025-09-22"})
    (teaser,) = texts(read(connect(archive.path), "/"), "//article")
    assert teaser.count("Otter leaves zoo") == 1


def test_a_check_shows_a_wrong_figure_beside_its_evidence(client):
    form = {
        "draft": "The bridge cost $35 million.",
        "against": "pasted",
        "pasted": "Rain fell all day.\r\n---\r\nThe bridge cost $53 million, the council said.",
    }
    page = html.fromstring(client.post("/check", data=form).text)
    assert "35" in texts(page, "//*[@class='findings']/li[1]//h3")[0]
    evidence = texts(page, "//*[@class='findings']/li[1]//blockquote")[0]
    assert "53" in evidence
    assert "Source 2" in evidence
    assert client.post("/check", data={**form, "format": "json"}).json()["findings"]


def test_a_check_without_sources_keeps_the_draft(client):
    response = client.post("/check", data={"draft": "It rained.", "against": "pasted"})
    assert response.status_code == 400
    assert texts(html.fromstring(response.text), "//*[@id='draft']") == ["It rained."]


def test_split_move_and_merge_change_the_archive(client, archive, ferry):
    first, second, *_ = (member.item.id for member in archive.members(ferry))
    client.post(f"/correct/{ferry.id}", data={"action": "split", "members": [first]})
    parted = archive.event(first).storyline
    assert parted != archive.event(second).storyline
    move = {"action": "move", "members": [second], "target": parted}
    client.post(f"/correct/{ferry.id}", data=move)
    assert archive.event(second).storyline == parted
    client.post(f"/correct/{ferry.id}", data={"action": "merge", "target": parted})
    assert archive.storyline(ferry).articles == ferry.articles


def test_a_group_in_two_languages_has_a_summary_for_each(client, archive):
    english, chinese = (archive.events(lang=lang, sort="size")[0] for lang in ("en", "zh"))
    assert not read(client, f"/events/{english.id}").xpath("//*[@id='summary']//a[.='中文']")
    event = archive.merge(english, chinese)
    for address in (f"/events/{event.id}", f"/storylines/{event.storyline}"):
        page = read(client, address)
        for label, lang in (("English", "en"), ("中文", "zh")):
            (link,) = page.xpath(f"//*[@id='summary']//a[.='{label}']/@href")
            shown = read(client, urljoin(address, link)).xpath("//*[@id='summary']")[0]
            assert texts(shown, ".//a[@aria-current]")[0] == label
            summary = client.get(f"/api{address}/summary", params={"lang": lang}).json()
            assert has_han(summary["text"]) == (lang == "zh")
            assert summary["sentences"][0]["text"] in squeeze(shown.text_content())


def test_a_check_against_an_unknown_target_keeps_the_draft(client):
    response = client.post("/check", data={"draft": "It rained.", "target": "s9999"})
    assert response.status_code == 400
    assert texts(html.fromstring(response.text), "//*[@id='draft']") == ["It rained."]
