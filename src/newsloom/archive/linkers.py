"""Linkers by name."""

import sqlite3
from collections.abc import Callable

from newsloom.errors import InputError
from newsloom.models import Progress

Linker = Callable[[sqlite3.Connection, Progress], None]
"""Places every new article in an event, and every new event in a storyline."""


def choose_linker(name: str) -> Linker:
    if name != "learned":
        raise InputError(f"no linker named {name!r}")
    from newsloom.archive.linking import link_new_articles

    return link_new_articles
