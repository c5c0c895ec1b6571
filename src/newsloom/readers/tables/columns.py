"""Work out which column holds which field, from names in English and both Chinese scripts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from newsloom.readers.options import FIELDS, DateOrder
from newsloom.text.lexicon import word_table
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

# Where a tool gives a common name its own meaning: the columns that mark it, and that meaning.
_DIALECTS = {
    frozenset({"hostname", "source", "rawtext"}): {"url": "source"},  # trafilatura
    frozenset({"hostname", "source", "fingerprint"}): {"url": "source"},
    frozenset({"uniquekey", "authorname"}): {"source": "authorname"},  # Juhe headline API
}
_ARCHIVE_MARKS = frozenset({"external_id", "event", "storyline", "copy_of"})
_ARCHIVE_OWN = frozenset({"id", "revision", "event", "storyline", "copy_of"})
_ARCHIVE_FIELDS = {name: name for name in ("title", "text", "date", "source", "url", "lang")}
_NOT_NAME = lazy_regex(r"(?<=\w)\s*[(\[].*[)\]]|[\W_]+")


@dataclass(frozen=True, slots=True)
class ColumnMap:
    fields: Mapping[str, tuple[str, ...]]
    """For each field, the columns that may hold it, best first."""
    own: frozenset[str] = frozenset()
    """In Newsloom's own exports, the columns that describe the archive and not the article."""
    joined: frozenset[str] = frozenset()
    """The fields whose columns each hold a part, such as the year, the month and the day."""

    @property
    def has_words(self) -> bool:
        return bool(self.fields["title"] or self.fields["text"])


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a table's values add to the names of its columns."""

    found: tuple[tuple[str, str], ...] = ()
    """Fields, each with a column that comes before any that is named for it."""
    misnamed: frozenset[tuple[str, str]] = frozenset()
    """Fields, each with a column that is named for it but holds something else."""
    date_order: DateOrder | None = None
    doubt: str | None = None
    """What the table looks like, if not news."""
    columns: tuple[str, ...] = ()
    parts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Fields that are spread over several columns, each with those columns in order."""


NO_JUDGEMENT = Judgement()


@cache
def _ranks(field: str) -> dict[str, int]:
    return {alias: rank for rank, alias in enumerate(word_table("columns.fields")[field])}


@lru_cache(maxsize=4096)
def plain_name(column: str) -> str:
    """Without case, spacing, punctuation or a remark in brackets: `Date (UTC)` is `date`."""
    return _NOT_NAME.sub("", fold(column[:100])).replace("佈", "布")


def map_columns(
    columns: Iterable[str], chosen: Mapping[str, str], judgement: Judgement = NO_JUDGEMENT
) -> ColumnMap:
    """The user's choices come first, then what the values show, then names."""
    plain = {column: plain_name(column) for column in columns}
    own: frozenset[str] = frozenset()
    if plain.keys() >= _ARCHIVE_MARKS:
        own, chosen = _ARCHIVE_OWN, {**_ARCHIVE_FIELDS, "id": "external_id", **chosen}
        chosen = {"time": "", "fetched": "", **chosen}
    for marks, meanings in _DIALECTS.items():
        if marks <= set(plain.values()):
            chosen = {**meanings, **chosen}
    fields = {field: find_column(name, plain) for field, name in chosen.items()}
    taken = {column for found in fields.values() for column in found}
    spread = {field: names for field, names in judgement.parts if field not in fields}
    fields |= spread
    shown = {field: name for field, name in judgement.found if name in plain and name not in taken}
    for field in FIELDS:
        if field not in fields:
            ranks = _ranks(field)
            named = [name for name in plain if plain[name] in ranks and name not in taken]
            named.sort(key=lambda name: ranks[plain[name]])
            fitting = (name for name in named if (field, name) not in judgement.misnamed)
            first = [shown[field]] if field in shown else []
            fields[field] = tuple(dict.fromkeys([*first, *fitting]))
    return ColumnMap(fields, own, frozenset(spread))


def find_column(name: str, columns: Iterable[str]) -> tuple[str, ...]:
    """The column of exactly that name, or else the first that is spelled much like it."""
    if not name:
        return ()
    alike = [column for column in columns if plain_name(column) == plain_name(name)]
    alike.sort(key=lambda column: fold(column) != fold(name.strip()))
    return (name,) if name in alike else tuple(alike[:1])


def header_score(cells: Iterable[object], chosen: Mapping[str, str]) -> int:
    """How many fields a row names; 0 unless a title or a text is among them."""
    found = map_columns((cell for cell in cells if isinstance(cell, str)), chosen)
    return len(set().union(*found.fields.values())) if found.has_words else 0


def no_text_column(columns: Iterable[str]) -> str:
    names = [name[:30] for name in columns]
    listed = ", ".join(map(repr, names[:12])) + (", ..." if len(names) > 12 else "")
    return f"no title or text column among {listed}: name one with --column text=NAME"


def distinct_names(headings: Iterable[str]) -> list[str]:
    """One name for each, so that no cell is lost to a blank or repeated heading."""
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        name = heading or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
