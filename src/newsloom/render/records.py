"""Articles, events and storylines as records: flat for tables, or with their members."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from newsloom.models import Article, Elements, Event, Reference, Storyline, Timeline
from newsloom.render.data import to_plain

if TYPE_CHECKING:
    from newsloom.archive.reading.details import Member
    from newsloom.checking import Disagreement

TIMELINE_COLUMNS = ("date", "text", "sources")

_ELEMENTS = [field.name for field in fields(Elements)]
_ARTICLE = [
    *("id", "external_id", "title", "text", "date", "source", "url", "lang"),
    *("event", "storyline", "copy_of", "revision"),
]
_TOO_LONG_FOR_A_PAGE = {"text", "external_id", "revision", *_ELEMENTS}


def flat_columns(kind: type, extra: Sequence[str] = (), *, brief: bool = False) -> list[str]:
    """`extra` names the carried-through columns of articles."""
    if kind is Article:
        columns = [*_ARTICLE, *map(_extra_column, extra)]
    else:
        columns = [field.name for field in fields(kind) if field.name != "elements"] + _ELEMENTS
    return [column for column in columns if not brief or column not in _TOO_LONG_FOR_A_PAGE]


def flat_row(item: Article | Event | Storyline) -> dict[str, Any]:
    row = {field.name: getattr(item, field.name) for field in fields(item)}
    if isinstance(item, Article):
        return row | {_extra_column(name): value for name, value in item.extra.items()}
    return row | {kind: "; ".join(getattr(item.elements, kind)) for kind in _ELEMENTS}


def _extra_column(name: str) -> str:
    return f"extra.{name}" if name in _ARTICLE else name


def details_record(
    group: Event | Storyline,
    members: Sequence["Member"],
    disagreements: Sequence["Disagreement"],
    threads: Sequence[Storyline] = (),
) -> dict[str, Any]:
    """A group's own fields, then its members' with why each is there."""
    rows = [{**to_plain(each.item), "link": each.link, "reprints": each.copies} for each in members]
    record = {**to_plain(group), "members": rows, "disagreements": disagreements}
    return record if isinstance(group, Event) else {**record, "threads": threads}


def timeline_rows(timeline: Timeline, references: Sequence[Reference]) -> Iterator[dict[str, str]]:
    names = {each.article: each.url or each.source or each.title for each in references}
    for entry in timeline.entries:
        cited = (names[each.article] for one in entry.sentences for each in one.citations)
        yield {"date": entry.date, "text": entry.text, "sources": "; ".join(dict.fromkeys(cited))}
