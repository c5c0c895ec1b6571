import shutil
import sqlite3
from contextlib import closing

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
