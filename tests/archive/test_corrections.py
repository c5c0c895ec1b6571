import random

import pytest
from news import ELECTION, MILL, QUAKE, SAMPLE

from newsloom import InputError, NotFoundError


@pytest.fixture
def two_events(archive):
    """e1 is the quake, a1 and a2; e2 is the election, a3 to a6."""
    archive.add([*QUAKE, *ELECTION[:4]])
    assert [event.articles for event in archive.events()] == [4, 2]
    return archive


def test_after_a_merge_the_newer_id_redirects(two_events):
    merged = two_events.merge("e2", "e1")
    assert (merged.id, merged.articles) == ("e1", 6)
    assert two_events.get("e2") == merged
    assert two_events.get("s2").id == "s1"


def test_in_a_split_the_larger_part_keeps_the_id(two_events):
    named, rest = two_events.split("e2", ["a3", "a4", "a5"])
    assert [(named.id, named.articles), (rest.id, rest.articles)] == [("e2", 3), ("e3", 1)]


def test_corrections_survive_later_imports(two_events):
    two_events.split("e2", ["a3"])
    two_events.split("s2", ["e3"])
    two_events.move("a4", "e1")
    two_events.rename("s1", "My title")
    two_events.add([*QUAKE, *ELECTION])
    homes = [two_events.article(each) for each in ("a3", "a4", "a5")]
    assert [(a.event, a.storyline) for a in homes] == [("e3", "s3"), ("e1", "s1"), ("e2", "s2")]
    assert two_events.storyline("s1").title == "My title"
    assert "Valdora" in two_events.rename("s1", "").title or "Orsk" in two_events.get("s1").title


def test_an_event_emptied_by_a_move_redirects(two_events):
    two_events.move(["a1", "a2"], "e2")
    assert (two_events.get("e1").id, two_events.get("s1").id) == ("e2", "s2")


def test_a_removed_article_is_gone_for_good(two_events):
    (gone,) = two_events.articles(query="toppling")
    assert two_events.remove(gone) == 1
    assert two_events.articles(query="toppling") == []
    cited = {c.article for s in two_events.summarize("e1").sentences for c in s.citations}
    assert cited == {"a1", "a2"} - {gone.id}
    receipt = two_events.add(QUAKE)
    assert (receipt.added, receipt.unchanged) == (0, 1)
    assert "removed" in receipt.skipped[0].reason


def test_ids_are_never_reused(two_events):
    two_events.remove("s2")
    two_events.add({"text": MILL})
    (mill,) = two_events.articles(query="mill")
    assert (mill.id, mill.event, mill.storyline) == ("a7", "e3", "s3")
    with pytest.raises(NotFoundError):
        two_events.get("e2")


def test_a_reprint_takes_the_place_of_its_removed_original(archive):
    archive.add([{"text": MILL, "source": source} for source in "ABC"])
    archive.remove("a1")
    assert [(a.id, a.copy_of) for a in archive.articles()] == [("a3", "a2"), ("a2", None)]


@pytest.mark.parametrize(
    "attempt",
    [
        lambda archive: archive.merge("e1", "s2"),
        lambda archive: archive.merge("e1", "e1"),
        lambda archive: archive.split("e1", ["a1", "a2"]),
        lambda archive: archive.split("e1", ["a3"]),
        lambda archive: archive.move("s1", "e2"),
        lambda archive: archive.remove("a1", "a99"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(two_events, attempt):
    before = two_events.articles()
    with pytest.raises(InputError):
        attempt(two_events)
    assert two_events.articles() == before


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_corrections_leaves_a_sound_archive(sample, seed):
    chance = random.Random(seed)
    for _ in range(60):
        a, b = chance.sample(sample.articles(), 2)
        action = chance.choice(
            [
                (sample.merge, a.event, b.event),
                (sample.merge, a.storyline, b.storyline),
                (sample.split, a.event, [a]),
                (sample.split, a.storyline, [a.event]),
                (sample.move, a, b.event),
                (sample.move, [a, b.event], a.storyline),
                (sample.remove, a),
            ]
        )
        try:
            action[0](*action[1:])
        except InputError as error:
            assert not isinstance(error, NotFoundError)
    sample.add(SAMPLE, QUAKE)
    articles = {article.id: article for article in sample.articles()}
    assert sum(event.articles for event in sample.events()) == len(articles)
    assert sum(storyline.articles for storyline in sample.storylines()) == len(articles)
    assert all(articles[a.copy_of].event == a.event for a in articles.values() if a.copy_of)
