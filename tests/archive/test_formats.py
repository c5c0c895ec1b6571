"""Each file in formats/ was written by the release that introduced its format. Never remake one."""

import lzma
from pathlib import Path

import pytest
from news import QUAKE, SAMPLE

import newsloom as nl
from newsloom.store.formats import format_version


@pytest.mark.parametrize("version", range(1, format_version() + 1))
def test_an_archive_of_any_released_format_opens_whole_and_grows(version, tmp_path):
    stored = Path(__file__).parent / "formats" / f"{version}.db.xz"
    (tmp_path / "old.db").write_bytes(lzma.decompress(stored.read_bytes()))
    with nl.Archive(tmp_path / "old.db", create=False) as archive:
        assert archive.count() == 76
        assert archive.count(query="台风") > 0
        assert archive.storyline("s2").title == "A title of my own"
        assert archive.get("e4").id == "e3"
        assert [watchlist.name for watchlist in archive.watchlists()] == ["ferry"]
        assert archive.digest(new=True).articles == 0

        assert archive.add(SAMPLE).added == 0
        archive.add(QUAKE)
        assert [event.articles for event in archive.events(query="Valdora")] == [2]


def test_the_history_of_a_stored_archive_can_be_undone(tmp_path):
    stored = Path(__file__).parent / "formats" / "2.db.xz"
    (tmp_path / "old.db").write_bytes(lzma.decompress(stored.read_bytes()))
    with nl.Archive(tmp_path / "old.db", create=False) as archive:
        assert [archive.undo().kind, archive.undo().kind] == ["rename", "merge"]
        assert archive.get("e4").id == "e4"
        assert len(archive.add({"title": "A row to remove"}).skipped) == 1
