"""Who may ask what: the Host header, the token, cross-site writes and the size of a request."""

from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.web.responses.errors import HEADERS, failure
from newsloom.web.responses.html import current, page, referring_page, see_other
from newsloom.web.tokens import Token

UPLOAD_BYTES = 500_000_000
BODY_BYTES = 20_000_000

_UPLOAD_PATHS = ("/uploads", "/api/imports", "/api/previews")
_OPEN_PATHS = ("/sign-in", "/sign-out", "/preferences")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, *, token: Token | None, names: Iterable[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in names}
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["method"] == "HEAD":  # FastAPI routes only GET. The server drops the body.
            scope = {**scope, "method": "GET"}
        request = Request(scope)
        limit = UPLOAD_BYTES if scope["path"] in _UPLOAD_PATHS else BODY_BYTES
        answer = self._refusal(request) or self._sign_in(request) or _too_large(request, limit)
        await (answer or RequestBodyLimitMiddleware(self._app, limit))(
            scope, receive, send_with_headers
        )

    def _refusal(self, request: Request) -> Response | None:
        if not self._is_own_host(request.headers.get("host", "")):
            message = "This server does not answer to that host name. See --allow-host."
            return failure(request, 400, message)
        if request.method != "GET" and _is_cross_site(request):
            return failure(request, 403, "Another site may not change this archive.")
        return None

    def _is_own_host(self, header: str) -> bool:
        """A stranger's name can be made to lead here; a bare IP address cannot be rebound."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
            return (
                is_loopback(host) or host in self._names or bool(self._token and ip_address(host))
            )
        except ValueError:
            return False

    def _sign_in(self, request: Request) -> Response | None:
        """Ask for the token, or move it out of a page's address and into a cookie."""
        path, token = request.scope["path"], self._token
        if token is None or path in _OPEN_PATHS or path.startswith("/static/"):
            return None
        for_programs = path.startswith("/api/") or path == "/feed.atom"
        in_address = "token" in request.query_params and request.method == "GET"
        if token.admits(request):
            moves = in_address and not for_programs
            return token.sign_in(request, see_other(current(request))) if moves else None
        if for_programs:
            response = failure(request, 401, "This archive needs its token.")
        else:
            wanted = current(request) if request.method == "GET" else referring_page(request)
            response = page(request, "sign_in.html", status=401, wanted=wanted, wrong=in_address)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response


def _too_large(request: Request, limit: int) -> Response | None:
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > limit:
        return failure(request, 413, f"That is larger than the limit of {limit // 10**6} MB.")
    return None


def _is_cross_site(request: Request) -> bool:
    """Browsers send one of these headers with every write. Other clients send neither."""
    if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return True
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]
