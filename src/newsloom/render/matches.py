"""A search's matches as plain text."""

from collections.abc import Iterator
from dataclasses import replace

from newsloom.archive.reading.view import ArticleOrder, View
from newsloom.models import Article
from newsloom.text.search.context import Excerpt

_COLUMN = "search_match"


def exported(
    view: View, form: str, *, sort: ArticleOrder, limit: int | None = None
) -> tuple[Iterator[Article], list[str]]:
    """The articles of an export, and its extra columns. Under a query, each shows its match."""
    articles = view.iter_articles(sort=sort, limit=limit)
    extra = view.extra_columns() if form == "csv" else []
    if not view.query:
        return articles, extra
    found = map(view.with_match, articles)
    if form in ("json", "jsonl"):
        return found, extra
    rows = (
        replace(each, extra={**each.extra, _COLUMN: _marked(each.match.text or each.match.title)})
        for each in found
    )
    return rows, list(dict.fromkeys([*extra, _COLUMN]))


def _marked(excerpt: Excerpt | None) -> str:
    pieces = excerpt.pieces() if excerpt else ()
    return " ".join("".join(f"«{text}»" if hit else text for text, hit in pieces).split())
