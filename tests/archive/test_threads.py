"""A large storyline's threads, and titles that hold still, through each interface."""

import json
import random
import shutil
from datetime import date, timedelta

import pytest
from fastapi.testclient import TestClient

import newsloom as nl
from newsloom.cli.app import run
from newsloom.errors import InputError
from newsloom.grouping.threads.division import divide
from newsloom.models import Elements, Event
from newsloom.web.app import create_app

STRANDS = {
    "evacuation": ("Lowtown", "residents", "shelters", "boats"),
    "inquiry": ("Brimlow", "engineers", "witnesses", "records"),
    "compensation": ("Harwick", "insurers", "claims", "payments"),
}
FILLER = [
    "copper",
    "meadow",
    "lantern",
    "quarry",
    "orchard",
    "saddle",
    "timber",
    "velvet",
    "walnut",
    "harbour",
    "ferry",
    "mill",
]


def reports(strand, first_day, count=20):
    place, *words = STRANDS[strand]
    for number in range(count):
        chance = random.Random(f"{strand}{number}")
        one, other = chance.sample(words, 2)
        asides = [" ".join(chance.sample(FILLER, 5)) for _ in range(3)]
        yield {
            "title": f"Valdora flood {strand} turns to {one} near {chance.choice(FILLER)} {number}",
            "text": f"The {strand} after the Valdora flood reached {place} on day {number}, as"
            f" {one} and {other} were counted. Officials listed {', '.join(asides)}.",
            "date": (date(2024, 1, 1) + timedelta(first_day + 3 * number)).isoformat(),
            "source": chance.choice(["Bugle", "Courier"]),
        }


def gather(archive):
    """One storyline of lone reports, whatever the linker made of them."""
    if len(storylines := archive.storylines()) > 1:
        archive.merge(*storylines)
    return archive.storylines()[0]


@pytest.fixture(scope="module")
def flood_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("threads") / "news.db"
    with nl.Archive(path) as archive:
        archive.add([row for at, each in enumerate(STRANDS) for row in reports(each, 60 * at)])
        gather(archive)
    return path


@pytest.fixture
def flood(flood_file, tmp_path):
    with nl.Archive(shutil.copy(flood_file, tmp_path)) as archive:
        yield archive


def strands_in(archive, thread):
    return {each for one in archive.articles_of(thread) for each in STRANDS if each in one.title}


def test_each_thread_holds_one_strand_and_is_titled_for_it(flood):
    storyline = gather(flood)
    threads = flood.threads(storyline)
    assert len({thread.title for thread in threads} - {storyline.title}) == len(threads) >= 3
    assert all(len(strands_in(flood, thread)) == 1 for thread in threads)
    assert all(any(each in thread.title.lower() for thread in threads) for each in STRANDS)
    assert all(flood.count(within=thread) == thread.articles for thread in threads)


def test_a_thread_is_summarized_and_checked_alone(flood):
    first, *_, last = flood.threads(gather(flood))
    own = {article.id for article in flood.articles_of(first)}
    summary = flood.summarize(first.id)
    assert {each.article for one in summary.sentences for each in one.citations} <= own
    assert flood.check(summary.sentences[0].text, first).verdict == "stated"
    assert flood.check(summary.sentences[0].text, last).verdict != "stated"


def test_a_digest_names_the_thread_that_its_news_is_from(flood):
    (item,) = flood.digest().items
    assert [strands_in(flood, thread) for thread in item.threads] == [{"compensation"}]


def test_an_undo_restores_a_title_that_later_articles_replaced(flood):
    storyline = gather(flood)
    threads = flood.threads(storyline)
    later = [
        {**row, **{key: row[key].replace("flood", "bailout") for key in ("title", "text")}}
        for strand in STRANDS
        for row in reports(strand, 200, count=50)
    ]
    flood.add(later)
    assert gather(flood).title != storyline.title
    while flood.count() > storyline.articles:
        flood.undo()
    assert (flood.storylines(), flood.threads(storyline)) == ([storyline], threads)


def test_a_filter_describes_threads_by_the_selected_articles(flood):
    view = flood.view(source="Bugle", until="2024-04-15")
    threads = view.threads(gather(flood))
    assert 0 < len(threads) < len(flood.threads(gather(flood)))
    for thread in threads:
        assert (thread.articles, thread.sources) == (len(view.articles_of(thread)), 1)
        assert thread.end <= "2024-04-15"
        assert view.get(thread.id) == thread


def test_an_undo_restores_the_title_and_threads_exactly(flood):
    storyline = gather(flood)
    before = flood.threads(storyline)
    flood.split(storyline, [each for thread in before[:2] for each in thread.event_ids])
    assert [flood.threads(each) for each in flood.storylines()] == [[], []]
    flood.undo()
    assert (flood.storylines(), flood.threads(storyline)) == ([storyline], before)


def test_a_thread_is_no_target_for_a_correction(flood):
    thread = flood.threads(gather(flood))[0]
    with pytest.raises(InputError, match="not the id of any event or storyline"):
        flood.rename(thread, "Mine")


def test_a_removal_leaves_no_former_title_in_the_file(flood):
    storyline = gather(flood)
    doomed = [each for each in flood.articles() if "compensation" in each.title]
    flood.move(flood.events()[0], storyline)
    flood.remove(*doomed)
    assert b"ompensation" not in flood.path.read_bytes()


def test_show_and_the_web_app_list_the_threads(flood, capsys):
    storyline = gather(flood)
    threads = flood.threads(storyline)
    assert run(["show", storyline.id, "--db", str(flood.path)]) == 0
    shown = capsys.readouterr().out
    assert all(f"{thread.id} " in shown for thread in threads)
    assert run(["show", threads[0].id, "--format", "json", "--db", str(flood.path)]) == 0
    members = json.loads(capsys.readouterr().out)["members"]
    assert tuple(member["id"] for member in members) == threads[0].event_ids
    client = TestClient(create_app(flood.path), base_url="http://localhost")
    assert f'href="/threads/{threads[0].id}"' in client.get(f"/storylines/{storyline.id}").text
    assert f'href="/threads/{threads[1].id}"' in client.get(f"/threads/{threads[0].id}").text
    listed = client.get(f"/api/storylines/{storyline.id}").json()["threads"]
    assert [each["title"] for each in listed] == [thread.title for thread in threads]
    assert client.get(f"/api/threads/{threads[0].id}").json()["storyline"] == storyline.id


def events_of_strands(chance, count):
    """Strands that follow one another and overlap, each with its own words."""
    events = []
    for number in range(count):
        strand = max(0, number + chance.randint(-8, 8)) // 40
        words = [f"s{strand}w{each}" for each in chance.sample(range(8), 3)]
        day = (date(2024, 1, 1) + timedelta(number)).isoformat()
        title = " ".join(words + chance.sample(FILLER, 2))
        events.append(Event(f"e{number}", title, "s1", day, day, 2, 0, 1, "en", Elements()))
    return events


@pytest.mark.parametrize("seed", range(3))
def test_threads_hold_still_as_events_arrive_and_new_ones_open(seed):
    events, former, moved, stayed = events_of_strands(random.Random(seed), 200), [], 0, 0
    for size in range(30, 201, 5):
        parts = divide(events[:size], former)
        kept = sum(len({*former[at]} & {*members}) for at, members in parts if at is not None)
        stayed, moved = stayed + kept, moved + sum(map(len, former)) - kept
        former = [members for _, members in parts]
    assert moved < 0.06 * stayed
    strands = [{events[at].title[:2] for at in members} for members in former]
    assert sum(len(each) == 1 for each in strands) >= 4


@pytest.mark.parametrize("title", ["", "Same words each time", "的"])
def test_undated_events_that_are_all_alike_have_no_threads(title):
    events = [Event(f"e{n}", title, "s1", None, None, 1, 0, 0, "en", Elements()) for n in range(80)]
    assert divide(events) == []
