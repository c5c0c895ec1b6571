"""An archive's top storylines as one HTML file to send to a colleague."""

from collections import Counter
from dataclasses import dataclass
from typing import Unpack

from newsloom import api
from newsloom.archive import Archive
from newsloom.archive.base import Filters
from newsloom.archive.reading.browsing import outlet_counts
from newsloom.archive.reading.overviews import (
    CitedSummary,
    CitedTimeline,
    Strand,
    cited_summary,
    strands,
    totals,
)
from newsloom.errors import InputError
from newsloom.models import Article, Citation, Event
from newsloom.render.html import document
from newsloom.render.interface import Language, language_for
from newsloom.render.quoting import marked_citations
from newsloom.render.templating import Links

DEFAULT_STORYLINES = 12
_ALSO_NAMED = 24
_MOST_DATES = 12


@dataclass(frozen=True, slots=True)
class _Chapter:
    strand: Strand
    summary: CitedSummary
    timeline: CitedTimeline | None
    coverage: dict[str, int]
    outlets: dict[str, int]
    quoted: dict[Citation, Article]


class _ReportLinks(Links):
    def mark(self, event: Event) -> str:
        return f"#{event.storyline}"

    def citation(self, citation: Citation) -> str:
        return f"#quote-{citation.article}-{citation.field}-{citation.start}-{citation.end}"


def report(
    archive: Archive,
    *,
    limit: int | None = None,
    title: str | None = None,
    interface: Language | None = None,
    **filters: Unpack[Filters],
) -> str:
    """The top twelve storylines, or `limit`, told from the articles that match the filters.

    `interface` is the language of headings and dates. Left out, it follows the news.
    """
    limit = DEFAULT_STORYLINES if limit is None else limit
    if limit < 0:
        raise InputError(f"limit must be at least 0, not {limit}")
    filters["query"] = api.as_strings(filters.get("query"))
    filters["source"] = api.as_strings(filters.get("source"))
    with archive.snapshot():
        ranked = archive.storylines(limit=limit + _ALSO_NAMED, **filters)
        told = strands(archive, ranked[:limit], **filters)
        chapters = [_chapter(archive, strand, filters) for strand in told]
        days = [day for day in archive.coverage(**filters) if day <= (archive.now or "")]
        return document(
            "report.html",
            interface or language_for([storyline.title for storyline in ranked]),
            _ReportLinks(),
            title=title,
            filters=filters,
            now=archive.now,
            period=(min(days, default=None), max(days, default=None)),
            totals=totals(archive, **filters),
            chapters=chapters,
            others=ranked[limit:],
        )


def _chapter(archive: Archive, told: Strand, filters: Filters) -> _Chapter:
    within: Filters = {**filters, "within": filters.get("within") or told.storyline}
    articles = archive.articles(**within)[::-1]
    summary = cited_summary(articles)
    sentences = list(summary.sentences)
    timeline = None
    if len(told.events) > 1:
        dates = _MOST_DATES if len(told.events) > _MOST_DATES else None
        timeline = CitedTimeline.of(api.timeline(articles, dates=dates), articles)
        sentences += [sentence for entry in timeline.entries for sentence in entry.sentences]
    by_id: dict[str | int | None, Article] = {article.id: article for article in articles}
    return _Chapter(
        told,
        summary,
        timeline,
        Counter(article.day for article in articles if article.day),
        outlet_counts(Counter(article.source for article in articles if article.source)),
        {each: by_id[each.article] for one in sentences for each in marked_citations(one)},
    )
