"""Answers, summaries, timelines, checks and elements, of the archive or of a caller's texts."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from newsloom import api
from newsloom.answers.results import Answer
from newsloom.archive.base import Filters
from newsloom.archive.reading.overviews import CitedSummary, CitedTimeline, cited_summary
from newsloom.checking import Report
from newsloom.days import day_range
from newsloom.errors import InputError
from newsloom.models import Article, Entity
from newsloom.readers.records import to_articles
from newsloom.render.data import to_json
from newsloom.text.elements import extract_elements
from newsloom.text.entities import find_entities
from newsloom.web.api.shapes import Body
from newsloom.web.caching import tasks
from newsloom.web.context import Context, Filtered
from newsloom.web.pages.asking import answer_to

router = APIRouter(tags=["Summarize and check"])

Count = Annotated[int | None, Field(ge=1, le=10**6)]
Focus = Annotated[list[str] | None, Query(description="What to focus on. Repeat for OR.")]
Outlets = Annotated[list[str] | None, Query(description="Only this outlet. May be repeated.")]
Method = Literal["learned", "first", "lead", "lexrank", "textrank", "mmr", "centroid"]
"""Only those that need no model, whose name would be a path on the server."""


class Row(Body):
    id: str | int | None = None
    """Ignored, so that a row of a batch file can be sent as it is."""


class Material(Row):
    documents: list[str | dict[str, Any]] | None = None
    """Texts, or objects with a title, text and date. Citations give their positions."""
    target: str | list[str] | None = None
    """In place of documents: ids in the archive."""

    def articles(self, context: Context) -> list[Article]:
        if self.documents is not None and self.target is None:
            return to_articles(self.documents)
        if self.target and self.documents is None:
            return context.archive.articles_of(self.target)
        raise InputError('give either "documents" or "target"')


class SummaryRequest(Material):
    words: Count = None
    chars: Count = None
    method: Method = "learned"
    query: str | list[str] | None = None
    lang: str | None = None
    """Only the documents in this language."""
    explain: bool = False


class TimelineRequest(Material):
    dates: Count = None
    sentences: Count = None
    since: str | None = None
    until: str | None = None
    query: str | list[str] | None = None


class CheckRequest(Material):
    summary: str
    """The draft to check."""


class ElementsRequest(Row):
    text: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class TextElements:
    entities: list[Entity]
    keywords: tuple[str, ...]


@router.get("/ask", response_model=Answer)
def ask(
    context: Context,
    filters: Filtered,
    question: Annotated[str, Query(description="In the language of the news.")],
) -> Response:
    """Up to three cited sentences that answer, best first; none if the archive does not say."""
    # Written whole: the declared shape would lose the verdict of a model's sentence.
    return Response(to_json(answer_to(context, question, filters)), media_type="application/json")


@router.get("/storylines/{id}/summary", name="storyline_summary")
@router.get("/events/{id}/summary", name="event_summary")
def group_summary(
    context: Context,
    id: str,
    words: Count = None,
    chars: Count = None,
    method: Method = "learned",
    query: Focus = None,
    since: str | None = None,
    until: str | None = None,
    source: Outlets = None,
    lang: str | None = None,
) -> CitedSummary:
    """A cited summary of the articles that pass the filters. `words` and `chars` are ceilings."""
    filters = Filters(since=since, until=until, source=source)
    return context.result(
        tasks.summary(
            context.archive,
            id,
            filters,
            words=words,
            chars=chars,
            method=method,
            query=query,
            lang=lang,
        )
    )


@router.get("/storylines/{id}/timeline")
def storyline_timeline(
    context: Context,
    id: str,
    dates: Count = None,
    sentences: Count = None,
    since: str | None = None,
    until: str | None = None,
    query: Focus = None,
    source: Outlets = None,
    lang: str | None = None,
) -> CitedTimeline:
    """The turning points, each under its day. `since` and `until` bound only the entries."""
    since, until = day_range(since, until, now=context.archive.now)
    options = {"dates": dates, "sentences": sentences, "since": since, "until": until}
    filters = Filters(source=source, lang=lang)
    return context.result(tasks.timeline(context.archive, id, filters, query=query, **options))


@router.post("/summarize")
def summarize(context: Context, asked: SummaryRequest) -> CitedSummary:
    """A cited summary of any documents or ids."""
    options = asked.model_dump(exclude=set(Material.model_fields))
    return cited_summary(asked.articles(context), **options)


@router.post("/timeline")
def timeline(context: Context, asked: TimelineRequest) -> CitedTimeline:
    """A cited timeline of any dated documents or ids."""
    articles, options = (
        asked.articles(context),
        asked.model_dump(exclude=set(Material.model_fields)),
    )
    return CitedTimeline.of(api.timeline(articles, **options), articles)


@router.post("/check")
def check(context: Context, asked: CheckRequest) -> Report:
    """Give each detail of a draft a verdict, with its evidence."""
    return api.check(asked.summary, asked.articles(context), nli=context.site.nli)


@router.post("/elements")
def elements(asked: ElementsRequest) -> TextElements:
    """The place of every name in a text, and its keywords."""
    keywords = extract_elements(asked.title, asked.text).keywords
    return TextElements(find_entities(asked.text), keywords)
