"""The chat completions of an OpenAI-compatible server. No message ever holds its key."""

import os
import time
from dataclasses import dataclass, field
from typing import Any

import httpx

from newsloom.errors import InputError, NetworkError

ADDRESS, KEY, MODEL = "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL"
TIMEOUT = "NEWSLOOM_LLM_TIMEOUT"

_DEFAULT_SECONDS = 120
_LONGEST_TIMEOUT_SECONDS = 86_400
_TRIES = 4
_BUSY = frozenset({429, 502, 503, 504})
_LONGEST_WAIT_SECONDS = 30
_REASON_CHARS = 200


@dataclass(frozen=True, slots=True)
class Server:
    url: httpx.URL = field(repr=False)
    key: str = field(repr=False)
    model: str
    seconds: float

    @classmethod
    def from_environment(cls, model: str | None) -> "Server":
        """There is no default address: articles go only where the user sends them."""
        url, key = _address(), os.environ.get(KEY, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY} holds characters that no key has")
        if not (model := model or os.environ.get(MODEL)):
            raise InputError(f"the method llm needs a model's name: give one, or set {MODEL}")
        return cls(url, key, model, _timeout())

    def complete(self, prompt: str, *, tokens: int) -> str:
        asked = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        response = self._patiently(asked | {"max_tokens": tokens, "temperature": 0})
        if response.status_code == 400 and any(
            name in response.text for name in ("max_tokens", "temperature")
        ):
            response = self._patiently(asked)  # Reasoning models refuse both.
        if not response.is_success:
            raise self._error(self._refusal(response))
        try:
            choices = response.json()["choices"] if response.content.strip() else []
            content = choices[0]["message"].get("content") if choices else None
            return str.strip(content or "")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._error(f"did not answer with a chat completion: check {ADDRESS}") from None

    def _patiently(self, body: dict[str, Any]) -> httpx.Response:
        for attempt in range(_TRIES):
            response = self._post(body)
            asked = response.headers.get("retry-after", "").strip()
            wait = int(asked) if asked.isdecimal() else 2**attempt
            last = attempt == _TRIES - 1 or wait > _LONGEST_WAIT_SECONDS
            if last or response.status_code not in _BUSY:
                break
            time.sleep(wait)
        return response

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        local = self.url.host in ("localhost", "::1") or self.url.host.startswith("127.")
        try:
            return httpx.post(
                self.url,
                json=body,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=self.seconds,
                trust_env=not local,  # A proxy cannot reach this machine's loopback.
            )
        except httpx.TimeoutException:
            raise self._error(f"gave no answer in {self.seconds:g} s: see {TIMEOUT}") from None
        except httpx.HTTPError as error:
            raise self._error(f"cannot be reached ({str(error) or 'it hung up'})") from None

    def _refusal(self, response: httpx.Response) -> str:
        status = (
            f"HTTP {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        )
        if response.status_code in (401, 403):  # Such answers quote part of the key.
            return f"answered {status}: check {KEY}"
        try:
            reason = str(response.json()["error"]["message"])
        except (ValueError, LookupError, TypeError):
            reason = response.text
        reason = reason.replace(self.key, "***") if self.key else reason
        reason = " ".join(reason.split())[:_REASON_CHARS]
        return f"answered {status}: {reason}" if reason else f"answered {status}"

    def _error(self, what: str) -> NetworkError:
        return NetworkError(f"the server at {self.url.netloc.decode()} {what}")


def _address() -> httpx.URL:
    try:
        base = httpx.URL(os.environ.get(ADDRESS, "").strip())
    except httpx.InvalidURL:
        base = httpx.URL()
    if base.scheme not in ("http", "https") or not base.host:
        example = "http://localhost:8080/v1"
        raise InputError(f"the method llm needs a server: set {ADDRESS}, such as {example}")
    path = base.path.rstrip("/").removesuffix("/chat/completions")
    return base.copy_with(path=f"{path}/chat/completions")


def _timeout() -> float:
    try:
        seconds = float(os.environ.get(TIMEOUT) or _DEFAULT_SECONDS)
    except ValueError:
        seconds = 0
    if not seconds > 0:
        raise InputError(f"{TIMEOUT} must be a number of seconds above 0")
    return min(seconds, _LONGEST_TIMEOUT_SECONDS)
