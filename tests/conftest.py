import shutil
from typing import NamedTuple

import pytest
from news import SAMPLE

from newsloom import Archive
from newsloom.cli.app import run


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run `newsloom ...` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NEWSLOOM_DB", raising=False)

    def invoke(*arguments):
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture(scope="session")
def sample_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.db"
    with Archive(path) as archive:
        archive.add(SAMPLE)
    return path


@pytest.fixture
def sample_db(sample_template, tmp_path):
    """The bundled sample as `news.db`, where the `cli` fixture looks for it."""
    return shutil.copy(sample_template, tmp_path / "news.db")


@pytest.fixture
def sample(sample_db):
    with Archive(sample_db) as archive:
        yield archive


@pytest.fixture
def archive():
    with Archive(":memory:") as archive:
        yield archive
