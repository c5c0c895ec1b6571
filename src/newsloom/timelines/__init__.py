"""Dated, cited timelines. Importing this loads nothing heavy."""

from collections.abc import Sequence
from datetime import date

from newsloom.models import Article, Timeline
from newsloom.timelines.request import Request, iso_day

__all__ = ["timeline"]


def timeline(
    articles: Sequence[Article],
    *,
    dates: int | None = None,
    sentences: int | None = None,
    since: str | None = None,
    until: str | None = None,
    query: Sequence[str] = (),
) -> Timeline:
    """The turning points in these articles, each under the day on which it happened.

    `dates` is the most entries and `sentences` the most sentences in each; left out, they follow
    from the material. `since` and `until` are ISO days that bound the entries' dates, not the
    articles'. `query` holds words or phrases to focus on, any one of which may match.
    """
    from newsloom.timelines.builder import build_timeline

    first, last = iso_day(since) if since else date.min, iso_day(until) if until else date.max
    asked = [item for item in ([query] if isinstance(query, str) else query) if item.strip()]
    return build_timeline(articles, Request(dates, sentences, first, last, asked))
