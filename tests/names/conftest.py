import shutil

import pytest
from named_news import EVERYTHING

from newsloom import Archive


@pytest.fixture(scope="session")
def named_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("named") / "named.db"
    with Archive(path) as archive:
        archive.add(EVERYTHING)
    return path


@pytest.fixture
def named_db(named_template, tmp_path):
    return shutil.copy(named_template, tmp_path / "news.db")


@pytest.fixture
def named(named_db):
    with Archive(named_db) as archive:
        yield archive
