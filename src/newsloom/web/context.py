"""What one request has to work with: its own view of the archive, the cache, and its filters."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, cast

from fastapi import Depends, Query, Request

from newsloom.api import as_strings
from newsloom.archive import Archive
from newsloom.archive.base import Filters
from newsloom.archive.reading.digests import Digest
from newsloom.errors import InputError
from newsloom.models import Summary
from newsloom.render.interface import Interface, interface
from newsloom.web.announcements import announced
from newsloom.web.caching.tasks import Task
from newsloom.web.responses.html import language_of
from newsloom.web.site import Site
from newsloom.web.writing import Prose

Result = TypeVar("Result")

_QUERY = 'Words to find, with AND, OR, NOT, brackets, "phrase", prefix*, NEAR/5 and title:.'
_WAIT_FOR_WRITER_SECONDS = 2
_PAGE_WAITS_SECONDS, _REFILL_WAITS_SECONDS = 0.1, 0.7


@dataclass(frozen=True, slots=True)
class RequestContext:
    request: Request
    site: Site
    archive: Archive
    version: int

    @property
    def ui(self) -> Interface:
        """The words of the visitor's language."""
        return interface(language_of(self.request))

    def remember(self, compute: Callable[[], Result], *key: object) -> Result:
        """The result, computed only once for this key while the archive is unchanged."""
        return self.site.cache.get((self.version, repr(key)), compute)

    def begin(self, task: Task[Any]) -> None:
        """Have another core start on it, if one is free. Ask for its `result` all the same."""
        self.site.prefetcher.offer(task)

    def result(self, task: Task[Result]) -> Result:
        """Computed here and now, unless it is known or under way."""
        self.site.prefetcher.join(task)
        found = self.site.prefetcher.results.get(task.key, lambda: task.compute(self.archive))
        return cast(Result, self.worded(found)) if isinstance(found, Summary | Digest) else found

    def worded(self, quoted: Prose) -> Prose:
        """In the words of the server's model, if the address has `written=1`."""
        self.request.state.offers_rewriting = self.site.writing is not None
        if self.request.query_params.get("written") not in ("1", "true"):
            return quoted
        if not self.site.writing:
            raise InputError("This server has no model: start it with --method llm.")
        return self.site.writing.rewritten(quoted)

    def results_soon(self, *tasks: Task[Any]) -> list[Any]:
        """Each result, or None for one that is still being made after a short wait."""
        is_refill = "wait" in self.request.headers.get("Prefer", "")
        seconds = _REFILL_WAITS_SECONDS if is_refill else _PAGE_WAITS_SECONDS
        late = self.site.prefetcher.prioritize(tasks, seconds=seconds)
        return [None if task in late else self.result(task) for task in tasks]


def _open_context(request: Request) -> Iterator[RequestContext]:
    site: Site = request.app.state.site
    version = site.version()
    with (
        Archive(site.path, create=False, wait_seconds=_WAIT_FOR_WRITER_SECONDS) as archive,
        archive.snapshot() if request.method == "GET" else nullcontext(),
    ):
        if done := request.query_params.get("done"):
            request.state.done = announced(archive, done)
        yield RequestContext(request, site, archive, version)


def _read_filters(
    query: Annotated[list[str] | None, Query(description=_QUERY)] = None,
    about: Annotated[list[str] | None, Query(description="A name that they are about.")] = None,
    mentions: Annotated[list[str] | None, Query(description="A name that they have.")] = None,
    since: Annotated[str, Query(description="First day: 2025-03-04, or 2d, 3w, 6m back.")] = "",
    until: Annotated[str, Query(description="Last day, written like since.")] = "",
    source: Annotated[list[str] | None, Query(description="An outlet. May be repeated.")] = None,
    lang: Annotated[str, Query(description="A language, such as en or zh.")] = "",
    within: Annotated[str, Query(description="The id of an event or a storyline.")] = "",
) -> Filters:
    filters = Filters(
        query=as_strings(query),
        about=as_strings(about),
        mentions=as_strings(mentions),
        since=since.strip(),
        until=until.strip(),
        source=as_strings(source),
        lang=lang.strip(),
        within=within.strip(),
    )
    return cast(Filters, {name: value for name, value in filters.items() if value})


Context = Annotated[RequestContext, Depends(_open_context, scope="function")]
Filtered = Annotated[Filters, Depends(_read_filters)]
"""Only the filters that were given."""
