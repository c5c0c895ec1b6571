import time
from contextlib import closing
from dataclasses import replace

import pytest

from newsloom import Archive, Article
from newsloom.archive.importing import indexing
from newsloom.workers import Workers

FIRST = Article(
    title="Ferry runs aground",
    text="Captain Ilse Brandt said that a ferry had run aground near Oslo. Divers saw no leak.",
    date="2024-03-04T08:00:00Z",
    url="https://ardley.example/ferry",
)
LATER = replace(
    FIRST,
    text="Captain Maria Okoye said that a ferry had run aground near Oslo. Tugs have freed it.",
    date="2024-03-04T12:00:00Z",
)


@pytest.mark.parametrize("imports", [[[FIRST, LATER]], [[FIRST], [LATER]]])
def test_only_the_current_revision_is_indexed(tmp_path, imports):
    with Archive(tmp_path / "news.db") as archive:
        for rows in imports:
            archive.add(rows)
        assert archive.count("articles") == 1
        assert len(list(archive.articles(query="tugs"))) == 1
        assert not list(archive.articles(query="divers"))
        assert len(list(archive.articles(mentions="Maria Okoye"))) == 1
        assert "Ilse Brandt" not in [each.name for each in archive.names()]


def test_articles_beyond_those_begun_early_are_indexed_too(tmp_path, monkeypatch):
    monkeypatch.setattr(indexing, "_CHUNK_CHARACTERS", 300)
    monkeypatch.setattr(indexing, "_CHUNKS_AHEAD", 2)
    with Archive(tmp_path / "news.db") as archive:
        archive.add([{"title": f"Otters seen at weir{n}", "text": "x " * n} for n in range(12)])
        assert all(len(list(archive.articles(query=f"weir{n}"))) == 1 for n in range(12))


def test_work_that_is_begun_early_comes_back_in_order():
    with closing(Workers(2)) as pool:
        assert list(pool.begin(abs, [-1, -2])) == [1, 2]
        pool.start()
        assert list(pool.begin(abs, range(0, -9, -1))) == list(range(9))


def test_steps_are_taken_while_workers_are_waited_for_and_finished_afterwards():
    taken = []
    with closing(Workers(2)) as pool:
        pool.start()
        # Each step uses the workers too.
        steps = (taken.append(number) for number in pool.map(abs, range(3), chunk_size=1))
        with pool.meanwhile(steps):
            assert list(pool.map(time.sleep, [0.2], chunk_size=1)) == [None]
            assert taken
        assert taken == [0, 1, 2]
