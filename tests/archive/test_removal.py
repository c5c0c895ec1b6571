import json
import sqlite3
import stat
from contextlib import closing

import pytest
from archive_state import bytes_of, feed
from news import MILL, QUAKE

import newsloom as nl

WITNESS = {
    "title": "Witness Zyxwara Quillfeather names mill arsonist",
    "text": "The protected witness Zyxwara Quillfeather, of 14 Plover Lane, told police that she"
    " saw the fire being lit. 证人欧阳翾住在河边。",
    "date": "2025-03-04T09:00:00",
    "source": "Herald",
    "url": "https://herald.example/zyxwara",
}


def traces(path):
    return [
        word for word in ("yxwara", "uillfeath", "plover", "翾") if word.encode() in bytes_of(path)
    ]


def test_a_removed_article_leaves_no_trace(sample, tmp_path):
    sample.add(WITNESS | {"note": "Plover"}, label="zyxwara.csv")
    sample.add(WITNESS | {"text": WITNESS["text"].replace("14", "41"), "note": "moved"})
    (article,) = sample.articles(query="Zyxwara")
    sample.merge(article.event, "e1")
    sample.rename("e1", "What Quillfeather saw")
    sample.rename("e1", "")
    sample.rename("s2", "A name of my own")
    assert len(traces(sample.path)) == 4
    sample.remove(article)
    assert len(sample.add(WITNESS).skipped) == 1
    sample.backup(tmp_path / "copy.db")
    assert traces(sample.path) == traces(tmp_path / "copy.db") == []
    assert "A name of my own" in [change.label for change in sample.history()]


def test_a_removal_beside_a_reader_is_finished_later(sample_db, tmp_path, caplog):
    with nl.Archive(sample_db, wait_seconds=0.05) as archive:
        archive.add(WITNESS)
        with closing(sqlite3.connect(sample_db)) as reader:
            reader.execute("BEGIN").execute("SELECT count(*) FROM articles")
            archive.remove(*archive.articles(query="Zyxwara"))
            archive.backup(tmp_path / "copy.db")
        assert "in use" in caplog.text
    assert traces(sample_db) == traces(tmp_path / "copy.db") == []


@pytest.mark.parametrize("url", [WITNESS["url"], None])
@pytest.mark.parametrize(
    "changes",
    [
        {"date": "2025-03-04T09:00:00+08:00"},
        {"date": "2025-03-04T09:30:00"},
        {"date": "2025-04-03T09:00:00"},
        {"date": None},
        {"text": ""},
        {"title": ""},
        {"source": None},
        {"url": "https://www.herald.example/zyxwara?utm_source=mail"},
    ],
)
def test_a_removed_article_stays_out(archive, url, changes):
    archive.add(WITNESS | {"url": url})
    archive.remove("a1")
    (skip,) = archive.add(WITNESS | {"url": url} | changes).skipped
    assert (skip.reason, archive.count()) == ("was removed as a1", 0)


def test_later_versions_of_a_removed_article_stay_out(archive):
    feed(archive, WITNESS | {"guid": "w1"})
    archive.remove("a1")
    archive.add(WITNESS | {"text": f"{WITNESS['text']} She has moved.", "date": "2025-03-20"})
    feed(archive, {"title": "Arson case has a witness", "source": "Herald", "guid": "w1"})
    assert archive.count() == 0


def test_a_shortened_version_under_a_new_headline_stays_out(archive):
    archive.add(WITNESS | {"text": f"{WITNESS['text']} {MILL}"})
    archive.remove("a1")
    (skip,) = archive.add(WITNESS | {"title": "Arson case", "text": WITNESS["text"][:80]}).skipped
    assert skip.reason == "was removed as a1"


def test_an_outlets_report_stays_out_under_another_headline(archive):
    report = WITNESS | {"text": f"{WITNESS['text']} {MILL}", "url": None}
    archive.add(report)
    archive.remove("a1")
    assert archive.add(report | {"title": "Witness saw the mill fire lit - Herald"}).added == 0


def test_a_removal_keeps_no_other_article_out(archive):
    daily = {"title": "Market close", "source": "Bugle"}
    archive.add([WITNESS, daily | {"date": "2025-03-04"}])
    archive.remove("a1", "a2")
    others = [daily | {"date": "2025-03-05"}, WITNESS | {"title": "Mill to close", "text": MILL}]
    assert archive.add([*others, *QUAKE]).added == 4


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_a_backup_is_as_private_as_its_archive(sample, tmp_path, mode):
    sample.path.chmod(mode)
    (tmp_path / "copy.db.partial").write_text("someone's own file")
    sample.backup(tmp_path / "copy.db")
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == mode
    assert sorted(each.name for each in tmp_path.glob("copy*")) == ["copy.db", "copy.db.partial"]


def test_the_command_names_the_reprints_that_stay(cli, tmp_path):
    for outlet in ("Bugle", "Star"):
        (tmp_path / f"{outlet}.json").write_text(json.dumps([QUAKE[0] | {"source": outlet}]))
    assert "2 added" in cli("add", "*.json").out
    assert "stays in a2" in cli("remove", "a1").err
