"""Keep a compiled kernel in a file, and call it as Numba's own code would."""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from operator import index
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_128

ENTRY = "kernel"
MOST_RESULTS = 3

_Results = ctypes.c_int64 * (MOST_RESULTS + 1)
"""The last is where Numba describes an exception."""
_SEAL_BYTES = 16
_RETURNED = (0, -2)


def flatten(arguments: tuple[Any, ...]) -> tuple[tuple[object, ...], list[int]]:
    """What the code depends on in these arguments, and their words in Numba's convention."""
    kinds: list[object] = []
    words: list[int] = []
    for each in arguments:
        if isinstance(each, np.ndarray):
            kinds += each.dtype, each.ndim, each.flags.c_contiguous
            words += 0, 0, each.size, each.itemsize, each.ctypes.data, *each.shape, *each.strides
        elif isinstance(each, tuple):
            inner = flatten(each)
            kinds.append(inner[0])
            words += inner[1]
        else:
            kinds.append(int)
            words.append(index(each))
    return tuple(kinds), words


class MachineCode:
    def __init__(self, built: bytes, words: int) -> None:
        import llvmlite.binding as llvm

        self._results = built[0]
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(built[1:]))
        self._engine.finalize_object()
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + words))
        self._entry = prototype(self._engine.get_function_address(ENTRY))

    @classmethod
    def cached(
        cls, function: Any, kinds: object, words: int, build: Callable[[], bytes | None]
    ) -> "MachineCode | None":
        """A file is sealed with its source and its processor: a stale or torn one is built anew."""
        source = Path(function.__code__.co_filename)
        variant = xxh3_64_hexdigest(repr((kinds, _processor())).encode())
        name = f"{function.__module__}.{function.__name__}-{variant}.kernel"
        origin = source.read_bytes() + Path(__file__).with_name("compiling.py").read_bytes()
        paths = [folder / name for folder in _cache_folders(source)]
        for path in paths:
            with suppress(OSError):
                stored = path.read_bytes()
                if stored[:_SEAL_BYTES] == xxh3_128(origin + stored[_SEAL_BYTES:]).digest():
                    return cls(stored[_SEAL_BYTES:], words)
        if (built := build()) is None:
            return None
        for path in paths:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(xxh3_128(origin + built).digest() + built)
                break
        return cls(built, words)

    def run(self, words: list[int]) -> Any:
        """The caller keeps the arrays alive. ctypes gives up the interpreter's lock meanwhile."""
        results = _Results()
        if self._entry(results, ctypes.byref(results, 8 * MOST_RESULTS), *words) not in _RETURNED:
            raise ArithmeticError("a kernel failed, as by a division by zero")
        return results[0] if self._results == 1 else tuple(results[: self._results]) or None


def target_machine() -> Any:
    """A new one each time: an engine takes over the one that it is given."""
    import llvmlite.binding as llvm

    triple, cpu, features, _ = _processor()
    reloc = "static" if triple.startswith("x86") else "default"
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True
    )


@cache
def _processor() -> tuple[str, str, str, object]:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with suppress(RuntimeError):
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features, llvm.llvm_version_info


def _cache_folders(source: Path) -> Iterator[Path]:
    """Where Numba keeps its own: the first that can be written."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield source.with_name("__pycache__")
    with suppress(RuntimeError):  # A user may have no home.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "numba")
