"""All that needs Numba itself."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

from newsloom.kernels.machine_code import ENTRY, MOST_RESULTS, target_machine

types: Any = numba.types


def cached_dispatcher(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """The function as Numba calls it from Python."""
    compiled: Any = numba.njit(nogil=True, **options)(function)
    # With no folder to write to, Numba finds no place for a cache, and compiles in each process.
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return compiled


def bare_dispatcher(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """The function without Numba's runtime, and with no way in from Python."""
    bare: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(**bare, **options)(function)


def object_file(dispatcher: Any, arguments: tuple[Any, ...], words: int) -> bytes | None:
    """The number of results in one byte, and then the code for such arguments.

    None if it could not run on its own, or is not called as `MachineCode` would call it.
    """
    signature = tuple(map(_type_of, arguments))
    dispatcher.compile(signature)
    compiled = dispatcher.overloads[signature]
    module = llvm.parse_assembly(dispatcher.inspect_llvm(signature))
    entry = module.get_function(compiled.fndesc.mangled_name)
    needed = [each.name for each in module.functions if each.is_declaration]
    returned = compiled.signature.return_type
    results = [] if returned == types.none else list(getattr(returned, "types", [returned]))
    if (
        any(not name.startswith("llvm.") for name in needed)
        or compiled.library.has_dynamic_globals
        or len(list(entry.arguments)) != 2 + words
        or results != [types.int64] * min(len(results), MOST_RESULTS)
    ):
        return None
    entry.name = ENTRY
    return bytes([len(results)]) + bytes(target_machine().emit_object(module))


def _type_of(argument: Any) -> Any:
    if isinstance(argument, np.ndarray):
        layout = "C" if argument.flags.c_contiguous else "A"
        return types.Array(numba.from_dtype(argument.dtype), argument.ndim, layout)
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types(list(map(_type_of, argument)), type(argument))
    return types.int64


class _Cache(FunctionCache):
    """Numba loads its whole compiler, and SciPy, before it looks in its cache: a quarter second.

    Code that is already compiled needs only the runtime that counts references.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        cache: Any = self
        rtsys.initialize(target_context)
        with cache._guard_against_spurious_io_errors():
            return cache._load_overload(sig, target_context)
