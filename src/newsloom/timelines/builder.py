"""From articles to a timeline, with a note on what was left out or why it is empty."""

from collections.abc import Sequence

from newsloom.developments.coverage import Coverage, read_coverage
from newsloom.developments.ranking import Developments, find_developments
from newsloom.models import Article, Timeline
from newsloom.timelines.request import Request
from newsloom.timelines.selection import choose_entries, days_within

_CHARS_READ = 5_000_000
"""More than for a brief: a great day is recalled far down many articles."""


def build_timeline(articles: Sequence[Article], request: Request) -> Timeline:
    undated = sum(not article.day for article in articles)
    found = find_developments(dated_coverage(articles), query=request.query)
    entries = choose_entries(found, request) if found else []
    notes = [] if entries else [_why_empty(articles, found, request)]
    if 0 < undated < len(articles):
        were = "article was" if undated == 1 else "articles were"
        notes.append(f"{undated:,} undated {were} left out.")
    return Timeline(tuple(entries), undated, " ".join(notes) or None)


def dated_coverage(articles: Sequence[Article]) -> Coverage | None:
    # Blanks stand in for the undated, because citations count positions.
    dated = [article if article.day else Article() for article in articles]
    return read_coverage(dated, chars=_CHARS_READ)


def _why_empty(articles: Sequence[Article], found: Developments | None, request: Request) -> str:
    if not articles:
        return "There are no articles."
    if not any(article.day for article in articles):
        return "No article has a date, so there is no timeline."
    if found is None:
        return "The dated articles hold no sentence that tells of a single day."
    if not days_within(found, request).any():
        return "These articles tell of nothing that happened in this range of dates."
    return f"No dated sentence {'matches the query' if request.query else 'can stand alone'}."
