"""One selection feeds titles, states, counts, order, summaries and exports."""

import csv
import inspect
import io
import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from news import MILL
from two_months import AUGUST_WORDS, JUNE, two_months

import newsloom
from newsloom import Archive, InputError, NotFoundError
from newsloom.archive import View
from newsloom.archive.names import resolved
from newsloom.grouping.titles.standing import share_bearing_out


@pytest.fixture
def affair(archive):
    return two_months(archive)


def test_june_knows_nothing_of_august(archive, affair):
    view = archive.view(**JUNE)
    storyline = view.storyline(affair)
    assert (storyline.articles, storyline.events, storyline.end) == (3, 2, "2025-06-25")
    assert storyline == archive.storylines(query="Korvin", **JUNE)[0]
    shown = (
        view.storylines(),
        view.events(),
        view.members(affair),
        view.evolution(affair),
        view.summarize(affair),
        view.timeline(affair),
        archive.digest(**JUNE),
        newsloom.report(archive, **JUNE),
    )
    for each in shown:
        assert "Korvin" in str(each)
        assert not AUGUST_WORDS.search(str(each))
    assert AUGUST_WORDS.search(str(archive.storyline(affair)))


def test_a_state_is_that_of_the_periods_end(archive, affair):
    assert archive.view(**JUNE).storyline(affair).state == "new"
    assert archive.view(until="2025-08-01").storyline(affair).state == "dormant"


def test_earlier_articles_still_decide_the_start_and_the_state(archive, affair):
    august = archive.view(since="2025-08").storyline(affair)
    assert (august.start, august.state, august.articles) == ("2025-06-23", "revived", 4)
    assert "mutiny" not in august.title.lower()


def test_an_outlet_silent_for_weeks_sees_a_dormant_storyline(archive, affair):
    assert archive.view(source="Courier").storyline(affair).state == "dormant"


def test_a_name_that_the_user_gave_always_shows(archive, affair):
    event = archive.events(source="Courier")[0]
    archive.rename(affair, "The Korvin file")
    archive.rename(event, "Day one")
    assert archive.storylines(source="Courier")[0].title == "The Korvin file"
    assert archive.events(source="Courier") == [replace(event, title="Day one")]


def test_an_events_name_never_passes_to_its_storyline(archive, affair):
    def titles():
        return [archive.view(**each).storyline(affair).title for each in ({}, JUNE, one_outlet)]

    one_outlet = {"source": "Courier"}
    before = titles()
    for event in archive.events(within=affair):
        archive.rename(event, "Korvin dossier")
    archive.move(archive.events(query="otters"), affair)
    archive.undo()
    assert titles() == before
    assert archive.view(**one_outlet).strand(affair).latest.title == "Korvin dossier"


@pytest.mark.parametrize("kind", ["events", "storylines"])
@pytest.mark.parametrize(("sort", "key"), [("size", "articles"), ("date", "end")])
def test_the_order_is_that_of_what_is_shown(sample, kind, sort, key):
    for outlet in list(sample.sources())[:3]:
        found = getattr(sample, kind)(source=outlet, sort=sort)
        values = [getattr(group, key) for group in found if group.end]
        assert values == sorted(values, reverse=True)
        assert sum(group.articles for group in found) == sample.count(source=outlet)
        assert getattr(sample, kind)(source=outlet, sort=sort, limit=2, offset=1) == found[1:3]


def test_a_reprint_stands_in_for_an_original_that_is_filtered_out(archive):
    archive.add(
        {"title": "Ardley mill to close", "text": MILL, "date": day, "source": outlet}
        for outlet, day in [("Wire", "2025-03-04"), ("Post", "2025-03-05"), ("Sun", "2025-03-06")]
    )
    assert archive.count(copies=False) == 1
    view = archive.view(since="2025-03-05")
    assert [each.source for each in view.articles(copies=False)] == ["Post"]
    (event,) = view.events()
    assert (event.articles, event.copies, event.start) == (2, 1, "2025-03-05")
    (member,) = view.members(event)
    assert (member.item.source, [each.source for each in member.copies]) == ("Post", ["Sun"])
    assert view.summarize(event).sentences
    assert archive.digest(source="Sun").items[0].summary.sentences


def test_a_group_with_nothing_selected_is_not_found(archive, affair):
    view = archive.view(source="Nobody")
    for look_up in (view.get, view.members, view.summarize, view.evolution, view.timeline):
        with pytest.raises(NotFoundError, match=f"nothing in {affair} matches"):
            look_up(affair)


def test_a_view_of_one_event_keeps_to_it_within_its_storyline(archive, affair):
    event = archive.events(**JUNE, sort="size")[0]
    view = archive.view(within=event)
    assert view.articles_of(affair) == archive.articles_of(event)
    assert view.within(affair).count() == event.articles


def test_since_bounds_a_timelines_entries_and_not_its_articles(archive):
    archive.add(
        {
            "title": "Ardley mill inquiry opens",
            "text": "The Ardley paper mill was destroyed by a fire on March 3, 2025.",
            "date": "2025-04-20",
        }
    )
    entries = archive.timeline("s1", since="2025-03-01", until="2025-03-31").entries
    assert [entry.date for entry in entries] == ["2025-03-03"]


@pytest.mark.parametrize("what", ["event", "storyline", "", None])
def test_only_what_can_be_counted_is(archive, what):
    with pytest.raises(InputError, match="articles, events, storylines"):
        archive.count(what)


def test_the_command_line_shows_and_exports_the_selection(cli):
    with Archive("news.db") as archive:
        affair = two_months(archive)
    period = ("--since", JUNE["since"], "--until", JUNE["until"])
    for command in (
        ("storylines",),
        ("storylines", "-f", "csv"),
        ("events", "-f", "atom"),
        ("articles", "-f", "csv"),
        ("show", affair),
        ("show", affair, "-f", "json"),
        ("evolution", affair),
        ("evolution", affair, "-f", "json"),
        ("summarize", affair),
        ("summarize", affair, "-f", "json"),
        ("report", "-o", "-"),
    ):
        out = cli(*command, *period).out
        assert "Korvin" in out
        assert not AUGUST_WORDS.search(out), command
    rows = csv.DictReader(io.StringIO(cli("storylines", "--source", "courier", "-f", "csv").out))
    assert [(row["articles"], row["sources"]) for row in rows] == [("1", "1")]
    assert json.loads(cli("show", affair, "-f", "json", *period).out)["articles"] == 3


def test_loose_files_are_summarized_from_the_selected_articles(cli, archive, affair, tmp_path):
    rows = [
        {"text": each.text, "date": each.date, "source": each.source}
        for each in archive.articles_of(affair)
    ]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    for options, outlets in (
        (("--until", "2025-06"), {"Courier", "Herald"}),
        (("--source", "courier"), {"Courier"}),
        (("--since", "1d", "--source", "Herald"), {"Herald"}),
    ):
        summary = json.loads(cli("summarize", "rows.json", "-f", "json", *options).out)
        assert {each["source"] for each in summary["references"]} <= outlets
        assert bool(AUGUST_WORDS.search(summary["text"])) == ("--since" in options)


@pytest.mark.parametrize("outlet", ["Le Télégraphe", "Вести Дравны", "Ardley Post", "临川日报"])
def test_an_outlet_is_found_in_any_letter_case(archive, outlet):
    archive.add([{"text": MILL, "source": outlet}, {"title": "Otters return", "source": "Écho"}])
    for spelling in (outlet.upper(), outlet.lower()):
        assert [each.source for each in archive.articles(source=spelling, copies=False)] == [outlet]
        assert len(archive.storylines(source=[spelling, "écho"])) == 2


def test_filtered_lists_do_not_load_numba(sample_db):
    program = """
import sys
from newsloom import Archive
from newsloom.cli.app import run
with Archive(sys.argv[1]) as archive:
    outlets = [option for name in list(archive.sources())[::2] for option in ("--source", name)]
    largest = archive.storylines(sort="size", source=outlets[1])[0].id
for command in (["storylines"], ["events"], ["articles"], ["show", largest]):
    assert run([*command, *outlets, "--db", sys.argv[1]]) == 0
assert "newsloom.grouping.descriptions" in sys.modules and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, sample_db], check=True, capture_output=True)


@pytest.mark.parametrize("owner", [Archive, View])
def test_every_public_method_is_documented_and_spells_out_its_options(owner):
    for name, member in inspect.getmembers(owner, inspect.isfunction):
        if not name.startswith("_") and ".reading." in member.__module__:
            kinds = {each.kind for each in inspect.signature(member).parameters.values()}
            assert member.__doc__, name
            assert inspect.Parameter.VAR_KEYWORD not in kinds, name


def _random_filters(archive, chance):
    """Filters that some article passes."""
    article = chance.choice([each for each in archive.articles() if each.day and each.source])
    days = list(archive.coverage())
    offered = {
        "since": chance.choice([day for day in days if day <= article.day]),
        "until": chance.choice([day for day in days if day >= article.day][:12]),
        "source": [article.source, *chance.sample(list(archive.sources()), 3)],
        "lang": article.lang,
        "query": ["said", "的", article.title.split()[0]],
    }
    return {name: offered[name] for name in chance.sample(list(offered), chance.randint(1, 3))}


def _shown(archive, filters):
    view = archive.view(**filters)
    orders = ("rank", "size", "date")
    strands = [strand for sort in orders for strand in view.strands(sort=sort)]
    if "until" not in filters:  # The whole storyline's title is kept, if the articles bear it out.
        for strand in strands:
            assert share_bearing_out(strand.storyline.title, view.articles_of(strand.storyline))
        strands = [(replace(each.storyline, title=""), each.events) for each in strands]
    return {
        "strands": strands,
        "events": [view.events(sort=sort) for sort in orders],
        "members": [view.members(group) for group in view.storylines()],
        "texts": [article.id for article in view.articles(copies=False)],
        "counts": (view.totals(), view.coverage(), view.sources(), view.languages()),
        "summaries": [view.summarize(group) for group in view.storylines(limit=2)],
    }


def _later_and_unselected(archive, filters):
    """Later than all that is selected of their storylines. One day stays, or "now" would move."""
    view = archive.view(**filters)
    chosen, now = {article.id for article in view.articles()}, view.now
    ends = {storyline.id: storyline.end or "" for storyline in view.storylines()}
    return [
        each
        for each in archive.articles()
        if each.id not in chosen and now != (each.day or "") > ends.get(each.storyline, "")
    ]


@pytest.mark.parametrize("seed", range(10))
def test_later_unselected_articles_change_nothing_that_is_shown(sample, seed, monkeypatch):
    # A name's usual spelling and type are the whole archive's, so compare names as written.
    monkeypatch.setattr(resolved, "resolve_elements", lambda db, many: many)
    chance, later = random.Random(seed), []
    while not later:
        filters = _random_filters(sample, chance)
        later = _later_and_unselected(sample, filters)
    before = _shown(sample, filters)
    sample.remove(*later)
    assert _shown(sample, filters) == before


@pytest.mark.parametrize("seed", range(10, 16))
def test_nothing_unselected_is_cited_or_counted(sample, seed):
    filters = _random_filters(sample, random.Random(seed))
    view = sample.view(**filters)
    chosen = {article.id for article in view.articles()}
    digest = sample.digest(limit=3, **filters)
    sentences = [sentence for item in digest.items for sentence in item.summary.sentences]
    for storyline in view.storylines(limit=2):
        sentences += view.summarize(storyline).sentences
        sentences += [one for entry in view.timeline(storyline).entries for one in entry.sentences]
    cited = {citation.article for sentence in sentences for citation in sentence.citations}
    members = [member for event in view.events() for member in view.members(event)]
    assert cited
    assert cited | {member.link.closest for member in members} - {None} <= chosen
    assert {each.id for member in members for each in (member.item, *member.copies)} == chosen
    assert sum(storyline.articles for storyline in view.storylines()) == len(chosen)
