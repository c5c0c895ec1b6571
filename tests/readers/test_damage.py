"""Seeded damage to every format. NEWSLOOM_FUZZ=50 is the long run."""

import io
import os
import random
from dataclasses import asdict

import orjson
import pytest
from file_formats import EVERY_FORMAT

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import preview, read_rows, sample_tables
from newsloom.readers.files import File

ROUNDS = 15 * int(os.environ.get("NEWSLOOM_FUZZ", "1"))
PIECES = [
    b"\0",
    b"\xff",
    b"\n",
    b"\r",
    b"\n\n",
    b"<",
    b">",
    b'"',
    b"{",
    b"}",
    b"\\",
    b":",
    b"|",
    b"9" * 30,
]
PIECES += [b"\\u-1", b"=?x?b?", b"&#0;", b"&#xd800;", "标题：".encode(), b"http://[", b"_" * 60]


def damaged(rng, data):
    for _ in range(rng.choice([1, 1, 2, 6])):
        start = rng.randrange(len(data) + 1)
        end = min(start + rng.choice([0, 1, 8, 200]), len(data))
        middle = rng.choice(
            [b"", rng.choice(PIECES), data[start:end] * 2, rng.randbytes(end - start)]
        )
        data = data[:start] + (b"" if rng.random() < 0.1 else middle + data[end:])
    return data


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_damaged_file_is_read_or_refused_in_one_line(name):
    whole = EVERY_FORMAT[name]()
    assert preview(File(name, io.BytesIO(whole))).skipped == ()
    for seed in range(ROUNDS):
        data = damaged(random.Random(seed), whole)
        try:
            sample_tables(File(name, io.BytesIO(data)))
            rows = list(read_rows(File(name, io.BytesIO(data))))
        except InputError as error:
            assert str(error).startswith(name) and "\n" not in str(error), seed
            continue
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        assert orjson.dumps([asdict(row) for row in rows]), seed
        faults = [row for row in rows if isinstance(row, Skip) and "Error)" in row.reason]
        assert not faults or name.endswith((".eml", ".mbox")), seed
