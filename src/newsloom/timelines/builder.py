"""From articles to a timeline, with a note on what was left out or why it is empty."""

from collections.abc import Sequence

from newsloom.models import Article, Timeline
from newsloom.timelines.evidence import Evidence, gather_evidence
from newsloom.timelines.model import shipped_model
from newsloom.timelines.request import Request
from newsloom.timelines.selection import choose_entries


def build_timeline(articles: Sequence[Article], request: Request) -> Timeline:
    undated = sum(not article.day for article in articles)
    evidence = gather_evidence(articles)
    entries = choose_entries(evidence, request, shipped_model()) if evidence else []
    notes = [] if entries else [_why_empty(articles, evidence, request)]
    if 0 < undated < len(articles):
        were = "article was" if undated == 1 else "articles were"
        notes.append(f"{undated:,} undated {were} left out.")
    return Timeline(tuple(entries), undated, " ".join(notes) or None)


def _why_empty(articles: Sequence[Article], evidence: Evidence | None, request: Request) -> str:
    if not articles:
        return "There are no articles."
    if not any(article.day for article in articles):
        return "No article has a date, so there is no timeline."
    if evidence is None:
        return "The dated articles hold no sentence that tells of a single day."
    if not len(evidence.days_within(request.since, request.until)):
        return "These articles tell of nothing that happened in this range of dates."
    return f"No dated sentence {'matches the query' if request.query else 'can stand alone'}."
