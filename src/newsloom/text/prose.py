"""An article without what its site put around it, for the steps that run on every import."""

from collections.abc import Sequence
from dataclasses import replace

from newsloom.models import Article
from newsloom.text.language import has_han
from newsloom.text.page import Role, read_roles
from newsloom.text.page.link_cards import link_cards

# Names are taken from an opening, and only in a short text does a footer outweigh the news. The
# page model's time grows with what it reads, so it reads no more.
_DEPTH, _CHINESE_DEPTH = 640, 200
_CARD_DEPTH = 4000
_NOT_NEWS = (Role.FURNITURE, Role.BYLINE)


def without_furniture(articles: Sequence[Article]) -> list[Article]:
    """The articles less their link cards, and the bylines and furniture near their top."""
    cleaned = list(map(_without_cards, articles))
    chinese = [has_han(each.text[:_CHINESE_DEPTH]) for each in cleaned]
    for script, depth in ((False, _DEPTH), (True, _CHINESE_DEPTH)):
        rows = [row for row, each in enumerate(cleaned) if chinese[row] == script and each.text]
        pages = read_roles([cleaned[row] for row in rows], depth=depth) if rows else ()
        for row, page in zip(rows, pages, strict=True):
            cleaned[row] = _news_only(cleaned[row], page)
    return cleaned


def _without_cards(article: Article) -> Article:
    text = _without(article.text, link_cards(article.text[:_CARD_DEPTH]), "").lstrip()
    return article if len(text) == len(article.text) else replace(article, text=text)


def _news_only(article: Article, page: list[tuple[int, int, Role]]) -> Article:
    spans = [(start, end) for start, end, role in page if role in _NOT_NEWS]
    # With no title to go by, a text that is all furniture is still better than nothing.
    if not spans or (len(spans) == len(page) and not article.title):
        return article
    return replace(article, text=_without(article.text, spans, "\n").strip())


def _without(text: str, spans: list[tuple[int, int]], filler: str) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return filler.join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
