import random

import pytest

from newsloom import Archive
from newsloom.metrics.clustering import b_cubed

BACKGROUND = (
    "ferry Marisol sank off Port Lenora carrying passengers crew storm harbour captain Tomas Ruiz"
    " coastguard islanders crossing vessel waves lifeboats survivors company"
)
DEVELOPMENTS = {
    "divers": "divers locate wreck seabed sonar hull depth robot salvage recorder",
    "arrest": "police arrest owner negligence custody prosecutor charges bail warrant lawyer",
    "vigil": "mourners hold vigil candles cathedral bishop flowers prayers silence choir",
    "insurer": "insurer pays families compensation claims fund million policy payout settlement",
    "minister": "transport minister resigns parliament opposition cabinet vote blame letter",
}


def reports(each=5):
    """Every outlet retells the background, with a few words on one development of the day."""
    draw = random.Random(0).sample
    return [
        {
            "id": f"{name}-{number}",
            "title": " ".join(["Marisol ferry:", *draw(own.split(), 4)]),
            "text": " ".join(draw(own.split(), 4) + draw(BACKGROUND.split(), 17)) + ".",
            "date": f"2025-05-06T{8 + number:02}:{10 * place}",
            "source": f"Outlet {number}",
        }
        for place, (name, own) in enumerate(DEVELOPMENTS.items())
        for number in range(each)
    ]


@pytest.fixture
def archive():
    with Archive(":memory:") as empty:
        yield empty


def f1(archive):
    articles = archive.articles()
    developments = [article.external_id.partition("-")[0] for article in articles]
    return b_cubed([article.event for article in articles], developments).f1


def test_a_burst_divides_by_development_and_not_by_shared_background(archive):
    archive.add(reports())
    assert f1(archive) == 1


def test_a_later_import_joins_a_burst_s_events_and_moves_nothing(archive):
    rows = reports(6)
    archive.add(row for place, row in enumerate(rows) if place % 6 < 5)
    before = {article.id: article.event for article in archive.articles()}
    archive.add(rows)
    assert before.items() <= {article.id: article.event for article in archive.articles()}.items()
    assert f1(archive) == 1


def test_a_split_within_a_burst_survives_later_reports(archive):
    rows = reports(6)
    archive.add(rows[1:])
    divers = [each for each in archive.articles() if each.external_id.startswith("divers")]
    archive.split(divers[0].event, divers[:2])
    archive.add(rows[:1])
    assert len({archive.article(each.id).event for each in divers}) == 2


def test_every_link_in_a_burst_is_explained(archive):
    archive.add(reports())
    for event in archive.events():
        links = [each.link for each in archive.members(event) if each.link.reason == "linked"]
        assert len(links) == event.articles - 1
        for link in links:
            assert 0.5 <= link.score <= 1
            assert archive.article(link.closest).event == event.id
