"""What articles are looked up by. These are stored, so changing one needs a migration."""

import re
from dataclasses import replace
from urllib.parse import unquote

import xxhash

from newsloom.models import Article
from newsloom.store.lookalikes import Keys
from newsloom.text.regexes import lazy_regex

RAW_URL = "raw_url"
"""The name in `extra` of a link's value that is no URL, such as "Read article"."""

_URL = lazy_regex(
    r"(?:[a-z][a-z0-9+]*:)?//[^\s/?#]+(?:[/?#].*)?"  # With a scheme, a path may have spaces.
    r"|(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?"
    r"|/\S*\w\S*",
    re.IGNORECASE | re.DOTALL,
)
_TRACKING = lazy_regex(
    r"((utm|pk|mtm|mc|ns|at|hsa)_\w+|(fb|g|d|y|ms|tw)cli?k?id|igshid|_ga|ref|ref_src|referrer"
    r"|[cos]?cmp(id)?|[ion]cid|smid|smtyp|mod|rss|feed(type|name)|spm|scm|share_?token|wfr|amp"
    r"|isappinstalled|guccounter|taid|xtor|partner|emc|ito|oc)(=|$)"
    r"|\w+=(rss\w*|atom|feed|newsletter|twitter|facebook|timeline|singlemessage|groupmessage)$",
    re.IGNORECASE,
)
_NAMES_A_PAGE = lazy_regex(r"(id|p|q|s|page|title|name|slug|tag|topic|section|category)=")
_SCHEME_AND_PREFIX = lazy_regex(r"^((https?:)?//)?((www|m|amp|mobile)\.)?", re.IGNORECASE)


def canonical_url(url: str | None) -> str | None:
    """One spelling for a page: without scheme, `www`, anchor or tracking parameters.

    None for a value that is no URL.
    """
    if not url or not _URL.fullmatch(url.strip()):
        return None
    address, _, anchor = _SCHEME_AND_PREFIX.sub("", url.strip()).partition("#")
    address, _, query = unquote(address, "latin-1").partition("?")
    host, slash, path = address.partition("/")
    page = (host.lower() + slash + path).rstrip("/").removesuffix("/amp")
    kept = [
        pair
        for pair in query.split("&")
        if pair and (not _TRACKING.match(pair) or _NAMES_A_PAGE.match(pair))
    ]
    route = anchor if anchor.startswith(("/", "!")) else ""
    return f"{page}?{'&'.join(sorted(kept))}#{route}"


def is_front_page(url_key: str) -> bool:
    """Whether a canonical URL is a bare host, which many articles may give as theirs."""
    return "/" not in url_key and url_key.endswith("?#")


def with_true_url(article: Article) -> Article:
    """A link's value that is no URL moves to `extra`."""
    if not article.url or _URL.fullmatch(article.url.strip()):
        return article
    return replace(article, url=None, extra={**article.extra, RAW_URL: article.url})


def keys_of(article: Article) -> Keys:
    title, text = (
        hash_of(each) if each.strip() else None for each in (article.title, article.text)
    )
    return Keys(canonical_url(article.url), title, text)


def fingerprint(article: Article) -> bytes:
    """Equal for the same row read twice. White space and the input's own id are no part of it."""
    place = canonical_url(article.url) or article.source or ""
    return xxhash.xxh3_128_digest(_packed(place, article.date or "", article.title, article.text))


def hash_of(*parts: str) -> int:
    """A number that SQLite can hold, equal for words that differ in white space alone."""
    return xxhash.xxh3_64_intdigest(_packed(*parts)) - 2**63


def _packed(*parts: str) -> bytes:
    return "\0".join(parts).encode().translate(None, b" \t\r\n")
