"""What makes two rows the same article."""

import re
from urllib.parse import unquote

import xxhash

from newsloom.models import Article

_TRACKING = re.compile(
    r"((utm|pk|mtm|mc|ns|at|hsa)_\w+|(fb|g|d|y|ms|tw)cli?k?id|igshid|_ga|ref|ref_src|referrer"
    r"|[cos]?cmp(id)?|[ion]cid|smid|smtyp|mod|rss|feed(type|name)|spm|scm|share_?token|wfr|amp"
    r"|isappinstalled|guccounter|taid|xtor)(=|$)",
    re.IGNORECASE,
)
_SCHEME_AND_PREFIX = re.compile(r"^(https?://)?((www|m|amp|mobile)\.)?", re.IGNORECASE)


def canonical_url(url: str | None) -> str | None:
    """One spelling for a page: without scheme, `www`, anchor or tracking parameters."""
    if not url:
        return None
    address, _, anchor = _SCHEME_AND_PREFIX.sub("", url.strip()).partition("#")
    address, _, query = unquote(address, "latin-1").partition("?")
    host, slash, path = address.partition("/")
    page = (host.lower() + slash + path).rstrip("/").removesuffix("/amp")
    kept = [pair for pair in query.split("&") if pair and not _TRACKING.match(pair)]
    route = anchor if anchor.startswith(("/", "!")) else ""
    return f"{page}?{'&'.join(sorted(kept))}#{route}"


def fingerprint(article: Article) -> bytes:
    """Equal for the same row read twice. White space and the input's own id are no part of it."""
    place = canonical_url(article.url) or article.source or ""
    content = "\0".join([place, article.date or "", article.title, article.text]).encode()
    return xxhash.xxh3_128_digest(content.translate(None, b" \t\r\n"))
