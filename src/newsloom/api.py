"""The functions that need no archive. They take articles, dicts or plain strings."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from newsloom.days import Day, day_range, newest_day
from newsloom.fetch import is_url, read_url
from newsloom.models import Article, Elements, Skip, Summary, Timeline
from newsloom.readers import ReadOptions, read_rows
from newsloom.readers.records import to_articles
from newsloom.readers.sources import Map
from newsloom.readers.values import language_code, without_surrogates
from newsloom.text.language import detect_language
from newsloom.workers import map_in_order

if TYPE_CHECKING:
    from newsloom.checking import Entailment, Report

Document = str | Article | Mapping[str, Any]
Documents = Document | Iterable[Document]
Source = str | PathLike[str] | Article | Mapping[str, Any] | Iterable[Any]
"""A file, a folder, a URL or "-"; or rows: dicts, articles or a DataFrame."""

Strings = str | Iterable[str] | None


class SummaryOptions(TypedDict, total=False):
    """The keywords of `summarize`, for callers that pass them on."""

    words: int | None
    chars: int | None
    method: str
    model: str | None
    query: Strings
    lang: str | None
    explain: bool


def as_strings(given: Strings) -> tuple[str, ...]:
    strings = [given] if isinstance(given, str) else given or ()
    return tuple(without_surrogates(each.strip()) for each in strings if each.strip())


def page_mapper(workers: int | None) -> Map:
    """How readers spread the extraction of pages over workers."""
    return partial(map_in_order, workers=workers, chunk_size=8)


def rows_of(
    sources: Iterable[Source], options: ReadOptions | None, *, workers: int | None = None
) -> Iterator[Article | Skip]:
    options = options or ReadOptions()
    map_pages = page_mapper(workers)
    for source in sources:
        if isinstance(source, str) and is_url(source):
            yield from read_url(source, options)
        else:
            rows = [source] if isinstance(source, Article | Mapping) else source
            given = Path(rows) if isinstance(rows, PathLike) else rows
            yield from read_rows(given, options, map_pages=map_pages)


def read(*sources: Source, options: ReadOptions | None = None) -> list[Article]:
    """The articles in files, folders, URLs or rows. Each row that is skipped gives a warning."""
    articles = []
    for row in rows_of(sources, options):
        if isinstance(row, Skip):
            warnings.warn(f"skipped {row.where}: {row.reason}", stacklevel=2)
        else:
            articles.append(row)
    return articles


def summarize(
    documents: Documents,
    *,
    words: int | None = None,
    chars: int | None = None,
    method: str = "learned",
    model: str | None = None,
    query: Strings = None,
    lang: str | None = None,
    explain: bool = False,
) -> Summary:
    """A summary in which every sentence cites its sources.

    `words` and `chars` are ceilings, and each Chinese character counts as a word. `model` is for a
    neural `method`. `query` focuses the summary, `lang` keeps to the documents in one language, and
    `explain` gives each sentence a `why`. Raises `InputError` for a bad option.
    """
    options = SummaryOptions(
        words=words, chars=chars, method=method, model=model, query=query, explain=explain
    )
    options["lang"] = lang
    return summarize_each([to_articles(documents)], **options)[0]


def summarize_each(
    groups: Sequence[Sequence[Article]],
    *,
    query: Strings = None,
    lang: str | None = None,
    **options: Any,
) -> list[Summary]:
    """`summarize` for each group of articles. A few dozen are quicker together than one by one."""
    from newsloom import methods

    kept = [_in_language(articles, lang) for articles in groups]
    left = [articles for articles in kept if articles is not None]
    summaries = iter(methods.summarize_each(left, query=as_strings(query), **options))
    nothing = Summary("", (), f"No article is in the language {lang!r}.")
    return [nothing if articles is None else next(summaries) for articles in kept]


def _in_language(articles: Sequence[Article], lang: str | None) -> Sequence[Article] | None:
    """Blanks stand in for the others, because citations count positions. None if all are others."""
    if not lang or not articles:
        return articles
    code = language_code(lang)
    kept = [each if language_of(each) == code else Article() for each in articles]
    return kept if any(each.title or each.text for each in kept) else None


def summarize_by_language(
    documents: Documents,
    *,
    words: int | None = None,
    chars: int | None = None,
    method: str = "learned",
    model: str | None = None,
    query: Strings = None,
    lang: str | None = None,
    explain: bool = False,
) -> dict[str, Summary]:
    """A summary for each language, each within the budget. The commonest language comes first.

    The options are those of `summarize`. A language with nothing to say is left out, unless none
    has anything.
    """
    articles = to_articles(documents)
    counts = Counter(language_of(each) for each in articles if each.title or each.text)
    langs = [language_code(lang) or lang] if lang else [each for each, _ in counts.most_common()]
    options = SummaryOptions(
        words=words, chars=chars, method=method, model=model, query=query, explain=explain
    )
    found = {code: summarize(articles, **options | {"lang": code}) for code in langs or ["en"]}
    said = {code: summary for code, summary in found.items() if summary.sentences}
    return said or dict(list(found.items())[:1])


def language_of(article: Article) -> str:
    return article.lang or detect_language(f"{article.title}\n{article.text[:500]}")


def timeline(
    documents: Documents,
    *,
    query: Strings = None,
    dates: int | None = None,
    sentences: int | None = None,
    since: Day = None,
    until: Day = None,
) -> Timeline:
    """The turning points, each under the day on which it happened.

    `dates` is the most entries and `sentences` the most in each. `query` focuses the timeline, and
    `since` and `until` bound its entries.
    """
    from newsloom import timelines

    articles = to_articles(documents)
    first, last = day_range(since, until, now=newest_day(each.day for each in articles))
    return timelines.timeline(
        articles, query=as_strings(query), dates=dates, sentences=sentences, since=first, until=last
    )


def check(draft: str, sources: Documents, *, nli: "str | Entailment | None" = None) -> "Report":
    """Give each sentence of a draft a verdict. `nli` is "auto", "llm" or an entailment model."""
    from newsloom import checking

    if isinstance(nli, str):
        from newsloom.neural.entailment import load_entailment

        nli = load_entailment(nli)
    return checking.check(draft, to_articles(sources), nli=nli)


def elements(documents: Documents) -> Elements:
    """The locations, persons, organizations and keywords of one or more documents."""
    from newsloom.text.elements import combine_elements, extract_elements

    return combine_elements(extract_elements(a.title, a.text) for a in to_articles(documents))
