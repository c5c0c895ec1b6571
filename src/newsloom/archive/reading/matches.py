"""Why a search found an article or a group."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from newsloom.models import Article, Event, Storyline
from newsloom.store import articles, earlier, tallies
from newsloom.store.ids import number_of
from newsloom.store.selection import Selection
from newsloom.text.search.context import Match, match_in_context
from newsloom.text.search.grammar import parse


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundArticle(Article):
    """An article with the places where a search matches it."""

    match: Match


def found_article(selection: Selection, article: Article) -> FoundArticle:
    own: dict[str, Any] = {field.name: getattr(article, field.name) for field in fields(Article)}
    match = match_in_context(parse(selection.query), article.title, article.text)
    return FoundArticle(**own, match=match)


def of_items(
    db: sqlite3.Connection, selection: Selection, items: Sequence[Article | Event | Storyline]
) -> dict[str, FoundArticle]:
    """By id. A group is shown by its newest selected article."""
    if not selection.query:
        return {}
    shown = {item.id or "": item for item in items if isinstance(item, Article)}
    if events := [number_of(item.id) for item in items if isinstance(item, Event)]:
        for event, picks in tallies.picks_by_event(db, selection, "events", events).items():
            shown[f"e{event}"] = articles.get(db, picks[-1].number)
    if storylines := [number_of(item.id) for item in items if isinstance(item, Storyline)]:
        for storyline, number in earlier.latest_of_each(db, selection, storylines, most=1):
            shown[f"s{storyline}"] = articles.get(db, number)
    return {key: found_article(selection, article) for key, article in shown.items()}
