"""How memory is reclaimed, in a process that is Newsloom's alone."""

import atexit
import gc
import sys
from contextlib import suppress

_GLIBC_TRIM_THRESHOLD, _GLIBC_MMAP_THRESHOLD = -1, -3


def collect_seldom() -> None:
    """By default Python walks the word tables again and again, and once more at exit, for nothing.

    glibc in turn hands each large array back to the system, which must then clear its pages again.
    """
    gc.set_threshold(400_000, 20, 50)
    atexit.register(gc.freeze)
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_GLIBC_MMAP_THRESHOLD, 32 << 20)
            mallopt(_GLIBC_TRIM_THRESHOLD, 64 << 20)
