"""The linker and the encoder that an archive was built with."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GroupingChoice:
    linker: str
    settings: Mapping[str, object]
    encoder: str | None


def read(db: sqlite3.Connection) -> GroupingChoice | None:
    row = db.execute("SELECT linker, settings, encoder FROM grouping_choice").fetchone()
    return GroupingChoice(row[0], json.loads(row[1]), row[2]) if row else None


def save(db: sqlite3.Connection, choice: GroupingChoice) -> None:
    """An archive that has no articles yet stays free to choose."""
    db.execute(
        "INSERT OR REPLACE INTO grouping_choice SELECT 1, ?, ?, ? FROM articles LIMIT 1",
        (choice.linker, json.dumps(choice.settings), choice.encoder),
    )
