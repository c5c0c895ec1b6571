"""Turn a template into a response, in the visitor's language and theme."""

from functools import cache, partial
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment

from newsloom.models import Citation
from newsloom.render.interface import Language
from newsloom.render.templating import Links, environment

LANGUAGE_COOKIE, THEME_COOKIE = "newsloom_language", "newsloom_theme"
COOKIE_SECONDS = 365 * 24 * 3600

_SECTIONS = {"a": "articles", "e": "events", "s": "storylines"}


class _SiteLinks(Links):
    def item(self, public_id: str | int) -> str | None:
        return path_of(public_id) if isinstance(public_id, str) else None

    def name(self, kind: str, name: str) -> str:
        return f"/names/{kind}/{quote(name, safe='')}"

    def citation(self, citation: Citation) -> str:
        return (
            f"/articles/{citation.article}?revision={citation.revision}&field={citation.field}"
            f"&start={citation.start}&end={citation.end}#cited"
        )


def path_of(public_id: str) -> str:
    return f"/{_SECTIONS[public_id[0]]}/{public_id}"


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


def page(
    request: Request, template: str, /, *, status: int = 200, **values: object
) -> HTMLResponse:
    theme = request.cookies.get(THEME_COOKIE)
    html = (
        templates(language_of(request))
        .get_template(template)
        .render(
            request=request,
            here=partial(here, request),
            theme=theme if theme in ("light", "dark") else "auto",
            **values,
        )
    )
    return HTMLResponse(html, status)


def see_other(location: str) -> RedirectResponse:
    return RedirectResponse(location, 303)


@cache
def templates(lang: Language) -> Environment:
    loaded = environment(lang, _SiteLinks(), ["newsloom.web"])
    loaded.globals.update(address=address, addresses=partial(partial, address))
    return loaded


def language_of(request: Request) -> Language:
    wish = request.cookies.get(LANGUAGE_COOKIE) or request.headers.get("accept-language", "")
    return "zh" if wish.lower().startswith("zh") else "en"
