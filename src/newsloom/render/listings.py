"""Lists of articles, events and storylines, and one of them in full, for a terminal."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table

from newsloom.grouping.threads.thread import Thread
from newsloom.models import Article, Elements, Event, Storyline
from newsloom.render import wording
from newsloom.render.terminal import ID_STYLE, Prose, clipped, labelled
from newsloom.text.tokens import squeeze

if TYPE_CHECKING:
    from newsloom.archive.reading.details import Link, Member
    from newsloom.archive.reading.matches import FoundArticle
    from newsloom.checking import Disagreement
    from newsloom.grouping.evolution import Evolution
    from newsloom.text.search.context import Excerpt

Item = Article | Event | Storyline


def list_view(items: Sequence[Item], found: Mapping[str, "FoundArticle"]) -> RenderableType:
    """A table. Where a search has `found` them, each has its match on a line below instead."""
    rows = [_row(item) for item in items]
    if found:
        return labelled(_found(row, found.get(row["id"])) for row in rows)
    table = Table(box=None, pad_edge=False, expand=True)
    for column in rows[0]:
        table.add_column(
            column,
            style=ID_STYLE if column == "id" else "" if column == "title" else "dim",
            justify="right" if column in ("articles", "events") else "left",
            ratio=1 if column == "title" else None,
            max_width=18 if column == "source" else None,
        )
    for row in rows:
        table.add_row(*(clipped(cell) for cell in row.values()))
    return table


def _found(row: dict[str, str], article: "FoundArticle | None") -> tuple[str, RenderableType]:
    public_id, title = row.pop("id"), row.pop("title")
    if "articles" in row:
        row["articles"] += " article" if row["articles"] == "1" else " articles"
    facts = (" · " + " · ".join(filter(None, row.values())), "dim")
    is_own = article is not None and article.title == title
    heading = article.match.title if article and is_own else None
    lines = [Prose(*(_marked(heading, "bold") if heading else [(squeeze(title), "bold")]), facts)]
    if article and (excerpt := article.match.text or (None if is_own else article.match.title)):
        origin = "" if article.id == public_id else f"{article.id}: "
        is_cut = excerpt is article.match.text and excerpt.end < len(article.text.rstrip())
        before = origin + "…" * (excerpt.start > 0)
        lines.append(Prose((before, "dim"), *_marked(excerpt, ""), ("…" * is_cut, "dim")))
    return public_id, Group(*lines)


def _marked(excerpt: "Excerpt", style: str) -> list[tuple[str, str]]:
    """The guillemets are for output that has no colour."""
    pieces = ((re.sub(r"\s+", " ", text), hit) for text, hit in excerpt.pieces())
    return [(f"«{text}»", "bold yellow") if hit else (text, style) for text, hit in pieces]


def article_view(article: Article, elements: Elements, link: "Link") -> Iterator[RenderableType]:
    yield Prose((f"{article.id} ", ID_STYLE), (article.title, "bold"))
    revision = f"revision {article.revision}" if article.revision > 1 else None
    facts = (article.source, article.date or "undated", article.lang, revision, article.url)
    yield Prose((" · ".join(filter(None, facts)), "dim"))
    why = f"a reprint of {article.copy_of}" if article.copy_of else wording.link_reason(link)
    yield Prose((f"In {article.event} of {article.storyline}: {why}", "dim"))
    yield _elements(elements)
    for paragraph in filter(str.strip, article.text.split("\n")):
        yield ""
        yield Prose(paragraph)


def group_view(
    group: Event | Storyline, members: Sequence["Member"], disagreements: Sequence["Disagreement"]
) -> Iterator[RenderableType]:
    yield group_heading(group)
    yield _elements(group.elements)
    yield ""
    yield labelled((member.item.id or "", _member(member)) for member in members)
    if disagreements:
        yield ""
        yield Prose(("Where the reports disagree", "bold"))
    for disagreement in disagreements:
        figures = (
            f"{figure.text} ({', '.join(dict.fromkeys(str(c.article) for c in figure.citations))})"
            for figure in disagreement.figures
        )
        updated = " (updated, latest first)" * disagreement.updated
        yield Prose(f"{disagreement.about}{updated}: {'; '.join(figures)}")


def group_heading(group: Event | Storyline) -> RenderableType:
    home = f" · in {group.storyline}" if isinstance(group, Event | Thread) else ""
    return Group(
        Prose((f"{group.id} ", ID_STYLE), (group.title, "bold")),
        Prose((wording.group_facts(group) + home, "dim")),
    )


def evolution_view(storyline: Storyline, evolution: "Evolution") -> Iterator[RenderableType]:
    yield group_heading(storyline)
    yield ""
    most = max(evolution.coverage.values(), default=1)
    yield labelled(
        (
            (day, clipped(f"{'█' * -(-40 * n // most)} {n}"))
            for day, n in evolution.coverage.items()
        ),
        "dim",
    )
    yield ""
    rows = []
    for turn in evolution.turns:
        lines = [Prose((f"{turn.event.start or 'undated'} ", "dim"), (turn.event.title, "bold"))]
        for label, elements in (("enter: ", turn.entering), ("leave: ", turn.leaving)):
            if names := "; ".join(names for _, names in wording.element_lines(elements)):
                lines.append(Prose((label, "dim"), names))
        rows.append((turn.event.id, Group(*lines)))
    yield labelled(rows)


def _row(item: Item) -> dict[str, str]:
    if isinstance(item, Article):
        facts = {"date": item.day, "source": item.source, "event": item.event}
    elif isinstance(item, Event):
        facts = {"date": item.start, "articles": f"{item.articles:,}", "in": item.storyline}
    else:
        facts = {"last": item.end, "state": item.state, "articles": f"{item.articles:,}"}
    cells = {"id": item.id, **facts, "title": _headline(item)}
    return {column: cell or "" for column, cell in cells.items()}


def _headline(item: Item) -> str:
    return item.title or (item.text[:120] if isinstance(item, Article) else "")


def _elements(elements: Elements) -> RenderableType:
    return labelled(
        ((label, Prose(names)) for label, names in wording.element_lines(elements)), "dim"
    )


def _member(member: "Member") -> RenderableType:
    item = member.item
    facts = _origin(item) if isinstance(item, Article) else wording.group_facts(item)
    lines = [
        Prose(_headline(item)),
        Prose((f"{facts} · {wording.link_reason(member.link)}", "dim")),
    ]
    lines += [Prose((f"reprinted as {copy.id}: {_origin(copy)}", "dim")) for copy in member.copies]
    return Group(*lines)


def _origin(article: Article) -> str:
    return " · ".join(filter(None, (article.source, article.day or "undated")))
