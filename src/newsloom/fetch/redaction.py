"""Keep the passwords and tokens in a feed's address out of everything shown or exported."""

import re
from functools import lru_cache
from urllib.parse import unquote

MASK = "***"

# A token can go by any name, so only the parameters known to be harmless are shown.
_HARMLESS = frozenset({"q", "query", "search", "s", "hl", "gl", "ceid", "lang", "language", "type"})
_HARMLESS |= {"format", "output", "feed", "cat", "category", "section", "tag", "page", "limit"}
_HARMLESS |= {"channel_id", "playlist_id", "edition", "sort"}
_SECRET_NAME = re.compile(
    r"token|secret|passw|credential|signature|(?:key|auth|sig|pass|pwd|jwt|session)$", re.IGNORECASE
)
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_PASSWORD = re.compile(r"://[^/?#:]*:([^/?#]*)@")
_MALFORMED_LOGIN = re.compile(r"^(\w+://)?[^/:@]+:(?!\d+(?:[/?#]|$)|//).*@")
_PARAMETER = re.compile(r"(?<=[?&;#])(?:([^=&;#]*)=)?([^&;#]+)")
_LONG_WORD = re.compile(r"[\w=-]{16,}", re.ASCII)
_PLAIN_WORDS = re.compile(
    r"(?:(?:[A-Z]?[a-z]+|[A-Z]{1,4}|\d{1,8})(?:[-_]|$))+|[A-Z]?(?:[a-z]{2,}[A-Z])+[a-z]+"
)
_SHORTEST_TOKEN = 6


def redacted(url: str) -> str:
    """The address as it may be shown: without its login, and with likely tokens masked."""
    bare = _LOGIN.sub("", _MALFORMED_LOGIN.sub(r"\1", url))
    server, path, query = re.split(r"^((?:\w+://)?[^/?#]*)([^?#]*)", bare)[1:]
    path = _LONG_WORD.sub(lambda word: MASK if _looks_random(word[0]) else word[0], path)
    return server + path + _PARAMETER.sub(_masked, query)


def public_link(link: str, feed_url: str = "") -> str:
    """A link that still names its page, without a login or any token of its feed."""
    place, _, query = _LOGIN.sub("", link, count=1).partition("?")
    secrets = _secrets(feed_url)
    kept = []
    for pair in query.split("&"):
        name, _, value = pair.partition("=")
        # Some sites name an article by a `key`, so a link loses only its own feed's.
        if not (value in secrets if feed_url else _SECRET_NAME.search(name) and name != "key"):
            kept.append(pair)
    return without_secrets(f"{place}?{'&'.join(kept)}" if any(kept) else place, feed_url)


def without_secrets(text: str, feed_url: str) -> str:
    """Text from a feed, less any secret of its address that could not be an ordinary word."""
    for secret in _secrets(feed_url):
        if len(secret) >= (_SHORTEST_TOKEN * 2 if secret.isalpha() else _SHORTEST_TOKEN):
            text = text.replace(secret, MASK)
    return text


@lru_cache(maxsize=256)
def _secrets(url: str) -> tuple[str, ...]:
    """Longest first, so that none is left half masked."""
    found = {
        value
        for name, value in _PARAMETER.findall(url)
        if _SECRET_NAME.search(name) or (name not in _HARMLESS and _looks_random(value))
    }
    found.update(_PASSWORD.findall(url)[:1])
    found.update(filter(_looks_random, re.split(r"[/.:@]", url.partition("?")[0])))
    found -= {word for word in found if word in redacted(url).partition("?")[0]}
    return tuple(
        sorted(found | set(map(unquote, found)), key=lambda secret: (-len(secret), secret))
    )


def _looks_random(word: str) -> bool:
    return bool(_LONG_WORD.fullmatch(word)) and not _PLAIN_WORDS.fullmatch(word)


def _masked(parameter: re.Match[str]) -> str:
    name = parameter[1]
    return parameter[0] if name in _HARMLESS else f"{name}={MASK}" if name else MASK
