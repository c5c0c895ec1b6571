"""Share one kernel's rows among threads, where an import has cores to spare."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise

_THREADS = ContextVar("threads", default=1)


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    """Outside this block, `in_parts` starts no thread."""
    token = _THREADS.set(count)
    try:
        yield
    finally:
        _THREADS.reset(token)


def in_parts(work: Callable[[slice], object], rows: int, *, least: int) -> None:
    """Call `work` on slices that cover the rows, each of `least` or more, all at the same time.

    No row's result may depend on where the cuts fall.
    """
    count = min(_THREADS.get(), rows // least)
    if count < 2:
        work(slice(0, rows))
        return
    from concurrent.futures import ThreadPoolExecutor

    first, *others = (
        slice(*ends) for ends in pairwise(rows * n // count for n in range(count + 1))
    )
    with ThreadPoolExecutor(len(others)) as threads:
        results = threads.map(work, others)
        work(first)
        list(results)
