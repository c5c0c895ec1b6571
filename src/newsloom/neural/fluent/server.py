"""The chat completions of an OpenAI-compatible server. No message ever holds its key."""

import os
import re
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import Any

import httpx

from newsloom.errors import InputError, NetworkError
from newsloom.neural.fluent.drafts import Reply

ADDRESS, KEY, MODEL = "OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL"
TIMEOUT = "NEWSLOOM_LLM_TIMEOUT"

_DEFAULT_SECONDS = 120
_LONGEST_TIMEOUT_SECONDS = 86_400
_TRIES = 4
_BUSY = frozenset({429, 500, 502, 503, 504})
_LONGEST_WAIT_SECONDS = 30
_REASON_CHARS = 200
_MOST_BYTES = 4_000_000
_TOKENS_TO_THINK = 4000
_LIMITS = re.compile("max_tokens|temperature")
# Some chat templates write the opening tag themselves, so the reply has only the closing one.
_THOUGHTS = re.compile(
    r"\A.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*", re.S
)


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

    def answer(self, prompt: str, *, tokens: int, start: re.Pattern[str] | None = None) -> Reply:
        """The reply without its reasoning. An empty or cut one is asked for again, with more room.

        A cut reply will do if it begins with `start`. Raises `NetworkError` if the server fails.
        """
        reply = self._complete(prompt, tokens)
        if reply.text and (not reply.is_cut or (start and start.match(reply.text))):
            return reply
        return self._complete(prompt, tokens + _TOKENS_TO_THINK)

    def _complete(self, prompt: str, tokens: int) -> Reply:
        asked = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        response = self._patiently(asked | {"max_tokens": tokens, "temperature": 0})
        if response.status_code == 400 and _LIMITS.search(response.text):
            response = self._patiently(asked)  # Reasoning models refuse both.
        try:
            body = response.json() if response.is_success and response.text.strip() else {}
            if not response.is_success or body.get("error"):
                raise self._error(self._refusal(response))
            return _reply(body["choices"][0]) if body and body["choices"] else Reply("")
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
            sleep(wait)
        return response

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        """The time limit is for the whole answer: some servers send blank lines while they wait."""
        local = self.url.host in ("localhost", "::1") or self.url.host.startswith("127.")
        deadline, content = monotonic() + self.seconds, bytearray()
        late = self._error(f"gave no answer in {self.seconds:g} s: see {TIMEOUT}")
        try:
            with httpx.stream(
                "POST",
                self.url,
                json=body,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=self.seconds,
                trust_env=not local,  # A proxy cannot reach this machine's loopback.
            ) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if monotonic() > deadline:
                        raise late
                    if len(content) > _MOST_BYTES:
                        raise self._error("sent an answer that is far too long")
        except httpx.TimeoutException:
            raise late from None
        except httpx.HTTPError as error:
            raise self._error(f"cannot be reached ({str(error) or 'it hung up'})") from None
        headers = [each for each in response.headers.raw if each[0].lower() == b"retry-after"]
        return httpx.Response(response.status_code, headers=headers, content=bytes(content))

    def _refusal(self, response: httpx.Response) -> str:
        code = response.status_code
        status = f"HTTP {code} {httpx.codes.get_reason_phrase(code)}"
        if code in (401, 403):  # Such answers quote part of the key.
            return f"answered {status}: check {KEY}"
        try:
            error = response.json()["error"]
            reason = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError):
            reason = response.text
        reason = reason.replace(self.key, "***") if self.key else reason
        reason = " ".join(reason.split())[:_REASON_CHARS]
        what = "reported an error" if response.is_success else f"answered {status}"
        return f"{what}: {reason}" if reason else what

    def _error(self, what: str) -> NetworkError:
        return NetworkError(f"the server at {self.url.netloc.decode()} {what}")


def _reply(choice: Any) -> Reply:
    content = choice["message"].get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return Reply(_THOUGHTS.sub("", content).strip(), choice.get("finish_reason") == "length")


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
