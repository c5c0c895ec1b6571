"""Put the pages, the API and their guard together."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager, closing
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from newsloom.errors import NewsloomError
from newsloom.web import api, pages
from newsloom.web.access import BODY_BYTES, Guard
from newsloom.web.importing.refreshing import Refresher
from newsloom.web.responses.errors import on_error
from newsloom.web.site import Site
from newsloom.web.tokens import Token
from newsloom.web.writing import Writing

# Windows' registry may call these plain text, which a browser then refuses to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(
    db: str | PathLike[str],
    *,
    token: str | None = None,
    names: Iterable[str] = (),
    nli: str | None = None,
    refresh: float | None = None,
    method: str | None = None,
    model: str | None = None,
) -> FastAPI:
    """An ASGI app for the archive, which is made if it is missing.

    It answers to loopback and to the host `names`. With a `token` it also answers to any IP
    address, and every visitor must give the token. `nli` names the entailment model for checks.
    With `refresh`, it fetches the followed feeds at that interval in seconds. With `method`,
    "llm" or "abstractive", visitors can have `model` reword summaries, digests and answers.
    """
    writing = Writing(method, model) if method else None
    site = Site(Path(db).expanduser().resolve(), nli=nli, writing=writing)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(site), ExitStack() as stack:
            if refresh:
                stack.enter_context(closing(Refresher(site.path, site.jobs, refresh)))
            yield

    app = FastAPI(
        title="Newsloom",
        summary="Events, storylines, cited summaries, timelines and checks.",
        version=version("newsloom"),
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        lifespan=lifespan,
        form_limits={"max_part_size": BODY_BYTES, "max_fields": 20_000},
    )
    app.state.site = site
    app.state.token = Token(token) if token else None
    for kind in (NewsloomError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, on_error)
    app.add_middleware(Guard, token=app.state.token, names=names)
    app.include_router(api.router)
    app.include_router(pages.router)
    static = StaticFiles(packages=[("newsloom.render", "static"), ("newsloom.web", "static")])
    app.mount("/static", static)
    return app
