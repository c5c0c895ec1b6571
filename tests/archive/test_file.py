import json
import lzma
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from news import QUAKE, grouping

from newsloom import Archive, ArchiveError
from newsloom.store import formats


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(ArchiveError, match=cause):
        Archive(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    run_sql(tmp_path / "other.db", "CREATE TABLE notes (text)")
    assert_refused_untouched(tmp_path / "other.db", "not a Newsloom archive")


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "export.csv").write_text("title,text\n" * 100)
    assert_refused_untouched(tmp_path / "export.csv", "not a Newsloom archive")


def test_a_newer_format_is_refused(sample_db):
    run_sql(sample_db, "PRAGMA user_version = 99")
    assert_refused_untouched(sample_db, "newer Newsloom")


def test_reading_creates_no_file(tmp_path):
    with pytest.raises(ArchiveError, match="no archive"):
        Archive(tmp_path / "missing.db", create=False)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(formats.MIGRATIONS, tmp_path / "migrations")
    script = folder / str(formats.format_version() + 1) / "change.sql"
    script.parent.mkdir()
    monkeypatch.setattr(formats, "MIGRATIONS", folder)
    return script


def test_an_older_format_is_migrated_whole(sample_db, next_migration):
    next_migration.write_text("CREATE TABLE added (x);\n")
    with Archive(sample_db) as archive:
        assert archive.count() == run_sql(sample_db, "SELECT count(*) FROM contents")[0][0] > 0
    assert run_sql(sample_db, "SELECT * FROM added") == []


def test_a_failed_migration_changes_nothing(sample_db, next_migration):
    next_migration.write_text("DELETE FROM articles;\nDROP TABLE missing;\n")
    with pytest.raises(ArchiveError):
        Archive(sample_db)
    assert run_sql(sample_db, "SELECT count(*) > 0 FROM articles") == [(1,)]


def test_a_backup_is_whole_and_overwrites_nothing(sample, tmp_path):
    sample.add(QUAKE)
    sample.backup(tmp_path / "copy.db")
    with Archive(tmp_path / "copy.db") as copy:
        assert grouping(copy) == grouping(sample)
    with pytest.raises(ArchiveError, match="already exists"):
        sample.backup(tmp_path / "copy.db")


@pytest.fixture
def no_writing(monkeypatch):
    """Permissions do not bind root, so the answer that they would give is put in their place."""
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode, **_: mode != os.W_OK)
        yield


def write_format_1(path):
    path.write_bytes(lzma.decompress((Path(__file__).parent / "formats" / "1.db.xz").read_bytes()))
    return path


@pytest.mark.parametrize("old", [False, True])
def test_a_read_only_archive_is_read_and_nothing_is_left_beside_it(sample_db, no_writing, old):
    if old:
        write_format_1(sample_db)
    before = sample_db.read_bytes()
    with Archive(sample_db, create=False) as archive:
        assert archive.count(query="台风") > 0
        assert [each.name for each in sample_db.parent.iterdir()] == ["news.db"]
        archive.backup(sample_db.with_name("copy.db"))
        with pytest.raises(ArchiveError, match="read-only"):
            archive.rename("s1", "Mine")
    assert sample_db.read_bytes() == before
    assert run_sql(sample_db.with_name("copy.db"), "PRAGMA integrity_check") == [("ok",)]


def test_an_upgrade_shows_its_progress_and_survives_a_kill(tmp_path, caplog):
    path = write_format_1(tmp_path / "old.db")
    before = run_sql(path, "SELECT * FROM articles")
    die = "lambda step, done, total: done == total and os._exit(9)"
    script = f"import os, sys, newsloom; newsloom.Archive(sys.argv[1], progress={die})"
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert run_sql(path, "PRAGMA user_version") == [(1,)]
    assert run_sql(path, "SELECT * FROM articles") == before
    with Archive(path) as archive:
        assert archive.count() == len(before)
    assert "76 of 76 articles" in caplog.text


def test_a_migration_can_have_the_index_and_the_profiles_rebuilt(sample_db, next_migration):
    next_migration.write_text(
        "UPDATE profiles SET data = x'';\n"
        "INSERT INTO search (search) VALUES ('delete-all');\n"
        "INSERT OR IGNORE INTO rebuild VALUES ('search'), ('analysis');\n"
    )
    profiles = run_sql(sample_db, "SELECT * FROM profiles")
    with Archive(sample_db) as archive:
        assert archive.count(query="台风") > 0
    assert run_sql(sample_db, "SELECT * FROM profiles") == profiles


def test_a_fault_of_the_program_gives_one_line_and_a_log(cli, sample_db, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("newsloom.archive.importing.ingest.refresh_groups", lambda *_: 1 / 0)
    Path("quake.json").write_text(json.dumps(QUAKE))
    before = cli("articles", "--format", "jsonl").out, cli("history").out
    outcome = cli("add", "quake.json")
    (line,) = outcome.err.splitlines()
    assert (outcome.code, "ZeroDivisionError" in Path(line.split()[-1]).read_text()) == (2, True)
    assert (cli("articles", "--format", "jsonl").out, cli("history").out) == before
