"""The costly results that pages and the API share, each computed once."""

from typing import TYPE_CHECKING, Literal

from newsloom import api
from newsloom.archive.base import Filters
from newsloom.archive.digests import Digest
from newsloom.archive.overviews import CitedSummary, CitedTimeline, cited_summary
from newsloom.web.visits import Visit

if TYPE_CHECKING:
    from newsloom.checking import Disagreement

Listed = Literal["articles", "events", "storylines"]


def summary(
    visit: Visit,
    group: str,
    *,
    words: int | None = None,
    chars: int | None = None,
    method: str = "learned",
    query: api.Strings = None,
) -> CitedSummary:
    options = api.SummaryOptions(words=words, chars=chars, method=method, query=query)
    return visit.remember(
        lambda: cited_summary(visit.archive.articles_of(group), **options),
        *("summary", group, options),
    )


def timeline(
    visit: Visit,
    group: str,
    *,
    dates: int | None = None,
    sentences: int | None = None,
    since: str | None = None,
    until: str | None = None,
    query: api.Strings = None,
) -> CitedTimeline:
    def compute() -> CitedTimeline:
        found = visit.archive.timeline(
            group, dates=dates, sentences=sentences, since=since, until=until, query=query
        )
        citations = (c for entry in found.entries for s in entry.sentences for c in s.citations)
        cited = {str(citation.article) for citation in citations}
        return CitedTimeline.of(found, [visit.archive.article(each) for each in cited])

    return visit.remember(compute, "timeline", group, dates, sentences, since, until, query)


def disagreements(visit: Visit, event: str) -> tuple["Disagreement", ...]:
    return visit.remember(lambda: visit.archive.disagreements(event), "disagreements", event)


def digest(
    visit: Visit,
    filters: Filters,
    *,
    limit: int,
    watchlist: str | None = None,
    after: int | None = None,
    words: int | None = None,
) -> Digest:
    """A watchlist's digest holds what is unread, and leaves it unread."""
    return visit.remember(
        lambda: visit.archive.digest(
            new=bool(watchlist),
            peek=True,
            watchlist=watchlist,
            after=after,
            limit=limit,
            words=words,
            **filters,
        ),
        *("digest", filters, limit, watchlist, after, words),
    )


def count(visit: Visit, what: Listed, filters: Filters, *, copies: bool = True) -> int:
    return visit.remember(
        lambda: visit.archive.count(what, copies=copies, **filters), "count", what, copies, filters
    )


def coverage(visit: Visit, filters: Filters) -> dict[str, int]:
    return visit.remember(lambda: visit.archive.coverage(**filters), "coverage", filters)


def outlets(visit: Visit, filters: Filters) -> dict[str, int]:
    return visit.remember(lambda: visit.archive.sources(**filters), "outlets", filters)


def languages(visit: Visit) -> dict[str, int]:
    return visit.remember(visit.archive.languages, "languages")
