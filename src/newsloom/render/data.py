"""JSON and CSV. A result's dataclass fields are its JSON names."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

import orjson

from newsloom.render.escaping import printable

# Spreadsheets skip leading white space, and East Asian ones take full-width signs for plain ones.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]| *\t")


def to_json(value: object, *, indent: bool = False) -> str:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(value, str, options | (orjson.OPT_INDENT_2 if indent else 0)).decode()


def to_plain(value: object) -> Any:
    """Dataclasses as dicts and tuples as lists, all the way down."""
    return orjson.loads(to_json(value))


def write_csv(out: TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """CSV that Excel opens with Chinese intact, with no formulas and no terminal escapes."""
    out.write("\ufeff")
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, dict | list | tuple):
        value = to_json(value)
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text
