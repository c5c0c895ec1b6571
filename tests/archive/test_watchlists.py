import pytest
from news import ELECTION, QUAKE

from newsloom import InputError, NotFoundError
from newsloom.errors import NameTakenError


def quake_news(*days):
    return [{"title": f"Valdora counts its losses, day {day}", "date": day} for day in days]


def unread(archive, name, **options):
    return archive.digest(new=True, peek=True, watchlist=name, limit=0, **options).articles


def test_everything_is_unread_until_it_is_marked(archive):
    archive.add(QUAKE)
    archive.watch("quake", query="Valdora")
    archive.add([*quake_news("2025-03-10", "2025-03-24"), *ELECTION])
    archive.add([*quake_news("2019-01-01"), {"title": "Valdora, a town without a date"}])
    assert unread(archive, "quake") == archive.unread("quake") == 6
    assert archive.digest(new=True, watchlist="quake").articles == 6
    assert unread(archive, "quake") == archive.unread("quake") == 0
    archive.add(quake_news("2018-01-01"))
    assert unread(archive, "quake") == archive.unread("quake") == 1


def test_since_says_where_a_watchlists_first_digest_starts(archive):
    archive.add(quake_news("2025-01-01", "2025-03-24"))
    archive.watch("quake", query="Valdora")
    assert unread(archive, "quake", since="2025-03") == 1


def test_marking_stops_at_what_the_reader_was_shown(archive):
    archive.add(QUAKE)
    archive.watch("quake", query="Valdora")
    shown = archive.digest(new=True, peek=True, watchlist="quake", limit=0)
    archive.add(quake_news("2025-03-10"))
    archive.mark_read("quake", arrival=shown.arrival)
    assert archive.unread("quake") == 1
    archive.mark_read("quake", arrival=10**9)
    archive.add(quake_news("2025-03-11"))
    assert archive.unread("quake") == 1
    archive.mark_read("quake")
    assert archive.unread("quake") == 0


def test_a_marking_can_be_taken_back(archive):
    archive.watch("quake", query="Valdora")
    archive.add(QUAKE)
    archive.mark_read("quake")
    place = archive.read_up_to("quake")
    archive.add(quake_news("2025-03-10"))
    archive.mark_read("quake")
    archive.mark_unread("quake", after=place)
    assert archive.unread("quake") == 1
    archive.mark_unread("quake")
    assert (archive.unread("quake"), archive.read_up_to("quake")) == (3, 0)


@pytest.mark.parametrize(("name", "again"), [("news", "news"), ("news", " NEWS "), ("É", "é")])
def test_a_name_in_use_is_refused_and_nothing_is_lost(archive, name, again):
    archive.add([*QUAKE, *ELECTION])
    saved = archive.watch(name, query="Valdora")
    archive.mark_read(name)
    with pytest.raises(NameTakenError, match="already a watchlist"):
        archive.watch(again, query="Orsk")
    assert (archive.watchlists(), archive.unread(name)) == ([saved], 0)

    replaced = archive.watch(again, query="Orsk", replace=True)
    assert (archive.watchlists(), archive.unread(name)) == ([replaced], len(ELECTION))


@pytest.mark.parametrize("replace", [False, True])
def test_saving_the_same_filter_again_keeps_the_place(archive, replace):
    archive.add(QUAKE)
    archive.watch("news", query=["Valdora", "Orsk"])
    archive.mark_read("news")
    archive.watch("news", query=["Orsk", "Valdora"], replace=replace)
    assert archive.unread("news") == 0


def test_a_deleted_watchlists_place_is_never_inherited(archive):
    archive.add([*QUAKE, *ELECTION])
    archive.watch("news", query="Valdora")
    on_screen = archive.digest(new=True, peek=True, watchlist="news", limit=0)
    archive.unwatch("news")
    archive.mark_seen(on_screen)
    with pytest.raises(NotFoundError):
        archive.mark_read("news")
    archive.watch("news", query="Orsk")
    assert archive.unread("news") == len(ELECTION)


def test_a_search_that_cannot_be_run_is_not_saved(archive):
    with pytest.raises(InputError, match="longer"):
        archive.watch("long", query="word " * 1000)
    assert archive.watchlists() == []
