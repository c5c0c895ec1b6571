import csv
import io
import json

import pytest

import newsloom as nl
from newsloom.text.search.symbols import QueryError


def titles(articles):
    return [article.title for article in articles]


def test_relevance_puts_headlines_first_and_does_not_favour_a_rare_form(archive):
    filler = "The harbour was quiet and the boats stayed in all day. "
    rows = {
        "Harbour notes": f"One pilot banked the plane. {filler}",
        "Banks merge": f"Two banks will be one bank. {filler}",
        "Town notes": f"The bank shut, and a second bank opened. {filler}",
        "Weather": filler,
    }
    archive.add([{"title": title, "text": text} for title, text in rows.items()])
    expected = ["Banks merge", "Town notes", "Harbour notes"]
    assert titles(archive.articles(query="bank", sort="relevance")) == expected
    best = archive.view().best_for(["bank", "OR", "(pilot"], limit=9)
    assert titles(article for article, _ in best) == ["Harbour notes", *expected[:2]]
    assert archive.view(lang="zh").best_for(["bank"], limit=9) == []


def test_very_many_matches_are_all_listed_with_the_headlined_first(firms, monkeypatch):
    monkeypatch.setattr("newsloom.store.relevance._MOST_SCORED", 2)
    found = titles(firms.articles(query="Halden", sort="relevance"))
    assert (len(found), found[-1]) == (5, "Copper prices slide")
    assert firms.events(query="Halden", sort="relevance")[-1].title == "Copper prices slide"


def test_each_format_shows_the_match_in_context(cli, firms_db):
    def listed(*more):
        return cli("articles", "-q", "analysts -vans", "--db", firms_db, *more).out

    assert "said an «analyst» at" in listed()
    assert "«analyst»" in next(csv.DictReader(io.StringIO(listed("-f", "csv"))))["search_match"]
    (record,) = json.loads(listed("-f", "json"))
    excerpt = record["match"]["text"]
    assert record["text"][excerpt["start"] : excerpt["end"]] == excerpt["text"]
    assert [excerpt["text"][start:end] for start, end in excerpt["marks"]] == ["analyst"]
    assert "«analyst»" in cli("storylines", "-q", "analyst", "--db", firms_db).out


def test_pages_and_the_api_mark_matches_and_keep_text_as_text(site):
    shown = site.get("/articles", params={"query": "heavily", "sort": "relevance"}).text
    assert "&lt;b&gt;<mark>heavily</mark>&lt;/b&gt;" in shown
    for path in ("/", "/events"):
        assert "<mark>analyst</mark>" in site.get(f"{path}?query=analyst").text
    (item,) = site.get("/api/articles?query=title:copper").json()["items"]
    assert (item["match"]["title"]["marks"], item["match"]["text"]) == ([[0, 6]], None)


def test_every_interface_points_at_a_mistake(cli, firms_db, site):
    outcome = cli("events", "-q", "a OR b AND c", "--db", firms_db)
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert "a OR b ▶AND c" in outcome.err
    assert "▶(<i>" in site.get("/api/events", params={"query": "(<i>a"}).json()["error"]
    shown = site.get("/", params={"query": "(<i>a"}, headers={"accept-language": "zh"})
    assert shown.status_code == 400
    assert "<mark>(</mark>&lt;i&gt;a" in shown.text
    assert "括号没有闭合" in shown.text
    assert "as a word" in cli("events", "-q", "Halden or Corvid", "--db", firms_db).err


def test_about_leaves_out_passing_mentions_in_every_interface(firms, cli, firms_db, site):
    assert (firms.count(about="Halden Bank"), firms.count(mentions="Halden Bank")) == (4, 5)
    assert firms.count(about=["Halden Bank", "Corvid Motors"], query="-fine") == 3
    assert site.get("/api/articles?about=Halden Bank").json()["total"] == 4
    assert "Copper" not in site.get("/articles?about=Halden Bank").text
    assert "about=Halden+Bank" in site.get("/articles?query=Halden Bank").text
    for command in ("articles", "events", "storylines"):
        out = cli(command, "--about", "Halden Bank", "--db", firms_db).out
        assert "Halden" in out
        assert "Copper" not in out
    with pytest.raises(nl.NotFoundError, match="Halden Bank"):
        firms.count(about="Haldin Bank")


def test_a_watchlist_may_wait_for_a_name_but_not_for_a_malformed_search(archive):
    with pytest.raises(QueryError):
        archive.watch("broken", query="(bank")
    archive.watch("firm", about="Corvid Motors")
    assert (archive.watchlists()[0].about, archive.unread("firm")) == (("Corvid Motors",), 0)
    archive.add({"title": "Corvid Motors recalls vans", "text": "Corvid Motors recalled vans."})
    archive.add({"title": "Copper slides", "text": "Copper slid."})
    assert archive.unread("firm") == 1


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("ferry -crew", {"fares"}),
        ("fares OR strike", {"fares", "strike"}),
        ('"ferry"', {"strike"}),
        ("ferry NEAR/1 crew", {"strike"}),
        ("title:tunn*", {"tunnel"}),
    ],
)
def test_a_focus_is_read_by_the_same_grammar(query, wanted):
    texts = [
        "The ferry crew in Orsk began a strike over pay on Monday morning.",
        "Ferries on the northern route will charge higher fares from June.",
        "Engineers finished boring the new tunnel under the strait last week.",
    ]
    told = nl.summarize(texts, query=query, words=60).text
    assert {word for word in ("strike", "fares", "tunnel") if word in told} == wanted
