"""Loops compiled by Numba, cached on disk, and quick to start."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, overload

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

_Function = TypeVar("_Function", bound=Callable[..., Any])


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(**options: Any) -> Callable[[_Function], _Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit` with its options, always cached and without the interpreter's lock.

    The cache follows only the kernel's own file, so a kernel reads no constant and calls no
    kernel from another.
    """
    if function is None:
        return lambda function: kernel(function, **options)
    compiled: Any = njit(nogil=True, **options)(function)
    # With no folder to write to, Numba finds no place for a cache, and compiles in each process.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return compiled


class _Cache(FunctionCache):
    """Numba loads its whole compiler, and SciPy, before it looks in its cache: a quarter second.

    Code that is already compiled needs only the runtime that counts references.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        cache: Any = self
        rtsys.initialize(target_context)
        with cache._guard_against_spurious_io_errors():
            return cache._load_overload(sig, target_context)
