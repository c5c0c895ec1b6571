import json

import pytest
from archive_state import everything, feed
from news import ELECTION, MILL, QUAKE, SAMPLE

import newsloom as nl
from newsloom.errors import StaleError
from newsloom.store import history

MILL_ROW = {"title": "Ardley mill to close", "text": MILL, "url": "https://bugle.example/mill"}


@pytest.fixture
def two_affairs(archive):
    """e1 in s1 is the quake, a1 and a2; e2 in s2 is the election, a3 to a6."""
    archive.add([*QUAKE, *ELECTION[:4]])
    return archive


@pytest.mark.parametrize(
    "change",
    [
        lambda archive: archive.merge("s1", "s2"),
        lambda archive: archive.merge("e1", "e2"),
        lambda archive: archive.split("e2", ["a3", "a4", "a5"]),
        lambda archive: archive.move(["a1", "a2"], "s2"),
        lambda archive: archive.move("e1", "s2"),
        lambda archive: archive.rename("s1", ""),
        lambda archive: archive.add(SAMPLE, ELECTION),
    ],
)
def test_undo_restores_members_ids_names_and_redirects(two_affairs, change):
    two_affairs.rename("s1", "The quake")
    two_affairs.rename("s2", "The vote")
    before = everything(two_affairs)
    change(two_affairs)
    assert everything(two_affairs) != before
    assert two_affairs.undo().id == two_affairs.last_change.id
    assert everything(two_affairs) == before


def test_a_feeds_article_follows_its_own_group_out_of_an_undone_merge(two_affairs):
    part, _ = two_affairs.split("e2", ["a3", "a4"])
    two_affairs.merge("e2", part)
    feed(two_affairs, ELECTION[4])
    closest = two_affairs.link("a7").closest
    two_affairs.undo()
    assert two_affairs.article("a7").event == two_affairs.article(closest).event
    two_affairs.undo()
    assert [(event.id, event.articles) for event in two_affairs.events()] == [("e2", 5), ("e1", 2)]


def test_undoing_an_import_keeps_what_a_feed_has_brought_too(two_affairs):
    feed(two_affairs, QUAKE[0], ELECTION[4], ELECTION[0] | {"source": "Mirror"})
    two_affairs.undo()
    kept = [(a.id, a.event, a.copy_of) for a in two_affairs.articles()]
    assert [event for _, event, _ in kept] == ["e2", "e2", "e1"]
    assert two_affairs.add([*QUAKE, *ELECTION]).added == 5


def test_an_undone_revision_gives_back_the_text_and_never_its_number(archive):
    archive.add(MILL_ROW)
    archive.add(MILL_ROW | {"text": MILL.replace("340", "410")})
    archive.undo()
    assert (archive.article("a1").revision, archive.count(query="410")) == (1, 0)
    archive.add(MILL_ROW | {"text": MILL.replace("340", "520")})
    assert archive.article("a1").revision == 3


def test_undo_leaves_a_version_that_a_feed_brought_since(archive):
    archive.add(MILL_ROW)
    archive.add(MILL_ROW | {"text": MILL.replace("340", "410")})
    feed(archive, MILL_ROW | {"text": MILL.replace("340", "520")})
    archive.undo()
    archive.undo()
    assert archive.count(query="520") == 1


def test_a_named_change_is_undone_only_while_it_is_the_last(two_affairs):
    two_affairs.rename("s1", "First")
    first = two_affairs.last_change
    two_affairs.rename("s1", "Second")
    with pytest.raises(StaleError, match="no longer the last"):
        two_affairs.undo(first)
    two_affairs.undo()
    two_affairs.undo(first)
    with pytest.raises(StaleError, match="already"):
        two_affairs.undo(first)
    assert two_affairs.count() == 6


def test_undo_has_a_reach(two_affairs, monkeypatch):
    monkeypatch.setattr(history, "REACH", 2)
    for name in "ABC":
        two_affairs.rename("s1", name)
    two_affairs.undo()
    two_affairs.undo()
    with pytest.raises(StaleError, match="too far back"):
        two_affairs.undo()
    assert two_affairs.get("s1").title == "A"


def test_after_a_removal_an_earlier_change_must_be_named(two_affairs):
    two_affairs.merge("e1", "e2")
    two_affairs.remove("a3")
    with pytest.raises(nl.InputError, match=r"cannot be undone.*undo c2"):
        two_affairs.undo()
    two_affairs.undo("c2")
    assert [event.articles for event in two_affairs.events()] == [3, 2]


def test_a_refused_correction_is_not_recorded(two_affairs):
    with pytest.raises(nl.InputError):
        two_affairs.merge("e1", "s2")
    assert [change.kind for change in two_affairs.history()] == ["import"]


def test_an_imports_receipt_is_found_again_by_its_tag(archive):
    receipt = archive.add([*QUAKE, {"text": ""}], label="upload.csv", tag="job-1")
    (change,) = archive.history(tag="job-1")
    assert change.description == "Imported upload.csv: 2 added, 1 skipped"
    assert archive.receipt(change) == receipt


def test_moving_a_named_storylines_only_event_names_nothing_else(two_affairs):
    two_affairs.rename("s1", "The quake")
    assert two_affairs.move("e1", "s2").title != "The quake"


def test_names_stay_on_their_groups_through_an_import(archive):
    rows = nl.read(SAMPLE)
    archive.add(rows[::3])
    named = {}
    for group in archive.storylines():
        named[archive.rename(group, f"Mine {group.id}").title] = archive.articles(within=group)
    archive.add(rows)
    first = {article.id for articles in named.values() for article in articles}
    for group in archive.named():
        members = {article.id for article in archive.articles(within=group)}
        assert members & first == {article.id for article in named.pop(group.title)}
    assert not named


def test_history_and_undo_on_the_command_line(cli, sample_db):
    cli("merge", "s1", "s2")
    assert "Merged s2 into s1" in cli("history").out
    assert cli("undo", "c1").code == 2
    assert cli("undo").out == "Undid c2. It was: Merged s2 into s1\n"
    listed = json.loads(cli("history", "--format", "json").out)
    assert [(c["kind"], c["undone"], c["undoable"]) for c in listed] == [
        ("merge", True, False),
        ("import", False, True),
    ]
