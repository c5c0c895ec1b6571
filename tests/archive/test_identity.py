import random

import pytest
from news import ELECTION, MILL, QUAKE, SAMPLE, grouping

import newsloom as nl
from newsloom.archive.importing.keys import canonical_url


def mill(**changes):
    row = {"title": "Ardley mill to close", "text": MILL, "date": "2025-03-04"}
    return row | {"url": "https://bugle.example/mill", "source": "Bugle"} | changes


def test_f10_ids_last_across_batches_and_replays(tmp_path):
    def replay(path):
        with nl.Archive(path) as archive:
            archive.add(QUAKE)
            (quake,) = archive.events()
        with nl.Archive(path) as archive:
            archive.add(ELECTION)
            assert archive.add(QUAKE) == nl.Receipt(unchanged=2)
            assert archive.events(query="Valdora") == [quake]
            return grouping(archive)

    assert replay(tmp_path / "first.db") == replay(tmp_path / "second.db")


def test_f11_every_row_is_accounted_for(archive):
    receipt = archive.add([*QUAKE, {"title": "", "text": " "}, QUAKE[0], ELECTION[0]])
    assert (receipt.added, receipt.updated, receipt.unchanged) == (3, 0, 1)
    assert [bool(skip.where and skip.reason) for skip in receipt.skipped] == [True]


def test_strict_adds_nothing_when_a_row_is_bad(archive):
    with pytest.raises(nl.InputError, match="nothing was added"):
        archive.add([*QUAKE, {"text": ""}], strict=True)
    assert archive.count() == 0


@pytest.mark.parametrize("text", ["", MILL])
def test_f13_decoration_and_tracking_hide_no_copy(archive, text):
    decorated = "Analysis | Mill to close - Daily Bugle"
    archive.add({"title": decorated, "url": "/a?utm_source=rss", "text": text})
    archive.add({"title": "Mill to close", "url": "/a", "text": text})
    assert archive.count() == 1


def test_f13_other_parameters_are_other_pages(archive):
    archive.add([{"title": "Mill to close", "url": f"/a?id={number}"} for number in (1, 2)])
    assert archive.count() == 2


def test_spellings_of_one_url_agree():
    spellings = [
        "http://www.Bugle.example/a/?b=2&a=1#top",
        "https://bugle.example/a?a=1&b=2&fbclid=x",
    ]
    assert len(set(map(canonical_url, spellings))) == 1


def test_an_inputs_own_id_is_no_key(archive):
    archive.add([QUAKE[0] | {"id": "1"}])
    archive.add([ELECTION[0] | {"id": "1"}])
    assert [article.external_id for article in archive.articles()] == ["1", "1"]


def test_cited_text_stays_reachable_after_a_revision(archive):
    archive.add(mill())
    sentence = archive.summarize("e1").sentences[0]
    assert archive.add(mill(text="Updated. " + MILL.replace("340", "410"))).updated == 1
    cited = sentence.citations[0]
    old = archive.article(cited.article, revision=cited.revision)
    assert old.text[cited.start : cited.end] == sentence.text
    assert archive.article("a1").revision == 2
    assert (archive.count(query="410"), archive.count(query="340")) == (1, 0)
    assert archive.add(mill()).unchanged == 1


def test_other_content_at_the_same_url_is_another_article(archive):
    archive.add([row | {"url": "https://bugle.example/"} for row in (mill(), QUAKE[0])])
    assert archive.count() == 2


def test_a_daily_bulletin_at_one_url_is_an_article_a_day(archive):
    text = "The Ardley exchange closed at {} points on a volume of {} million shares, it said."
    for day, figures in (("2025-03-04", (3120, 45)), ("2025-03-05", (3088, 61))):
        archive.add(mill(title="Market close", text=text.format(*figures), date=day))
    assert archive.count() == 2


@pytest.mark.parametrize("late", [{"text": MILL[:90]}, {"text": MILL[:-60], "date": "2025-03-03"}])
def test_a_teaser_or_an_older_version_does_not_displace_the_text(archive, late):
    archive.add(mill())
    archive.add(mill(**late))
    assert [article.text for article in archive.articles()] == [MILL]
    assert archive.article("a1", revision=2).text == late["text"]


def test_new_columns_on_a_known_row_are_kept(archive):
    archive.add(mill(reach=10))
    assert archive.add(mill(tone="grim")).updated == 1
    assert archive.article("a1").extra == {"reach": 10, "tone": "grim"}


def test_a_reprint_is_folded_and_counted(archive):
    archive.add(mill())
    archive.add(mill(url=None, source="Star", text=f"ARDLEY (Wire) - {MILL} All rights reserved."))
    (event,) = archive.events()
    assert (event.articles, event.copies, event.sources) == (2, 1, 2)
    assert [article.copy_of for article in archive.articles()] == ["a1", None]
    assert [copy.id for member in archive.members(event) for copy in member.copies] == ["a2"]


@pytest.mark.parametrize(
    "changes",
    [
        {"text": MILL.replace("340", "410")},
        {"title": "Zoo welcomes twin pandas"},
        {"date": "2026-03-04"},
    ],
    ids=["another figure", "a failed scrape", "a year later"],
)
def test_a_look_alike_is_no_reprint(archive, changes):
    archive.add(mill())
    archive.add(mill(url=None, **changes))
    assert [article.copy_of for article in archive.articles()] == [None, None]


@pytest.mark.parametrize("seed", [1, 2])
def test_row_order_does_not_matter(archive, sample, seed):
    rows = nl.read(SAMPLE)
    random.Random(seed).shuffle(rows)
    archive.add(rows)
    assert grouping(archive) == grouping(sample)


def test_dates_are_kept_as_given(archive):
    dates = [None, "2025-03-04", "2025-03-04T07:00:00+08:00"]
    archive.add([row | {"date": date} for row, date in zip(ELECTION, dates, strict=False)])
    assert {article.date for article in archive.articles()} == set(dates)
    assert archive.count(since="2025-03-04", until="2025-03-04") == 2


def test_now_ignores_dates_in_the_future(archive):
    archive.add([*QUAKE, ELECTION[0] | {"date": "2999-01-01"}])
    assert archive.now == "2025-03-03"
