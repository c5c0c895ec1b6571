"""The one executor: map a function over a stream, in order, on as many processes as pay off."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from newsloom.collector import collect_seldom
from newsloom.errors import InputError, MissingExtraError, NetworkError, NewsloomError
from newsloom.parallel import using_threads

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 8
# Starting workers costs about a second, which a shorter job never earns back.
_CHUNKS_WORTH_WORKERS = 8
CHUNK_SIZE = 128
ITEMS_WORTH_WORKERS = _CHUNKS_WORTH_WORKERS * CHUNK_SIZE
_CONNECT_SECONDS = 10
# The cores are taken by the workers, so a library's own threads would only spin against them.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
_CLUSTER: ContextVar[Any] = ContextVar("cluster", default=None)
_STEPS: ContextVar[Iterator[None] | None] = ContextVar("steps", default=None)


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk


def map_in_order(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    chunk_size: int = CHUNK_SIZE,
) -> Iterator[Result]:
    """`Workers.map`, on workers that stop when it ends."""
    with closing(Workers(workers)) as pool:
        yield from pool.map(function, items, chunk_size=chunk_size)


class Workers:
    """Processes that start once a job is long enough, and then serve every job until closed."""

    def __init__(self, count: int | None = None) -> None:
        if count is not None and count < 1:
            raise InputError(f"workers must be at least 1, not {count}")
        self._count = count or min(os.cpu_count() or 1, _MOST_WORKERS)
        self._pool: Any = None

    def start(self, warm_up: Callable[[], object] | None = None) -> None:
        """Start ahead of a long job, so that `warm_up` runs while the caller is still busy."""
        if self._pool or self._count == 1 or _CLUSTER.get() is not None:
            return
        # Unlike multiprocessing, loky neither forks threads nor runs the caller's script again.
        from loky import ProcessPoolExecutor

        self._pool = ProcessPoolExecutor(
            self._count, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
        )
        for _ in range(self._count if warm_up else 0):
            self._pool.submit(warm_up)

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        *,
        chunk_size: int = CHUNK_SIZE,
    ) -> Iterator[Result]:
        """Yield `function(item)` for each item, holding only a few chunks in memory.

        The function must be importable by name (a `functools.partial` of one will do).
        """
        chunks = chunked(items, chunk_size)
        if (client := _CLUSTER.get()) is not None:
            slots = max(sum(client.nthreads().values()), 1)
            executor = client.get_executor(pure=False)
            try:
                yield from _map_on(
                    executor, slots, function, chunks, partial(_from_cluster, client)
                )
            finally:
                executor.shutdown(wait=False)  # This cancels what is left; waiting might not end.
            return
        first = list(islice(chunks, _CHUNKS_WORTH_WORKERS))
        if len(first) == _CHUNKS_WORTH_WORKERS:
            self.start()
        if self._pool:
            yield from _map_on(self._pool, self._count, function, chain(first, chunks), _awaited)
        else:
            yield from map(function, chain.from_iterable(chain(first, chunks)))

    def begin(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """As `map`, but workers that have started are handed every item now, each on its own."""
        if not self._pool:
            return self.map(function, items, chunk_size=1)
        with _plain_deaths():
            return _results(deque(self._pool.submit(function, item) for item in items))

    @contextmanager
    def meanwhile(self, steps: Iterator[None]) -> Iterator[None]:
        """Take these steps whenever the block waits for a worker or for `aside`, and then the rest.

        Once workers have started, the block's kernels may use as many threads.
        """
        with ExitStack() as stack:
            if self._pool:
                stack.callback(_STEPS.reset, _STEPS.set(steps))
                stack.enter_context(using_threads(self._count))
            yield
        deque(steps, maxlen=0)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def aside(compute: Callable[[], Result]) -> Result:
    """Run kernels in a thread while the steps of `Workers.meanwhile` go on in this one.

    The steps use the database, so `compute` must not.
    """
    from concurrent.futures import ThreadPoolExecutor

    if _STEPS.get() is None:
        return compute()
    with ThreadPoolExecutor(1) as thread:
        return _awaited(thread.submit(copy_context().run, compute))


@contextmanager
def cluster(address: str) -> Iterator[None]:
    """Inside this block, work that would go to local processes goes to a Dask scheduler."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise MissingExtraError("working on a cluster", "cluster") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NetworkError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            raise NetworkError(f"the Dask scheduler at {address} has no workers") from error
        token = _CLUSTER.set(client)
        try:
            yield
        finally:
            _CLUSTER.reset(token)


def _map_on(
    executor: "Executor",
    slots: int,
    function: Callable[[Item], Result],
    chunks: Iterable[list[Item]],
    result_of: Callable[["Future[list[Result]]"], list[Result]],
) -> Iterator[Result]:
    pending: deque[Future[list[Result]]] = deque()
    with _plain_deaths():
        for chunk in chunks:
            # Bound in a partial, the items are opaque: Dask would search them for task keys.
            pending.append(executor.submit(partial(_map_chunk, function, chunk)))
            if len(pending) > 2 * slots:
                yield from result_of(pending.popleft())
        while pending:
            yield from result_of(pending.popleft())


def _awaited(future: "Future[Result]") -> Result:
    if (steps := _STEPS.get()) and not future.done():
        token = _STEPS.set(None)  # A step may itself wait for a worker.
        try:
            next((None for _ in steps if future.done()), None)
        finally:
            _STEPS.reset(token)
    return future.result()


def _results(pending: "deque[Future[Result]]") -> Iterator[Result]:
    with _plain_deaths():
        while pending:
            yield pending.popleft().result()


@contextmanager
def _plain_deaths() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor as error:
        raise NewsloomError("a worker process died; try again with one worker") from error


def _from_cluster(client: Any, future: "Future[list[Result]]") -> list[Result]:
    """A scheduler that has lost its last worker would keep the task waiting for ever."""
    from concurrent.futures import wait

    while not wait([future], _CONNECT_SECONDS).done:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except (TimeoutError, OSError) as error:
            raise NetworkError("the Dask cluster has lost all its workers") from error
    return future.result()


def _map_chunk(function: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [function(item) for item in chunk]


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def watch() -> None:
        while os.getppid() == parent:
            threading.Event().wait(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
