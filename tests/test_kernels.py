import os
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

from newsloom.kernels import kernel

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Numba is always loaded")

SCRIPT = """
import sys
import numpy as np
from newsloom.kernels import kernel

@kernel
def total(values):
    found = {start}
    for value in values:
        found += value
    return found

print(total(np.arange(5)), "numba" in sys.modules)
"""


class Pair(NamedTuple):
    rows: np.ndarray
    step: int


@kernel
def _largest(row):
    best = row[0]
    for value in row:
        best = max(best, value)
    return best


@kernel
def _row_maxima(pair, maxima):
    for at in range(len(pair.rows)):
        maxima[at] = _largest(pair.rows[at])
    return len(pair.rows) // pair.step, -pair.step


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_a_kernel_reads_every_layout_as_numpy_does(dtype):
    table = np.random.default_rng(0).integers(-99, 99, (12, 9)).astype(dtype)
    for rows in (table, table.T, table[::-2, 1::3], table[:0]):
        maxima = np.zeros(len(rows), dtype)
        assert _row_maxima(Pair(rows, -2), maxima) == (len(rows) // -2, 2)
        assert np.array_equal(maxima, rows.max(axis=1))


def test_a_kernel_that_fails_raises():
    with pytest.raises(ArithmeticError):
        _row_maxima(Pair(np.ones((2, 2), np.int16), 0), np.zeros(2, np.int16))


@on_linux
def test_compiled_code_is_reused_without_numba_until_it_is_stale_or_torn(tmp_path):
    def run():
        options = {"env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}, "text": True}
        return subprocess.check_output([sys.executable, script], **options).split()

    (script := tmp_path / "script.py").write_text(SCRIPT.format(start=0))
    assert [run(), run()] == [["10", "True"], ["10", "False"]]
    (stored,) = tmp_path.glob("*.kernel")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run() == ["10", "True"]
    script.write_text(SCRIPT.format(start=1))
    assert run() == ["11", "True"]


@on_linux
def test_a_later_import_needs_no_numba(tmp_path):
    code = (
        "import sys, newsloom as nl; from importlib.resources import files;"
        "nl.Archive(sys.argv[1]).add(str(files('newsloom') / 'sample' / 'articles.jsonl'));"
        "nl.rouge('The bank fell. It rose.', 'The bank rose.'); print('numba' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", code, tmp_path / n]) for n in "ab"]
    assert runs[1].strip() == b"False"
