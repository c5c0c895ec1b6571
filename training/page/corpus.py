"""The articles that the page model learns from, and the outlets that are kept from it."""

import json
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

from newsloom.models import Article

# File -> take every nth row, so that no one publisher drowns the others.
FILES = {
    "streams/outlets": 1,
    "streams/gva": 1,
    "streams/reuters": 8,
    "streams/dtels": 1,
    "streams/eventmonitor": 1,
    "streams/xinwenlianbo": 3,
    "summaries/multi_news_raw": 1,
    "summaries/multi_news_val": 10,
    "timelines/t17_articles": 1,
    "timelines/entities_articles": 1,
    "faithfulness/uhgeval": 1,
}
# The share of each stream's outlets that is held out, as one in so many.
_HELD_OUT = {"outlets": 3, "gva": 3, "dtels": 2}
# These also write much of the other files, so they could never be unseen.
_EVERYWHERE = ("reuters", "theguardian", "cnn", "bbc", "baidu", "cctv", "xinhuanet", "news")
_SUFFIXES = ("com", "cn", "net", "org", "co", "uk", "gov", "tv", "us", "edu")
_AFFAIR_KEPT_FOR_TESTS = "2051"


def read_rows(path: Path, step: int = 1) -> Iterator[dict]:
    with lzma.open(path) as lines:
        yield from map(json.loads, islice(lines, 0, None, step))


def read_corpus(data: Path) -> dict[str, Article]:
    """Articles by "file/id", with the document's number after it where a row has several."""
    corpus = {}
    for name, step in FILES.items():
        for row in read_rows(data / f"{name}.jsonl.xz", step):
            if str(row.get("gold_storyline", "")).endswith(_AFFAIR_KEPT_FOR_TESTS):
                continue
            for number, document in enumerate(row.get("documents", [row])):
                key = f"{Path(name).name}/{row['id']}" + f"/{number}" * ("documents" in row)
                corpus[key] = Article(
                    text=document["text"],
                    title=document.get("title") or "",
                    source=document.get("source"),
                    url=document.get("url"),
                )
    return corpus


def outlet(article: Article) -> str:
    """The site's name, without its subdomain and suffix."""
    address = article.url or f"//{article.source or ''}"
    parts = (urlsplit(address).hostname or "").split(".")
    while len(parts) > 1 and parts[-1] in _SUFFIXES:
        parts.pop()
    return parts[-1]


def is_held_out(key: str, article: Article) -> bool:
    """Whether the article is from an outlet that no step of training may see."""
    share, site = _HELD_OUT.get(key.partition("/")[0]), outlet(article)
    return bool(share and site and site not in _EVERYWHERE and crc32(site.encode()) % share == 0)
