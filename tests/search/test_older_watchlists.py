import lzma
import random
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

import newsloom as nl
from newsloom.text.search.grammar import parse, plain_term
from newsloom.text.search.older_queries import upgraded
from newsloom.text.search.tree import NOTHING, AllOf
from newsloom.text.tokens import fold


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ferry", "ferry"),
        ('"Meridian Wire" 台风, AT&T', '"Meridian Wire" 台风, AT&T'),
        ("Floods Boeing", "floods Boeing"),
        ("ferry -crew", "ferry crew"),
        ("Portland OR", 'Portland "OR"'),
        ('"bow door"', "bow-door"),
        ("(ferry regul*", "ferry regul"),
        ("title:ferry", "title-ferry"),
    ],
)
def test_a_saved_query_is_reworded_only_if_it_would_now_read_otherwise(old, new):
    assert upgraded(old) == new


def test_any_older_query_still_asks_for_all_its_words():
    rng = random.Random(0)
    pieces = [*' "()-*:,，“”「|', "OR", "NOT", "NEAR/2", "title:", "rates", "台风", "1", " "]
    for _ in range(1500):
        old = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        parts = map("".join, re.findall(r'"([^"]*)"|([^\s",;、]+)', fold(old)))
        meant = [term.words for part in parts if (term := plain_term(part, quoted=False))]
        read = parse([upgraded(old)])
        terms = () if read == NOTHING else read.parts if isinstance(read, AllOf) else [read]
        assert [term.words for term in terms] == meant, old
        assert not any(term.prefix or term.in_title for term in terms)


@pytest.mark.parametrize("version", [1, 2])
def test_watchlists_keep_their_meaning_and_their_place(tmp_path, version):
    stored = Path(__file__).parents[1] / "archive" / "formats" / f"{version}.db.xz"
    (path := tmp_path / "old.db").write_bytes(lzma.decompress(stored.read_bytes()))
    saved = orjson.dumps([["ferry -crew", '"bow door"'], [], None]).decode()
    unnamed = orjson.dumps([["ferry -crew"], [], None]).decode()
    with closing(sqlite3.connect(path)) as db, db:
        (place,) = db.execute("SELECT imports FROM archive").fetchone()
        db.execute("INSERT INTO watchlists VALUES ('Crew', ?)", (saved,))
        db.execute("INSERT INTO bookmarks VALUES ('name:crew', ?)", (place,))
        db.execute("INSERT INTO bookmarks VALUES (?, ?)", (f"filter:{unnamed}", place))
    with nl.Archive(path) as archive:
        assert (archive.read_up_to("Crew"), archive.unread("Crew")) == (place, 0)
        titles = ["Ferry crew strikes", "Ferry fares rise", "Shipyard tests bow doors"]
        archive.add([{"title": title, "date": "2020-01-01"} for title in titles])
        assert archive.unread("Crew") == 2
        assert archive.digest(new=True, query="ferry crew", limit=0).articles == 1
