import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from news import ELECTION, QUAKE, SAMPLE, grouping

from newsloom import Archive
from newsloom.archive.linking import learned as linking
from newsloom.metrics.clustering import b_cubed

ROWS = [json.loads(line) for line in Path(SAMPLE).read_text("utf-8").splitlines()]
LABELS = json.loads((Path(__file__).parents[1] / "sample_labels.json").read_text("utf-8"))

THIRD_QUAKE_REPORT = {
    "title": "Rescuers search Valdora rubble after earthquake kills 12",
    "text": "Twelve people died when a magnitude 6.4 earthquake hit Valdora on Monday. Crews with"
    " dogs searched the rubble of the old market and the bell tower, Mayor Ines Calvo said.",
    "date": "2025-03-03",
    "source": "Wire",
}
QUAKE_INQUIRY = {
    "title": "Valdora earthquake inquiry blames bell tower repairs",
    "text": "An inquiry into the Valdora earthquake, which killed 12 people in March, has blamed"
    " cheap repairs for the fall of the bell tower onto the old market. Mayor Ines Calvo said that"
    " Valdora would compensate the families of those who died in the rubble.",
    "date": "2025-11-20",
}


@pytest.fixture
def archive():
    with Archive(":memory:") as empty:
        yield empty


def find(archive, row):
    (article,) = (each for each in archive.articles() if each.text == row["text"])
    return article


def f1(archive, level, rows=ROWS):
    found = {article.external_id: getattr(article, level) for article in archive.articles()}
    ids = [row["id"] for row in rows]
    return b_cubed([found[each] for each in ids], [LABELS[each][level] for each in ids]).f1


def test_a_shared_place_does_not_merge_and_other_wording_does_not_split(archive):
    jazz, parking, blaze, fire = rows = [
        {"title": title, "text": text, "date": "2025-04-02"}
        for title, text in [
            (
                "Gdansk hosts a jazz night",
                "Saxophonists from six countries will play on the waterfront in Gdansk on Saturday."
                " Organisers expect two thousand listeners, and tickets are free.",
            ),
            (
                "Gdansk raises parking fees",
                "Drivers in Gdansk will pay a third more to park in the centre from May, the"
                " council decided on Wednesday. The money will go to new tram lines.",
            ),
            (
                "Blaze guts Paris depot",
                "A blaze destroyed a furniture depot in northern Paris early on Wednesday. About"
                " 120 firefighters fought the flames near Porte de la Chapelle. Nobody was hurt.",
            ),
            (
                "Warehouse fire in the French capital",
                "Some 120 firefighters put out a fire at a furniture warehouse near Porte de la"
                " Chapelle in Paris on Wednesday. Officials reported no injuries.",
            ),
        ]
    ]
    archive.add(rows)
    assert find(archive, jazz).storyline != find(archive, parking).storyline
    assert find(archive, blaze).event == find(archive, fire).event


def test_the_sample_groups_as_labelled(archive):
    archive.add(ROWS)
    assert f1(archive, "event") > 0.88
    assert f1(archive, "storyline") > 0.9


def test_the_first_twenty_articles_group_well(archive):
    archive.add(ROWS[:20])
    assert f1(archive, "event", ROWS[:20]) > 0.85


def test_headlines_alone_group(archive):
    archive.add([{"title": row["title"], "date": row["date"]} for row in QUAKE + ELECTION[:1]])
    assert sorted(event.articles for event in archive.events()) == [1, 2]


@pytest.mark.parametrize("direction", [1, -1])
def test_adding_in_parts_is_about_as_good_as_at_once(archive, direction):
    for start in range(0, len(ROWS), 14)[::direction]:
        archive.add(ROWS[start : start + 14])
    assert f1(archive, "event") > 0.85
    assert f1(archive, "storyline") > 0.87


def test_batches_within_one_import_link_to_each_other(archive, monkeypatch):
    monkeypatch.setattr(linking, "_BATCH_ARTICLES", 15)
    archive.add(ROWS)
    assert f1(archive, "storyline") > 0.87


def test_row_order_does_not_matter(archive):
    archive.add(ROWS)
    with Archive(":memory:") as other:
        other.add(random.Random(0).sample(ROWS, len(ROWS)))
        assert grouping(other) == grouping(archive)


def test_a_late_article_links_by_its_own_date(archive):
    archive.add([*QUAKE, *ELECTION, QUAKE_INQUIRY])
    event = find(archive, QUAKE[0]).event
    archive.add([THIRD_QUAKE_REPORT])
    assert find(archive, THIRD_QUAKE_REPORT).event == event


def test_undated_articles_group(archive):
    archive.add([row | {"date": None} for row in QUAKE + ELECTION])
    assert sorted(event.articles for event in archive.events()) == [2, 5]


def test_a_storyline_that_returns_after_months_keeps_its_id(archive):
    archive.add(QUAKE + ELECTION)
    before = find(archive, QUAKE[0])
    archive.add([QUAKE_INQUIRY])
    after = find(archive, QUAKE_INQUIRY)
    assert after.storyline == before.storyline
    assert after.event != before.event


def test_a_daily_report_is_a_new_event_each_day(archive):
    archive.add(
        {
            "title": f"Stocks {move} as investors weigh {cause}",
            "text": f"Stocks {move} on {weekday} as investors weighed {cause}. The Belmark index"
            f" closed at {level} points. {leader} was the most traded share in light volume.",
            "date": f"2025-03-{day}",
        }
        for day, weekday, move, cause, level, leader in [
            (10, "Monday", "rise", "jobs data", 4120, "Norwood Fibre"),
            (11, "Tuesday", "fall", "oil prices", 4087, "Teel Bank"),
            (12, "Wednesday", "slip", "trade talks", 4069, "Ardley Steel"),
            (13, "Thursday", "gain", "retail earnings", 4101, "Orsk Mining"),
        ]
    )
    assert len(archive.events()) == 4


def test_a_leader_s_meetings_with_different_guests_are_different_events(archive):
    archive.add(
        {
            "title": f"林远山会见{country}总统",
            "text": f"总理林远山5日在首都会见来访的{country}总统{guest}。林远山表示，愿同{country}"
            f"深化{field}合作，推动两国关系不断发展。{guest}表示，{country}愿加强{field}交流。",
            "date": "2025-03-05",
        }
        for country, guest, field in [
            ("智利", "卡尔沃", "矿业"),
            ("肯尼亚", "奥东戈", "铁路"),
            ("芬兰", "科尔霍宁", "教育"),
        ]
    )
    assert len(archive.events()) == 3


def test_one_guest_s_meetings_with_different_hosts_are_different_events(archive):
    archive.add(
        {
            "title": f"{host}会见智利总统",
            "text": f"{post}{host}5日在首都会见来访的智利总统卡尔沃。{host}表示，愿同智利深化"
            f"{field}合作。卡尔沃表示，智利愿加强{field}交流，推动两国关系不断发展。",
            "date": "2025-03-05",
            "source": "晚间新闻",
        }
        for post, host, field in [
            ("总理", "林远山", "矿业和港口"),
            ("议长", "赵明华", "立法和青年"),
        ]
    )
    assert len(archive.events()) == 2


def test_every_link_has_a_score_and_a_closest_article_in_its_group(archive):
    archive.add(ROWS[:40])
    archive.add(ROWS[40:])
    links = [
        (member.link, group.id)
        for group in (*archive.events(), *archive.storylines())
        for member in archive.members(group)
        if member.link.reason == "linked"
    ]
    assert len(links) > 30
    for link, group in links:
        closest = archive.article(link.closest)
        assert 0.5 <= link.score <= 1
        assert group in (closest.event, closest.storyline)


def test_events_that_a_user_split_stay_apart_but_may_grow(archive):
    archive.add(QUAKE)
    first, second = (find(archive, row) for row in QUAKE)
    archive.split(first.event, [second])
    archive.add([THIRD_QUAKE_REPORT])
    assert sorted(event.articles for event in archive.events()) == [1, 2]


def test_an_event_that_a_user_moved_stays_where_it_was_put(archive):
    archive.add([*QUAKE, *ELECTION, QUAKE_INQUIRY])
    archive.move(find(archive, QUAKE_INQUIRY).event, find(archive, ELECTION[0]).storyline)
    archive.add([THIRD_QUAKE_REPORT])
    assert find(archive, QUAKE_INQUIRY).storyline == find(archive, ELECTION[0]).storyline
    assert find(archive, QUAKE_INQUIRY).storyline != find(archive, QUAKE[0]).storyline


def test_a_removed_article_attracts_nothing(archive):
    archive.add(QUAKE + ELECTION)
    archive.remove(find(archive, QUAKE[0]).event)
    archive.add([THIRD_QUAKE_REPORT])
    assert archive.event(find(archive, THIRD_QUAKE_REPORT).event).articles == 1


def test_a_reprint_stands_in_for_its_removed_original(archive):
    archive.add([QUAKE[0], QUAKE[0] | {"source": "Syndicate", "date": "2025-03-03T23:00"}])
    (original,) = archive.articles(copies=False)
    archive.remove(original)
    archive.add([THIRD_QUAKE_REPORT])
    assert [event.articles for event in archive.events()] == [2]


def test_articles_without_a_word_each_stand_alone(archive):
    archive.add([{"title": "the", "text": "of it"}, {"title": "?!", "text": "and so"}])
    assert [event.articles for event in archive.events()] == [1, 1]


def test_term_counts_are_compacted_without_changing_the_groups(archive, monkeypatch):
    with Archive(":memory:") as other:
        for start in range(0, 40, 8):
            other.add(ROWS[start : start + 8])
        monkeypatch.setattr(linking, "_MOST_COUNT_ROWS", 2)
        for start in range(0, 40, 8):
            archive.add(ROWS[start : start + 8])
        assert grouping(archive) == grouping(other)


@settings(derandomize=True, deadline=None, max_examples=5)
@given(st.permutations(ROWS), st.integers(12, 40))
def test_every_id_once_shown_still_leads_to_its_articles(rows, size):
    shown = set()
    with Archive(":memory:") as archive:
        for start in range(0, len(rows), size):
            archive.add(rows[start : start + size])
            shown |= {(each.id, each.event, each.storyline) for each in archive.articles()}
        for article, event, storyline in shown:
            assert archive.event(event).id == archive.article(article).event
            assert archive.storyline(storyline).articles > 0
