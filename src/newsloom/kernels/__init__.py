"""Loops compiled by Numba, cached on disk, and quick to start."""

import sys
from collections.abc import Callable
from functools import cached_property, partial, update_wrapper
from threading import Lock
from typing import Any, TypeVar, overload

from newsloom.kernels.machine_code import MachineCode, flatten

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Elsewhere it is untested, and every kernel is called through Numba.
_CALLS_MACHINE_CODE = sys.platform == "linux"
_LOADING = Lock()


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(*, allocates: bool = False, **options: Any) -> Callable[[_Function], _Function]: ...
def kernel(function: Any = None, /, *, allocates: bool = False, **options: Any) -> Any:
    """`numba.njit` with its options, always cached and without the interpreter's lock.

    A kernel takes arrays, integers and named tuples of them, and returns integers or nothing.
    Once it is compiled, later processes run it without importing Numba, which takes a quarter
    second. One that `allocates` arrays needs Numba's runtime, and is free of these limits.

    The cache follows only the kernel's own file, so a kernel reads no constant and calls no
    kernel from another.
    """
    if function is None:
        return partial(kernel, allocates=allocates, **options)
    return update_wrapper(_Kernel(function, allocates, options), function)


class _Kernel:
    def __init__(self, function: Any, allocates: bool, options: dict[str, Any]) -> None:
        self._function, self._options = function, options
        self._is_bare = _CALLS_MACHINE_CODE and not allocates
        self._loaded: dict[tuple[object, ...], MachineCode | None] = {}

    def __call__(self, *arguments: Any) -> Any:
        if self._is_bare:
            kinds, words = flatten(arguments)
            if kinds not in self._loaded:
                self._load(kinds, arguments, len(words))
            if code := self._loaded[kinds]:
                return code.run(words)
        return self._dispatcher(*arguments)

    def _load(self, kinds: tuple[object, ...], arguments: tuple[Any, ...], words: int) -> None:
        def build() -> bytes | None:
            from newsloom.kernels.compiling import object_file

            return object_file(self._bare_dispatcher, arguments, words)

        with _LOADING:
            if kinds not in self._loaded:
                self._loaded[kinds] = MachineCode.cached(self._function, kinds, words, build)

    @cached_property
    def _dispatcher(self) -> Any:
        from newsloom.kernels.compiling import cached_dispatcher

        return cached_dispatcher(self._function, self._options)

    @cached_property
    def _bare_dispatcher(self) -> Any:
        from newsloom.kernels.compiling import bare_dispatcher

        return bare_dispatcher(self._function, self._options)

    @property
    def _numba_type_(self) -> Any:
        """What Numba takes this for when another kernel calls it."""
        return (self._bare_dispatcher if self._is_bare else self._dispatcher)._numba_type_
