"""JSON Lines and JSON: a list of articles, one article, or an API's reply wrapped round them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import orjson

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.files import UNDECODED, File, bounded_lines
from newsloom.readers.records import Record
from newsloom.readers.tables.columns import map_columns
from newsloom.readers.values import as_text
from newsloom.text.tokens import squeeze

_LIST_NAMES = frozenset({"articles", "items", "results", "result", "data", "documents", "docs"})
_LIST_NAMES |= {
    "stories",
    "posts",
    "entries",
    "news",
    "records",
    "rows",
    "hits",
    "response",
    "list",
}
_GROUPS = ("_source", "fields", "meta_data")
"""Objects in which Elasticsearch, the Guardian's API and some scrapers put an article's fields."""
_DOS_END_OF_FILE = "\x1a"
_LONGEST_LABEL = 100
_MOST_LAYOUTS = 100
_WHOLE_CHARS = 4_000_000


def is_json_lines(file: File) -> bool:
    """Whether one of the first lines is a whole object, and not one in a list that is left open."""
    lines = [line.rstrip() for line in file.opening.lstrip().split("\n", 3)[:3] if line.strip()]
    if not lines or lines[0].endswith(("{", "[")) or lines[0].startswith("[{"):
        return False
    if file.suffix in (".jsonl", ".ndjson"):
        return True
    whole = (line.startswith('{"') and line.endswith("}") for line in lines)
    return len(lines) > 1 and file.suffix not in (".csv", ".md") and any(whole)


def json_line_records(file: File, chosen: Mapping[str, str]) -> Iterator[Record | Skip]:
    plain_layouts: set[tuple[str, ...]] = set()
    for number, line in enumerate(bounded_lines(file.text()), 1):
        if line and line.isspace():
            continue
        where = f"{file.name}:{number}"
        if line is None:
            yield Skip(where, limits.TOO_LONG)
            continue
        try:
            value = _parse(line, file)
        except InputError as error:
            if line.strip() != _DOS_END_OF_FILE:
                yield Skip(where, str(error))
            continue
        if type(value) is dict and tuple(value) in plain_layouts:
            yield Record(where, value)
            continue
        found = _articles_in(value, chosen)
        plain = found and found[0] is value and not value.keys() & _GROUPS
        if plain and len(plain_layouts) < _MOST_LAYOUTS:
            plain_layouts.add(tuple(value))
        for position, item in enumerate([value] if found is None else found, 1):
            yield _record(where if item is value else f"{where}#{position}", item)


def json_records(file: File, chosen: Mapping[str, str]) -> Iterator[Record | Skip]:
    for number, item in enumerate(_items(file, chosen), 1):
        where = f"{file.name}:{number}"
        yield Record(where, {"text": item}) if isinstance(item, str) else _record(where, item)


def _items(file: File, chosen: Mapping[str, str]) -> Iterator[Any]:
    text = file.text()
    start = text.read(_WHOLE_CHARS)
    try:
        values = iter([_parse(start, file)])
    except InputError:  # Too large to hold, several values in a row, or good up to some point.
        from newsloom.readers.tables.json_stream import stream_values

        values = stream_values(file, start, text, _LIST_NAMES)
    for value in values:
        if message := _error_message(value):
            raise file.error(f"an error reply, not news: {message}")
        found = _articles_in(value, chosen)
        yield from found if found is not None else _rows_of(value)


def _rows_of(value: object) -> list[Any]:
    return value if isinstance(value, list) else _longest_list(value) or [value]


def _error_message(value: object) -> str | None:
    """What an API says in place of articles."""
    if not isinstance(value, dict) or any(value.get(name) for name in ("title", *_LIST_NAMES)):
        return None
    error = value.get("error") or value.get("errors")
    if not error and str(value.get("status")).lower() not in ("error", "fail", "failed"):
        return None
    inner = error.get("message") if isinstance(error, dict) else error
    return squeeze(as_text(value.get("message") or inner or "no reason given"))[:300]


def _longest_list(value: object, depth: int = 0) -> list[Any]:
    """The rows of a file none of whose names are known."""
    if isinstance(value, list):
        return value if all(isinstance(item, dict) for item in value) else []
    if not isinstance(value, dict) or depth > 3:
        return []
    if any(isinstance(inner, str) and len(inner) > _LONGEST_LABEL for inner in value.values()):
        return []  # An article, whose lists are of authors or pictures.
    return max((_longest_list(inner, depth + 1) for inner in value.values()), key=len, default=[])


def _parse(text: str, file: File) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        if UNDECODED in text:
            raise InputError(file.undecodable) from None
    try:  # What Python's own writer allows: NaN, and half of an emoji.
        return json.loads(text.lstrip("\ufeff").rstrip(", \r\n"), strict=False)
    except RecursionError:
        raise InputError(limits.TOO_DEEP) from None
    except ValueError as error:
        raise InputError(f"not valid JSON ({str(error).partition(': line')[0]})") from None


def _record(where: str, item: object) -> Record | Skip:
    if not isinstance(item, dict):
        return Skip(where, "not a JSON object")
    return Record(where, _ungrouped(item))


def _ungrouped(item: dict[str, Any]) -> dict[str, Any]:
    for name in _GROUPS:
        if isinstance(item.get(name), dict):
            item = item[name] | {key: value for key, value in item.items() if key != name}
    return item


def _is_article(value: object, chosen: Mapping[str, str]) -> bool:
    return isinstance(value, dict) and map_columns(_ungrouped(value), chosen).has_words


def _articles_in(value: object, chosen: Mapping[str, str], depth: int = 0) -> list[Any] | None:
    """The list of articles that a value is or holds, if there is one."""
    if isinstance(value, list):
        if any(_is_article(item, chosen) and not _wrapped(item, chosen, depth) for item in value):
            return value
        children = value
    elif isinstance(value, dict):
        found = _wrapped(value, chosen, depth)
        if found is not None or _is_article(value, chosen):
            return found if found is not None else _from_columns(value) or [value]
        children = list(value.values())
    else:
        return None
    if depth > 4:
        return None
    return [row for item in children for row in _articles_in(item, chosen, depth + 1) or ()] or None


def _wrapped(value: dict[str, Any], chosen: Mapping[str, str], depth: int) -> list[Any] | None:
    """The articles under a name such as `articles`, unless the value has a body of its own."""
    if depth > 4 or any(isinstance(value.get(name), str) for name in ("text", "body", "content")):
        return None
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        columns = [str(column) for column in value["columns"]]  # pandas, orient="split".
        rows = (row for row in value["data"] if isinstance(row, list))
        return [dict(zip(columns, row, strict=False)) for row in rows]
    for name, inner in value.items():
        if name in _LIST_NAMES:
            if found := _articles_in(inner, chosen, depth + 1):
                return found
            if isinstance(inner, list) and not _is_article(value, chosen):
                return inner
    return None


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """Rows from an object of equally long columns, which is what pandas writes by default."""
    columns = list(value.values())
    if len(columns) < 2 or not all(isinstance(column, dict | list) for column in columns):
        return None
    if len({len(column) for column in columns}) > 1:
        return None
    cells = (column.values() if isinstance(column, dict) else column for column in columns)
    return [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
