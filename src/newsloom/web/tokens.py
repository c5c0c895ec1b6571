"""The secret that visitors give, and the cookie by which a browser is known afterwards."""

from hashlib import sha256
from hmac import compare_digest

from fastapi import Request, Response

from newsloom.web.responses.html import COOKIE_SECONDS


class Token:
    def __init__(self, secret: str) -> None:
        self._key = _digest(secret)
        # Browsers share cookies among a host's ports, so each token has a cookie of its own.
        self._cookie = f"newsloom_key_{_digest(self._key)[:8]}"

    def matches(self, given: str) -> bool:
        return compare_digest(_digest(given), self._key)

    def admits(self, request: Request) -> bool:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        return (
            self.matches(bearer if scheme.lower() == "bearer" else "")
            or self.matches(request.query_params.get("token", ""))
            or compare_digest(request.cookies.get(self._cookie, "").encode(), self._key.encode())
        )

    def sign_in(self, request: Request, response: Response) -> Response:
        """A proxy may add TLS without saying so, but then a form's Origin shows it."""
        schemes = (
            request.scope["scheme"],
            request.headers.get("x-forwarded-proto", ""),
            request.headers.get("origin", "").partition(":")[0],
        )
        secure = "https" in schemes
        response.set_cookie(self._cookie, self._key, COOKIE_SECONDS, httponly=True, secure=secure)
        return response

    def sign_out(self, response: Response) -> Response:
        response.delete_cookie(self._cookie, httponly=True)
        response.headers["Clear-Site-Data"] = '"cache"'  # Or Back would show the pages again.
        return response


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
