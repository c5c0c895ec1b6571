from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from news import ELECTION, QUAKE

from newsloom import InputError, NotFoundError
from newsloom.days import day_range


@pytest.fixture
def searchable(archive):
    titles = [
        "今天央行宣布降息",
        "位于广场中央，行人止步",
        "颱風登陸",
        "5G网络开通",
        "Ports closing in Málaga",
    ]
    archive.add([{"title": title} for title in titles])
    return archive


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("央行", ["今天央行宣布降息"]),
        ("台风", ["颱風登陸"]),
        ("降息 央行", ["今天央行宣布降息"]),
        ("５g网络", ["5G网络开通"]),
        ("port closes malaga", ["Ports closing in Málaga"]),
        ('"closing ports"', []),
        (["央行", "臺风"], ["今天央行宣布降息", "颱風登陸"]),
        ("ports OR 央行", ["Ports closing in Málaga", "今天央行宣布降息"]),
    ],
)
def test_f14_search(searchable, query, titles):
    assert sorted(article.title for article in searchable.articles(query=query)) == titles


def test_f14_chinese_has_keywords(searchable):
    assert "降息" in searchable.events(query="央行")[0].elements.keywords


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(query=st.text(alphabet="\"'*^:()-+{} \0\nANDOR央行，x", max_size=20) | st.text(max_size=20))
def test_no_query_reaches_the_database_as_syntax(searchable, query):
    with suppress(InputError):
        assert searchable.count(query=query) == len(searchable.articles(query=query))


def test_filters_narrow_every_list(archive):
    archive.add([*QUAKE, *ELECTION])
    assert archive.count(source="evening star") == 1
    assert archive.count(since="1d") == 5
    assert archive.count(lang="zh") == 0
    assert ["Valdora" in each.title for each in archive.storylines(until="2025-03-04")] == [True]
    assert archive.coverage() == {"2025-03-03": 2, "2025-03-05": 5}


def test_wider_coverage_ranks_first(archive):
    archive.add([*ELECTION, QUAKE[0] | {"date": "2025-03-06"}])
    assert [each.articles for each in archive.storylines()] == [5, 1]


def test_a_storyline_goes_from_new_to_dormant_to_revived(archive):
    def state_on(day):
        archive.add({"title": f"Weather for {day}", "date": day})
        return archive.storyline("s1").state

    archive.add(QUAKE)
    assert [state_on(day) for day in ("2025-03-04", "2025-03-12", "2025-05-01")] == [
        "new",
        "developing",
        "dormant",
    ]
    archive.add(ELECTION[0] | {"date": "2025-05-02"})
    archive.move(archive.articles(query="Orsk"), "s1")
    assert archive.storyline("s1").state == "revived"


def test_each_link_is_explained(archive):
    archive.add(QUAKE)
    first, second = archive.members("e1")
    assert (first.link.reason, second.link.closest) == ("opened", first.item.id)
    assert second.link.score > 0.5
    assert "Valdora" in second.link.shared_names


def test_evolution_names_who_enters(sample):
    storyline = sample.storylines(query="Marigold")[0]
    evolution = sample.evolution(storyline)
    assert sum(evolution.coverage.values()) == storyline.articles
    entered = [name for turn in evolution.turns for name in turn.entering.persons]
    assert len(entered) == len(set(entered)) > 0


@pytest.mark.parametrize("unknown", ["e999", "x1", "a" + "9" * 30])
def test_an_unknown_id_is_named(sample, unknown):
    with pytest.raises(NotFoundError, match=unknown):
        sample.get(unknown)


@pytest.mark.parametrize(
    ("written", "bounds"),
    [
        ("2d", ("2025-03-08",) * 2),
        ("2025/3/4", ("2025-03-04",) * 2),
        ("20250304", ("2025-03-04",) * 2),
        ("2024年2月", ("2024-02-01", "2024-02-29")),
    ],
)
def test_days_as_people_write_them(written, bounds):
    assert day_range(written, written, now="2025-03-10") == bounds


@pytest.mark.parametrize("bounds", [("03/04/2025", None), ("2025-02-30", None), ("2025", "2024")])
def test_unclear_or_empty_ranges_are_refused(bounds):
    with pytest.raises(InputError):
        day_range(*bounds, now=None)


def test_an_outlet_is_counted_once_whatever_its_case(archive):
    names = ("Bugle", "BUGLE", "Bugle", "Star")
    archive.add([{"title": f"Otter {n} is out", "source": name} for n, name in enumerate(names)])
    assert archive.sources() == {"Bugle": 3, "Star": 1}


def test_originals_are_counted_as_they_are_listed(sample):
    assert sample.count(copies=False) == len(sample.articles(copies=False)) < sample.count()
