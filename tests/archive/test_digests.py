import pytest
from news import ELECTION, MILL, QUAKE, SAMPLE

import newsloom as nl


def texts(digest):
    return [sentence.text for item in digest.items for sentence in item.summary.sentences]


def test_the_default_is_the_last_seven_days_with_true_citations(sample):
    digest = sample.digest()
    assert (digest.since, digest.until) == ("2025-09-15", "2025-09-21")
    cited = [s for item in digest.items for s in item.summary.sentences]
    assert len(cited) >= len(digest.items) > 3
    for sentence in cited:
        first = sentence.citations[0]
        article = sample.article(first.article)
        assert article.day >= digest.since
        assert (
            getattr(article, first.field)[first.start : first.end].split() == sentence.text.split()
        )


def test_a_daily_job_repeats_and_misses_nothing(archive):
    articles, said, covered = nl.read(SAMPLE), [], 0
    for day in sorted({article.day for article in articles}):
        archive.add([article for article in articles if article.day == day])
        digest = archive.digest(new=True)
        said += texts(digest)
        covered += sum(item.articles for item in digest.items)
        covered += sum(storyline.articles for storyline in digest.others)
    assert covered == len(articles)
    assert len(said) == len(set(said))
    assert archive.digest(new=True).items == ()


def test_a_late_arrival_is_new(archive):
    archive.add(ELECTION)
    archive.digest(new=True, since="1d")
    archive.add([row | {"date": "2024-01-01"} for row in QUAKE])
    (item,) = archive.digest(new=True, since="1d").items
    assert item.new
    assert "Valdora" in item.summary.text


def test_a_revision_brings_only_what_it_adds(archive):
    row = {"title": "Mill to close", "text": MILL, "url": "https://bugle.example/mill"}
    addition = "Swedish investor Lars Bergqvist has offered 12 million euros for the Ardley mill."
    archive.add(row)
    archive.digest(new=True)
    archive.add(row | {"text": f"{addition} {MILL}"})
    assert texts(archive.digest(new=True)) == [addition]


def test_storylines_past_the_limit_are_still_named(sample):
    digest = sample.digest(new=True, limit=2)
    assert len(digest.items) + len(digest.others) == digest.storylines > 2


def test_each_watchlist_and_filter_has_its_own_place(archive):
    archive.watch("Quakes", query="earthquake")
    archive.add([*QUAKE, *ELECTION])
    assert archive.digest(new=True, watchlist="quakes", peek=True).articles == 2
    assert archive.digest(new=True, watchlist="quakes").articles == 2
    assert archive.digest(new=True, watchlist="quakes").articles == 0
    assert archive.digest(new=True, query="Orsk").articles == 5
    assert archive.digest(new=True).articles == 7
    archive.unwatch("quakes")
    with pytest.raises(nl.NotFoundError):
        archive.digest(watchlist="quakes")


def test_undated_articles_are_digested_or_counted(archive):
    archive.add({"text": MILL})
    assert "mill" in archive.digest().items[0].summary.text
    archive.add(QUAKE)
    assert "no date: 1" in archive.digest().note


def test_a_long_lead_is_cut_only_by_the_readers_own_ceiling(archive):
    lead = (
        "The owner of the Harbour Mill has mixed his private affairs with those of the company that"
        " he runs to a far greater degree than its shareholders in the town may have realised,"
        " according to interviews, public records and hundreds of internal documents that were"
        " reviewed by auditors during the past several months."
    )
    row = {"title": "Mill owner mixed private and company affairs", "date": "2025-03-04"}
    archive.add(row | {"text": lead})
    vote = "Shareholders of the Harbour Mill voted on Friday to dismiss its owner from the board."
    for day, text in (("05", vote), ("06", "The Harbour Mill named a new chairman on Saturday.")):
        archive.add({"title": text, "text": text, "date": f"2025-03-{day}"})
    if len(storylines := archive.storylines()) > 1:
        archive.merge(*storylines)
    assert texts(archive.digest(until="2025-03-04")) == [lead]
    assert len(archive.digest(words=30).items[0].summary.text.split()) <= 30


def test_an_outlet_counts_once_however_it_is_spelt(archive):
    archive.add(
        [row | {"source": name} for row, name in zip(QUAKE, ("Bugle", "BUGLE"), strict=True)]
    )
    assert [group.sources for group in (*archive.events(), *archive.storylines())] == [1, 1]
    assert archive.articles(source="Bugle\ud83d", lang="e\ud83d") == []
