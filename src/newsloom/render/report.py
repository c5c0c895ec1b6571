"""An archive's top storylines as one HTML file to send to a colleague."""

from contextlib import closing
from dataclasses import dataclass

from newsloom import api
from newsloom.api import Strings, as_strings
from newsloom.archive import Archive, View
from newsloom.archive.base import Target
from newsloom.archive.reading.beginnings import new_storylines
from newsloom.archive.reading.overviews import CitedSummary, CitedTimeline, cited_summary
from newsloom.archive.reading.selected import Strand
from newsloom.days import Day
from newsloom.errors import InputError
from newsloom.models import Article, Citation, Event
from newsloom.render.html import document
from newsloom.render.interface import Language, language_for
from newsloom.render.quoting import marked_citations
from newsloom.render.templating import Links
from newsloom.workers import Workers

DEFAULT_STORYLINES = 12
_ALSO_NAMED = 24
_MOST_DATES = 12
_MOST_NEW = 8
_WORTH_WORKERS = 600
"""Articles. Fewer are told before a worker has loaded its models."""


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
    query: Strings = None,
    about: Strings = None,
    since: Day = None,
    until: Day = None,
    source: Strings = None,
    lang: str | None = None,
    within: Target | None = None,
    workers: int | None = None,
) -> str:
    """The top twelve storylines, or `limit`, told from the articles that match the filters.

    `interface` is the language of headings and dates. Left out, it follows the news.
    """
    limit = DEFAULT_STORYLINES if limit is None else limit
    if limit < 0:
        raise InputError(f"limit must be at least 0, not {limit}")
    query, source = as_strings(query), as_strings(source)
    with archive.snapshot():
        view = archive.view(
            query=query,
            about=about,
            since=since,
            until=until,
            source=source,
            lang=lang,
            within=within,
        )
        ranked = view.strands(limit=limit + _ALSO_NAMED)
        days = [day for day in view.coverage() if day <= (archive.now or "")]
        figures = view.period()
        return document(
            "report.html",
            interface or language_for([strand.storyline.title for strand in ranked]),
            _ReportLinks(),
            title=title,
            filters={"query": query, "about": as_strings(about), "source": source},
            now=view.now,
            period=(min(days, default=None), max(days, default=None)),
            figures=figures,
            begun=new_storylines(view, figures.now, limit=_MOST_NEW),
            totals=view.totals(),
            chapters=_chapters(view, ranked[:limit], workers),
            others=[strand.storyline for strand in ranked[limit:]],
        )


def _chapters(view: View, strands: list[Strand], workers: int | None) -> list[_Chapter]:
    views = [view.within(each.storyline) for each in strands]
    material = (
        (each, own.articles_of(each.storyline), own.coverage(), own.sources())
        for each, own in zip(strands, views, strict=True)
    )
    with closing(Workers(workers)) as pool:
        if strands[1:] and sum(each.storyline.articles for each in strands) >= _WORTH_WORKERS:
            pool.start()
            return list(pool.map(_chapter, material, chunk_size=1))
    return list(map(_chapter, material))


def _chapter(material: tuple[Strand, list[Article], dict[str, int], dict[str, int]]) -> _Chapter:
    told, articles, coverage, outlets = material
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
        coverage,
        outlets,
        {each: by_id[each.article] for one in sentences for each in marked_citations(one)},
    )
