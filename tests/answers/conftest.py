import shutil

import pytest
from asked_news import REPORTS

from newsloom import Archive


@pytest.fixture(scope="package")
def asked_template(sample_template, tmp_path_factory):
    path = shutil.copy(sample_template, tmp_path_factory.mktemp("asked") / "asked.db")
    with Archive(path) as archive:
        archive.add(REPORTS, workers=1)
    return path


@pytest.fixture
def db(asked_template, tmp_path):
    """The sample and the invented reports as `news.db`, where the `cli` fixture looks."""
    return shutil.copy(asked_template, tmp_path / "news.db")


@pytest.fixture
def news(db):
    with Archive(db) as archive:
        yield archive
