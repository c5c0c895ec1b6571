"""Turn a template into a response, in the visitor's language and theme."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from typing import cast
from urllib.parse import quote, urlencode, urlsplit, urlunsplit

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment

from newsloom.archive.base import Filters
from newsloom.models import Citation
from newsloom.render.changes import change_phrase
from newsloom.render.escaping import printable
from newsloom.render.interface import Language
from newsloom.render.templating import Links, environment

LANGUAGE_COOKIE, THEME_COOKIE = "newsloom_language", "newsloom_theme"
COOKIE_SECONDS = 365 * 24 * 3600

_SECTIONS = {"a": "articles", "e": "events", "s": "storylines", "t": "threads"}
# Imported macros see only the environment's globals, which all requests share.
_FILTERS: ContextVar[Filters] = ContextVar("filters")


class _SiteLinks(Links):
    """A group's or a name's page is opened under the filters of the page that links to it."""

    def item(self, public_id: str | int) -> str | None:
        if not isinstance(public_id, str):
            return None
        if public_id.startswith("a"):
            return path_of(public_id)
        return address(path_of(public_id), **without(_FILTERS.get({}), "within"))

    def name(self, kind: str, name: str) -> str:
        kept = without(_FILTERS.get({}), "within", "query", "about", "mentions")
        return address(f"/names/{kind}/{quote(name, safe='')}", **kept)

    def citation(self, citation: Citation) -> str:
        return (
            f"/articles/{citation.article}?revision={citation.revision}&field={citation.field}"
            f"&start={citation.start}&end={citation.end}#cited"
        )


def path_of(public_id: str) -> str:
    return f"/{_SECTIONS[public_id[0]]}/{public_id}"


def without(filters: Filters, *names: str) -> Filters:
    return cast(Filters, {name: value for name, value in filters.items() if name not in names})


def address(path: str, /, **parameters: object) -> str:
    """Parameters that are None or empty are left out."""
    query = urlencode({name: v for name, v in parameters.items() if v or v == 0}, doseq=True)
    return f"{path}?{query}" if query else path


def here(request: Request, /, **changes: object) -> str:
    """This address with some parameters changed. Any change leads back to the first page."""
    given = request.query_params
    kept = {name: [value for value in given.getlist(name) if value] for name in given}
    dropped = dict.fromkeys(("page", "done", "token"))
    return address(quote(request.scope["path"]), **{**kept, **dropped, **changes})


def current(request: Request) -> str:
    """This very address, but for a token."""
    given = request.query_params
    return here(request, page=given.get("page"), done=given.get("done"))


def referring_page(request: Request) -> str:
    """The path and query of the page that sent this request."""
    with suppress(ValueError):
        parts = urlsplit(request.headers.get("referer", ""))
        if parts.netloc == request.headers.get("host"):
            return urlunsplit(("", "", parts.path, parts.query, ""))
    return "/"


@dataclass(frozen=True, slots=True)
class Page:
    """A template with its values, ready to be written in any language."""

    request: Request
    template: str
    status: int
    values: Mapping[str, object]
    """The filters of its `bar`, if it has one, are kept by its links."""
    address: str
    """Where a GET gives this page again."""

    def shown_to(self, visitor: Request) -> HTMLResponse:
        theme = visitor.cookies.get(THEME_COOKIE)
        template = templates(language_of(visitor)).get_template(self.template)
        outer = _FILTERS.set(getattr(self.values.get("bar"), "filters", Filters()))
        try:
            html = template.render(
                request=self.request,
                here=partial(here, self.request),
                own_address=self.address,
                done=getattr(self.request.state, "done", None),
                theme=theme if theme in ("light", "dark") else "auto",
                **self.values,
            )
        finally:
            _FILTERS.reset(outer)
        return HTMLResponse(printable(html), self.status)


def page(
    request: Request, template: str, /, *, status: int = 200, **values: object
) -> HTMLResponse:
    """The answer to a form is kept for a while, so that a change of language can show it again."""
    if request.method == "GET":
        made = Page(request, template, status, values, current(request))
    elif "route" in request.scope:
        key = secrets.token_hex(16)
        made = Page(Request(request.scope), template, status, values, f"/answers/{key}")
        request.app.state.site.answers.put(key, made)
    else:
        made = Page(request, template, status, values, referring_page(request))
    return made.shown_to(request)


def see_other(location: str) -> RedirectResponse:
    """Always to a path here, never to another site."""
    return RedirectResponse("/" + location.lstrip("/"), 303)


@cache
def templates(lang: Language) -> Environment:
    loaded = environment(lang, _SiteLinks(), ["newsloom.web"])
    loaded.globals.update(
        address=address, addresses=partial(partial, address), change_phrase=change_phrase
    )
    return loaded


def language_of(request: Request) -> Language:
    wish = request.cookies.get(LANGUAGE_COOKIE) or request.headers.get("accept-language", "")
    return "zh" if wish.lower().startswith("zh") else "en"
