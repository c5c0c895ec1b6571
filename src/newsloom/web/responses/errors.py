"""Every failure is a clear page or, under /api, one line of JSON."""

import logging

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from newsloom.errors import (
    ArchiveError,
    InputError,
    LockedError,
    NameTakenError,
    NewsloomError,
    NotFoundError,
    StaleError,
    log_fault,
)
from newsloom.render.data import to_json
from newsloom.text.search.symbols import QueryError
from newsloom.web.importing.jobs import BusyError
from newsloom.web.responses.html import page, referring_page

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # "no-referrer" would also blank the Origin header of this site's own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
"""Sent with every response."""

_log = logging.getLogger(__name__)

_STATUS = {
    NotFoundError: 404,
    StaleError: 409,
    NameTakenError: 409,
    InputError: 400,
    BusyError: 409,
    ArchiveError: 503,
}
_PLAINER = {
    "Not Found": "There is no page at this address.",
    "Content Too Large": "That is larger than this server accepts.",
}


def failure(request: Request, status: int, message: str) -> Response:
    message = message.encode(errors="replace").decode()
    if request.scope["path"].startswith("/api/"):
        response = Response(to_json({"error": message}), status, media_type="application/json")
    else:
        sender = "/" if request.method == "GET" else referring_page(request)
        response = page(
            request, "error.html", status=status, code=status, message=message, sender=sender
        )
    response.headers.update(HEADERS)
    return response


def on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, LockedError):
        error = BusyError()
    if isinstance(error, QueryError) and not request.scope["path"].startswith("/api/"):
        shown = page(request, "query_error.html", status=400, error=error)
        shown.headers.update(HEADERS)
        return shown
    if isinstance(error, NewsloomError):
        status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 500)
        return failure(request, status, str(error))
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        place = ".".join(part for part in problem["loc"][1:] if isinstance(part, str)) or "body"
        return failure(request, 422, f"{place}: {problem['msg']}")
    if isinstance(error, HTTPException):
        response = failure(request, error.status_code, _PLAINER.get(error.detail, error.detail))
        response.headers.update(error.headers or {})
        return response
    _log.error("%s %s: %s", request.method, request.scope["path"], log_fault(error))
    return failure(request, 500, "Newsloom failed at this. The server's log has the details.")
