"""The tools. An assistant reads each docstring and each description to learn their use."""

from typing import Annotated, Literal

from pydantic import Field

from newsloom.archive import Archive
from newsloom.errors import InputError
from newsloom.mcp import replies
from newsloom.mcp.replies import PAGE_CHARS, PAGE_ITEMS, Reply, one_page, reply

_DAY = "as 2025-03-04, or counted back from the archive's newest day, as 2d, 3w or 6m"
_MOST_DRAFT_CHARS = 20_000
_MOST_ALSO = 10

Query = Annotated[
    str | None,
    Field(
        max_length=1000,
        description='All words must occur. Also: "exact phrase", a OR b, -word, (brackets), '
        "prefix*, a NEAR/5 b, title:word.",
    ),
]
About = Annotated[
    str | None,
    Field(max_length=200, description="Only articles mainly about this person, body or place."),
]
Since = Annotated[str | None, Field(max_length=40, description=f"The first day, {_DAY}.")]
Until = Annotated[str | None, Field(max_length=40, description="The last day, written likewise.")]
Outlet = Annotated[str | None, Field(max_length=200, description="Only this outlet's articles.")]
Page = Annotated[int, Field(ge=1, le=10_000, description="A reply's next_page.")]
_Id = Annotated[str, Field(max_length=24)]
GroupId = Annotated[_Id, Field(description="A storyline (s3), a thread (t4) or an event (e7).")]


def search(
    archive: Archive,
    query: Query = None,
    kind: Annotated[
        Literal["storylines", "events", "articles"],
        Field(description="An event is one happening; a storyline is an affair of many events."),
    ] = "storylines",
    about: About = None,
    since: Since = None,
    until: Until = None,
    outlet: Outlet = None,
    page: Page = 1,
) -> Reply:
    """Find storylines, events or articles, the most relevant first, and get their ids.

    With no query it lists the biggest storylines, or the newest events or articles.
    """
    view = archive.view(query=query, about=about, since=since, until=until, source=outlet)
    window = {"limit": PAGE_ITEMS, "offset": (page - 1) * PAGE_ITEMS}
    if kind == "articles":
        found = view.articles(sort="relevance" if query else "date", copies=False, **window)
        results = [
            replies.article(each, view.with_match(each).match if query else None) for each in found
        ]
    elif kind == "events":
        events = view.events(sort="relevance" if query else "date", **window)
        results = list(map(replies.group, events))
    else:
        storylines = view.storylines(sort="relevance" if query else "rank", **window)
        results = list(map(replies.group, storylines))
    total = view.count(kind, copies=False)
    return reply(
        newest_day=archive.now,
        total=total,
        results=results,
        next_page=page + 1 if total > page * PAGE_ITEMS else None,
    )


def ask(
    archive: Archive,
    question: Annotated[
        str, Field(max_length=500, description="One fact, with names, in the news's language.")
    ],
    within: Annotated[_Id | None, Field(description="Only in this storyline or event.")] = None,
    about: About = None,
    since: Since = None,
    until: Until = None,
    outlet: Outlet = None,
) -> Reply:
    """Get up to three quoted sentences that answer a question, best first.

    They are picked by their words, so read whether they do answer. With none, the archive
    does not seem to say: try other words, and otherwise tell the user so.
    """
    found = archive.ask(
        question, within=within, about=about, since=since, until=until, source=outlet
    )
    return reply(
        sentences=[replies.answer(each, archive) for each in found.sentences],
        disagreements=[replies.disagreement(each, archive) for each in found.disagreements] or None,
        nearest_articles=[
            replies.article(archive.article(str(each.article)))
            for each in found.references
            if not found.sentences
        ]
        or None,
        note=found.note,
    )


def digest(
    archive: Archive,
    query: Query = None,
    about: About = None,
    since: Since = None,
    until: Until = None,
    outlet: Outlet = None,
    page: Page = 1,
) -> Reply:
    """What mattered in a period, the most important first. By default, the last seven days."""
    found = archive.digest(query=query, about=about, since=since, until=until, source=outlet)
    items, next_page = one_page(found.items, page)
    return reply(
        since=found.since,
        until=found.until,
        articles=found.articles,
        items=[
            {
                "storyline": replies.group(item.storyline),
                "sentences": [replies.sentence(each, archive) for each in item.summary.sentences],
            }
            for item in items
        ],
        also=None if next_page else list(map(replies.group, found.others[:_MOST_ALSO])),
        note=found.note,
        next_page=next_page,
    )


def brief(
    archive: Archive,
    id: GroupId,
    words: Annotated[int | None, Field(ge=20, le=600, description="A ceiling on length.")] = None,
    focus: Annotated[str | None, Field(max_length=200, description="Words to dwell on.")] = None,
) -> Reply:
    """Where an affair stands, then how it began and turned, in dated, quoted sentences."""
    summary = archive.summarize(id, words=words, query=focus)
    threads = archive.threads(id) if id.strip().lower().startswith("s") else []
    return reply(
        sentences=[replies.sentence(each, archive) for each in summary.sentences],
        threads=list(map(replies.group, threads)) or None,
        note=summary.note,
    )


def timeline(
    archive: Archive,
    id: GroupId,
    dates: Annotated[int | None, Field(ge=1, le=100, description="How many days to tell.")] = None,
    since: Since = None,
    until: Until = None,
    page: Page = 1,
) -> Reply:
    """An affair's turning points in order, each under the day on which it happened."""
    found = archive.timeline(id, dates=dates, sentences=1, since=since, until=until)
    entries, next_page = one_page(found.entries, page)
    return reply(
        entries=[
            {"date": each.date, "sentences": [replies.sentence(s, archive) for s in each.sentences]}
            for each in entries
        ],
        note=found.note,
        next_page=next_page,
    )


def article(
    archive: Archive,
    id: Annotated[_Id, Field(description="An article, such as a12.")],
    start: Annotated[int, Field(ge=0, description="A citation's start, or next_start.")] = 0,
    revision: Annotated[
        int | None,
        Field(ge=1, le=10**6, description="A citation's revision; by default the newest."),
    ] = None,
) -> Reply:
    """Read an article's own text, 6,000 characters at a time."""
    found, end = archive.article(id, revision=revision), start + PAGE_CHARS
    return reply(
        **replies.article(found),
        start=start,
        quoted_text=found.text[start:end],
        next_start=end if end < len(found.text) else None,
    )


def compare(
    archive: Archive,
    subjects: Annotated[
        list[Annotated[str, Field(max_length=200)]],
        Field(min_length=1, max_length=6, description="Names, or else searches."),
    ],
    since: Since = None,
    until: Until = None,
    outlet: Outlet = None,
) -> Reply:
    """How much each was covered: counts, share of voice, change, and the event behind each peak."""
    found = archive.compare(subjects, since=since, until=until, source=outlet)
    return reply(
        counted_by=found.by,
        since=found.since,
        until=found.until,
        step=found.step,
        subjects=list(map(replies.subject, found.subjects)),
    )


def check(
    archive: Archive,
    draft: Annotated[str, Field(max_length=_MOST_DRAFT_CHARS, description="The text itself.")],
    sources: Annotated[
        list[_Id],
        Field(min_length=1, max_length=30, description="Ids of articles, events or storylines."),
    ],
    page: Page = 1,
) -> Reply:
    """Check your own draft against the news that it rests on, before you give it to the user.

    Only `stated` and `deduced` are verified. Mend or drop what is `contradicted` or `not_found`.
    For `cannot_tell`, read the evidence and judge for yourself. Problems come first.
    """
    if not draft.strip():
        raise InputError("the draft is empty")
    report = archive.check(draft, sources)
    worst_first = sorted(
        report.findings, key=lambda f: (not f.is_problem, f.verdict != "cannot_tell")
    )
    findings, next_page = one_page(worst_first, page)
    return reply(
        verdict=report.verdict,
        sentences={each: report.count(each) for each in ("verified", "problem", "unsure")},
        findings=[replies.finding(each, draft, archive) for each in findings],
        next_page=next_page,
    )


TOOLS = (search, ask, digest, brief, timeline, article, compare, check)
