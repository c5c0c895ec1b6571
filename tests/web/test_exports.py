import csv
import io
import random
import re
from itertools import product

import pytest
from browsing import follow, parsed, press, read, texts
from hypothesis import given, settings
from hypothesis import strategies as st

import newsloom as nl
from newsloom.render.data import write_csv

STEERING = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"), newline="")))


def export(client, address, form="Markdown"):
    return follow(client, read(client, address), form).text


@settings(derandomize=True, deadline=None)
@given(st.text("\n\r\t \x0b\x1b\x00\x9b\xa0\u3000=+-@＝1a", min_size=1, max_size=6))
def test_no_cell_is_a_formula_or_steers_a_terminal(value):
    out = io.StringIO()
    write_csv(out, ["id", "cell", "list"], [{"id": 1, "cell": value, "list": [value]}])
    (row,) = rows_of(out.getvalue())
    assert not row["cell"].lstrip().startswith(tuple("=+-@＝"))
    assert not STEERING.search(out.getvalue())
    assert re.sub("[^1a]", "", row["cell"]) == re.sub("[^1a]", "", value)


def test_terminal_escapes_reach_no_page_or_export(client, archive, cli, db):
    title = "Zeppelin \x1b]0;owned\x07lands \x1b[2Jin Orrin \x9b31mField"
    archive.add({"title": title, "text": f"{title} on Monday.", "date": "2025-09-21"})
    (article,) = archive.articles(query="zeppelin")
    pages = ["/articles?query=zeppelin&", f"/events/{article.event}?", "/digest?query=zeppelin&"]
    written = [
        client.get(at + form).text for at in pages for form in ("", "format=csv", "format=md")
    ]
    written += [
        nl.report(archive, query="zeppelin"),
        cli("articles", "--query", "zeppelin", "--format", "csv", "--db", db).out,
        cli("summarize", article.event, "--format", "html", "--db", db).out,
    ]
    for text in written:
        assert "Zeppelin" in text
        assert not STEERING.search(text)


def test_an_export_has_the_length_that_was_chosen(client, ferry):
    for length in ("Short", "Long"):
        page = parsed(follow(client, read(client, f"/storylines/{ferry.id}"), length))
        exported = follow(client, page, "JSON").json()["summary"]["sentences"]
        assert [each["text"] for each in exported] == texts(
            page, "//*[@id='summary']//*[@class='cited']"
        )


def test_a_storylines_markdown_numbers_its_sources_once(client, ferry):
    told, listed = export(client, f"/storylines/{ferry.id}").split("## Sources")
    numbers = re.findall(r"^- \[(\d+)\]", listed, re.MULTILINE)
    assert numbers == [str(number) for number in range(1, len(numbers) + 1)]
    assert set(re.findall(r"\[(\d+)\]", told)) == set(numbers)
    assert "## Timeline" in told


def test_an_events_markdown_has_the_disagreements_and_who_was_first(client, archive):
    told = "A landslide at Wendle Quarry killed {} people on Sunday, officials said."
    archive.add(
        {"text": told.format(toll), "date": f"2025-09-21T{hour}:00", "source": f"Wire {hour}"}
        for toll, hour in ((12, 10), (31, 14))
    )
    later, earlier = archive.articles(query="Wendle Quarry")
    address = f"/events/{archive.move(later, earlier.event).id}"
    sections = dict(part.split("\n\n", 1) for part in export(client, address).split("## ")[1:])
    for toll, outlet in (("12", "Wire 10"), ("31", "Wire 14")):
        (number,) = re.findall(rf"{toll}[^[;]*\[(\d)\]", sections["Where the reports disagree"])
        assert re.search(rf"- \[{number}\] .*{outlet}", sections["Sources"])
    assert sections["First to publish"].startswith("Wire 10, 21 Sep 2025 10:00")
    chinese = read(client, address, headers={"Accept-Language": "zh"})
    assert texts(chinese, "//*[@id='disagreements']//h3") == ["死亡人数 (已更新)"]


def test_a_names_exports_have_the_name(client, ferry):
    address = "/names/location/Port%20Averil"
    assert export(client, address).startswith("# Port Averil\n")
    assert {row["name"] for row in rows_of(export(client, address, "CSV"))} == {"Port Averil"}


@pytest.fixture
def long_watchlist(archive):
    """Forty storylines have unread news."""
    words = (
        "".join(letters) for letters in product("bdfgklmnpr", "aeiou", "stvz", "aeiou", "lmnr")
    )
    unlike = random.Random(0).sample(list(words), 200)
    archive.add(
        {"title": " ".join(unlike[at::40]), "date": "2025-09-21", "source": "Guild Post"}
        for at in range(40)
    )
    archive.watch("Guild", source="Guild Post")
    unread = {each.id for each in archive.storylines(source="Guild Post")}
    assert len(unread) == 40
    return unread


def test_every_storyline_of_a_watchlist_is_on_its_page_and_in_its_exports(client, long_watchlist):
    address = "/digest?watchlist=Guild"
    page = read(client, address)
    linked = {
        re.match(r"/storylines/(s\d+)", to)[1]
        for to in page.xpath("//a[starts-with(@href, '/storylines/')]/@href")
    }
    assert linked == long_watchlist
    assert {row["storyline"] for row in rows_of(export(client, address, "CSV"))} == long_watchlist
    assert texts(page, "//button[@class='main']") == ["Mark as read (40 storylines)"]
    assert len(parsed(follow(client, page, "Summarize 8 more")).xpath("//article")) == 16


def test_stop_watching_asks_first(client, archive):
    archive.watch("Trams", query="tram")
    question = parsed(follow(client, read(client, "/digest?watchlist=Trams"), "Stop watching"))
    assert archive.watchlists()
    for _ in range(2):
        assert press(client, question, "Stop watching").status_code == 200
    assert archive.watchlists() == []
