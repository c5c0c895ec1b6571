"""The one executor: map a function over a stream, in order, on as many processes as pay off."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from newsloom.errors import InputError, NewsloomError

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 8
# Starting workers costs about a second, which a shorter job never earns back.
_CHUNKS_WORTH_WORKERS = 8


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def map_in_order(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    chunk_size: int = 128,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, holding only a few chunks in memory.

    The function must be importable by name (a `functools.partial` of one will do).
    """
    if workers is not None and workers < 1:
        raise InputError(f"workers must be at least 1, not {workers}")
    workers = workers or min(os.cpu_count() or 1, _MOST_WORKERS)
    chunks = chunked(items, chunk_size)
    first = list(islice(chunks, _CHUNKS_WORTH_WORKERS))
    if workers == 1 or len(first) < _CHUNKS_WORTH_WORKERS:
        for chunk in chain(first, chunks):
            yield from map(function, chunk)
        return
    pool = _start_pool(workers)
    pending: deque[Future[list[Result]]] = deque()
    try:
        for chunk in chain(first, chunks):
            pending.append(pool.submit(_map_chunk, function, chunk))
            if len(pending) > 2 * workers:
                yield from _result(pending.popleft())
        while pending:
            yield from _result(pending.popleft())
    finally:
        pool.shutdown(kill_workers=True)


def _start_pool(workers: int) -> Any:
    # Unlike multiprocessing, loky neither forks threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),))


def _result(future: "Future[Result]") -> Result:
    from concurrent.futures import BrokenExecutor

    try:
        return future.result()
    except BrokenExecutor as error:
        raise NewsloomError("a worker process died; try again with one worker") from error


def _map_chunk(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            threading.Event().wait(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
