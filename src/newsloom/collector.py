"""Python's cycle collector, set for a process that is Newsloom's alone."""

import atexit
import gc


def collect_seldom() -> None:
    """By default it walks the word tables again and again, and once more at exit, for nothing."""
    gc.set_threshold(400_000, 20, 50)
    atexit.register(gc.freeze)
