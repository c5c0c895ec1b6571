"""Read candidates and references: plain text with one summary a line, or JSON Lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal

import orjson

from newsloom.errors import InputError
from newsloom.readers.files import text_lines

Role = Literal["candidate", "reference"]

_KEYS = {
    "candidate": ("candidate", "prediction", "hypothesis", "summary", "text", "sentences"),
    "reference": ("references", "reference", "target", "summary", "text", "sentences"),
}
_JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}


@dataclass(frozen=True, slots=True)
class SummaryFile:
    summaries: list[Any]
    """Candidates or references in the shapes that `rouge` takes."""
    ids: list[str] | None = None
    """Each row's id, if every row has one of its own."""
    failed: int = 0
    """How many rows hold an error from `summarize --batch`. They count as empty summaries."""
    blank_tail: int = 0
    """How many blank lines end a plain text file."""

    def fitted(self, count: int) -> "SummaryFile":
        """Without the blank lines at the end that the other side has no summaries for."""
        spare = min(self.blank_tail, len(self.summaries) - count)
        if spare <= 0:
            return self
        return replace(self, summaries=self.summaries[:-spare], blank_tail=self.blank_tail - spare)

    def in_order_of(self, ids: Sequence[str] | None) -> list[Any]:
        """Matched by id where both sides share ids; otherwise by position."""
        if ids is None or self.ids is None or set(ids).isdisjoint(self.ids):
            return self.summaries
        by_id = dict(zip(self.ids, self.summaries, strict=True))
        if len(ids) != len(by_id):
            raise InputError(
                f"the counts of candidates ({len(by_id)}) and references ({len(ids)}) differ"
            )
        if missing := [key for key in ids if key not in by_id]:
            raise InputError(f"no candidate has the id {missing[0]!r}, which a reference has")
        return [by_id[key] for key in ids]


def read_summaries(source: str | Path, role: Role) -> SummaryFile:
    """In plain text a blank line is an empty summary; in JSON Lines it is nothing."""
    lines = list(text_lines(source))
    if not _is_json_lines(source, lines):
        blank = takewhile(lambda line: not line.strip(), reversed(lines))
        return SummaryFile(lines, blank_tail=len(list(blank)))
    summaries, ids, failed = [], [], 0
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{source}:{number}: not valid JSON: {error.msg}") from error
        fields = row if isinstance(row, dict) else {"text": row}
        key = next((key for key in _KEYS[role] if fields.get(key) is not None), None)
        if key is None and role == "candidate" and "error" in fields:
            failed += 1
        elif key is None:
            raise InputError(f"{source}:{number}: no {role}; expected {' or '.join(_KEYS[role])}")
        summaries.append(_shape(fields[key], key, role) if key else "")
        if fields.get("id") is not None:
            ids.append(str(fields["id"]))
    return SummaryFile(summaries, ids if len(set(ids)) == len(summaries) else None, failed)


def _is_json_lines(source: str | Path, lines: list[str]) -> bool:
    if _JSON_SUFFIXES.intersection(map(str.lower, Path(source).suffixes[-2:])):
        return True
    first = next(filter(str.strip, lines), "")
    try:
        row = orjson.loads(first)
    except orjson.JSONDecodeError:
        return False
    # "[1]" is a footnote mark, not a list of sentences.
    return isinstance(row, dict) or (isinstance(row, list) and '"' in first)


def _shape(value: Any, key: str, role: Role) -> Any:
    """A list of strings is one summary's sentences, except under "references"."""
    if not isinstance(value, list) or key == "references":
        return value
    if value and all(isinstance(item, list) for item in value):
        return value
    sentences = [item.get("text") if isinstance(item, dict) else item for item in value]
    return [sentences] if role == "reference" else sentences
