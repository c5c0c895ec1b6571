"""What makes two rows the same article."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import xxhash

from newsloom.models import Article

_TRACKING = re.compile(
    r"(utm|pk|mtm|mc|ns|at|hsa)_\w+|(fb|g|d|y|ms|tw)cli?k?id|igshid|_ga|ref|ref_src|referrer"
    r"|[cos]?cmp(id)?|[ion]cid|smid|smtyp|mod|rss|feed(type|name)|spm|scm|share_?token|wfr|amp"
    r"|isappinstalled|guccounter|taid|xtor",
    re.IGNORECASE,
)
_SITE_PREFIX = re.compile(r"^(www|m|amp|mobile)\.")


def canonical_url(url: str | None) -> str | None:
    """One spelling for a page: without scheme, `www`, anchor or tracking parameters."""
    if not url:
        return None
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    host = _SITE_PREFIX.sub("", parts.netloc.lower()).removesuffix(":80").removesuffix(":443")
    path = unquote(parts.path, "latin-1").rstrip("/").removesuffix("/amp")
    pairs = (
        parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1") if parts.query else []
    )
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])))
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return f"{host}{path}?{query}#{route}"


def fingerprint(article: Article) -> bytes:
    """Equal for the same row read twice. The input's own id is no part of it."""
    place = canonical_url(article.url) or article.source or ""
    words = [" ".join(field.split()) for field in (article.title, article.text)]
    return xxhash.xxh3_128_digest("\0".join([place, article.date or "", *words]).encode())
