"""Who may ask what: the Host header, the token, cross-site writes and the size of a request."""

from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.web.responses.errors import HEADERS, failure
from newsloom.web.responses.html import COOKIE_SECONDS, here, see_other

UPLOAD_BYTES = 500_000_000
BODY_BYTES = 20_000_000

_UPLOAD_PATHS = ("/uploads", "/api/imports", "/api/previews")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, *, token: str | None, names: Iterable[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in names}
        self._key = _digest(token) if token else None
        # Browsers share cookies among a host's ports, so each token has a cookie of its own.
        self._cookie = f"newsloom_key_{_digest(self._key or '')[:8]}"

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
        answer = self._refusal(request, limit) or self._sign_in(request)
        await (answer or RequestBodyLimitMiddleware(self._app, limit))(
            scope, receive, send_with_headers
        )

    def _refusal(self, request: Request, limit: int) -> Response | None:
        if not self._is_own_host(request.headers.get("host", "")):
            message = "This server does not answer to that host name. See --allow-host."
            return failure(request, 400, message)
        if request.method != "GET" and _is_cross_site(request):
            return failure(request, 403, "Another site may not change this archive.")
        if not self._is_admitted(request):
            response = failure(request, 401, "This archive needs its token.")
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return failure(request, 413, f"That is larger than the limit of {limit // 10**6} MB.")
        return None

    def _is_own_host(self, header: str) -> bool:
        """A stranger's name can be made to lead here; a bare IP address cannot be rebound."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
            return is_loopback(host) or host in self._names or bool(self._key and ip_address(host))
        except ValueError:
            return False

    def _is_admitted(self, request: Request) -> bool:
        if self._key is None or request.scope["path"].startswith("/static/"):
            return True
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        keys = (
            _digest(bearer if scheme.lower() == "bearer" else ""),
            _digest(request.query_params.get("token", "")),
            request.cookies.get(self._cookie, ""),
        )
        return any(compare_digest(key.encode(), self._key.encode()) for key in keys)

    def _sign_in(self, request: Request) -> Response | None:
        """Move a page's token out of its address and into a cookie."""
        path = request.scope["path"]
        if not self._key or "token" not in request.query_params or request.method != "GET":
            return None
        if path.startswith(("/api/", "/static/")) or path == "/feed.atom":
            return None
        response = see_other("/" + here(request).lstrip("/"))
        secure = request.scope["scheme"] == "https"
        response.set_cookie(self._cookie, self._key, COOKIE_SECONDS, httponly=True, secure=secure)
        return response


def _is_cross_site(request: Request) -> bool:
    """Browsers send one of these headers with every write. Other clients send neither."""
    if request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return True
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
