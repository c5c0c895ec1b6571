"""The results that are slow to make, as tasks that any process can compute."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from typing import Any, Generic, TypeVar, Unpack

from newsloom import api, checking
from newsloom.archive import Archive
from newsloom.archive.base import Filters
from newsloom.archive.names.results import Statements
from newsloom.archive.reading.digests import Digest
from newsloom.archive.reading.latest import latest_of
from newsloom.archive.reading.overviews import (
    CitedSummary,
    CitedTimeline,
    cited_summary,
    contents_key,
)
from newsloom.grouping.titles.naming import Untitled, storyline_titles
from newsloom.store.groups import Order
from newsloom.text.document import read_documents
from newsloom.text.elements import extract_elements

Result = TypeVar("Result")

QUICK_ARTICLES = 60
"""Up to this size, a storyline's summary and timeline take about a tenth of a second."""

FRONT_SENTENCES = (2,) * 3 + (1,) * 10
"""Of the latest development of each storyline on a front page."""

_TOP = 26
_MOST_PREPARED = 60
_WARMING_ARTICLES = 12


@dataclass(frozen=True, slots=True)
class Task(Generic[Result]):
    key: str
    """The same for as long as the result is."""
    compute: Callable[[Archive], Result]


def summary(
    archive: Archive,
    group: str,
    filters: Filters | None = None,
    **options: Unpack[api.SummaryOptions],
) -> Task[CitedSummary]:
    return _of_group(archive, group, filters or {}, _summary, options)


def timeline(
    archive: Archive, group: str, filters: Filters | None = None, **options: Any
) -> Task[CitedTimeline]:
    """`since` and `until` must be ISO days: "2d" would move with the archive's newest date."""
    return _of_group(archive, group, filters or {}, _timeline, options)


def digest(
    version: int,
    filters: Filters,
    *,
    limit: int | None = None,
    watchlist: str | None = None,
    after: int | None = None,
    words: int | None = None,
) -> Task[Digest]:
    """A watchlist's digest holds what is unread, and leaves it unread."""
    return _task(
        version,
        Archive.digest,
        new=bool(watchlist),
        peek=True,
        watchlist=watchlist or None,
        after=after,
        limit=limit,
        words=words,
        **filters,
    )


def latest(
    version: int, filters: Filters, sort: Order = "rank", offset: int = 0
) -> Task[dict[str, CitedSummary]]:
    lengths = FRONT_SENTENCES
    return _task(version, latest_of, filters=filters, lengths=lengths, sort=sort, offset=offset)


def statements(version: int, name: str, limit: int, filters: Filters) -> Task[Statements]:
    return _task(version, Archive.statements, name=name, limit=limit, **filters)


def worth_prefetching(archive: Archive, version: int) -> list[Task[Any]]:
    """What readers are likeliest to wait for, the largest storyline and the front page first."""
    largest = archive.storylines(sort="size", limit=_MOST_PREPARED)
    slow = [storyline for storyline in largest if storyline.articles > QUICK_ARTICLES]
    if not slow:
        return []
    ids = dict.fromkeys(each.id for each in (slow[0], *archive.storylines(limit=_TOP), *slow))
    tasks: list[Task[Any]] = [make(archive, each) for each in ids for make in (summary, timeline)]
    general = latest(version, {}), digest(version, {}), _task(None, _warm_speakers)
    return [*tasks[:2], *general, *tasks[2:]]


def warm_up() -> None:
    """Load the models, dictionaries and compiled kernels by using each of them once."""
    sample = api.read(str(files("newsloom") / "sample" / "articles.jsonl"))
    for lang in ("en", "zh"):
        articles = [article for article in sample if article.lang == lang][:_WARMING_ARTICLES]
        api.check(api.summarize(articles).text, articles)
        api.timeline(articles)
        checking.disagreements(articles)
        storyline_titles([Untitled(articles, extract_elements("", articles[0].text))])


def _warm_speakers(archive: Archive) -> int:
    """Load the models behind a name's statements."""
    return sum(len(each.attributions) for each in read_documents(archive.articles(limit=1)))


def _task(state: object, function: Callable[..., Result], **options: Any) -> Task[Result]:
    given = {name: value for name, value in sorted(options.items()) if value is not None}
    return Task(repr((state, function.__name__, given)), partial(function, **given))


def _of_group(
    archive: Archive,
    group: str,
    filters: Filters,
    function: Callable[..., Result],
    options: Mapping[str, Any],
) -> Task[Result]:
    """Keyed by the articles, so that all filters which select the same ones share a result."""
    task = _task(contents_key(archive.view(**filters), group), function, group=group, **options)
    compute: Callable[..., Result] = task.compute
    return Task(task.key, partial(compute, filters=filters))


def _summary(
    archive: Archive, group: str, filters: Filters, **options: Unpack[api.SummaryOptions]
) -> CitedSummary:
    view = archive.view(**filters)
    options.setdefault("lang", view.get(group).lang)
    return cited_summary(view.articles_of(group), **options)


def _timeline(archive: Archive, group: str, filters: Filters, **options: Any) -> CitedTimeline:
    articles = archive.view(**filters).articles_of(group)
    return CitedTimeline.of(api.timeline(articles, **options), articles)
