"""Say what an article is, and what each of its sentences is, in English or Chinese.

The steps: `pieces` cuts the text, `wording` and `layout` describe each piece, `network` judges it.
"""

from collections.abc import Iterable, Iterator, Sequence

from newsloom.models import Article
from newsloom.text.page.results import ALONE, Kind, Page, Role, Sentence

__all__ = [
    "ALONE",
    "Kind",
    "Page",
    "Role",
    "Sentence",
    "read_pages",
    "read_roles",
    "read_sentences",
]

# Arrays of this many characters stay in the processor's cache.
_BATCH_CHARACTERS = 150_000


def read_pages(articles: Iterable[Article], *, depth: int | None = None) -> list[Page]:
    """Each article's kind, headline and sentences. One call for many is far faster than one each.

    With `depth`, only the sentences that end within that many characters of a text are read.
    """
    from newsloom.text.page.judging import judge_pages

    return [page for batch in _batches(articles, depth) for page in judge_pages(batch, depth)]


def read_roles(articles: Iterable[Article], *, depth: int) -> list[list[tuple[int, int, Role]]]:
    """The start, end and role of each piece that `read_pages` would give, a little sooner."""
    from newsloom.text.page.judging import judge_roles

    return [text for batch in _batches(articles, depth) for text in judge_roles(batch, depth)]


def read_sentences(texts: Sequence[str], *, headlines: bool = False) -> list[Sentence]:
    """Judge each text as one sentence, or one headline, with no page around it. Nothing is cut."""
    from newsloom.text.page.judging import judge_lone

    step = _BATCH_CHARACTERS // 100
    return [
        sentence
        for start in range(0, len(texts), step)
        for sentence in judge_lone(texts[start : start + step], headlines)
    ]


def _batches(articles: Iterable[Article], depth: int | None) -> Iterator[list[Article]]:
    batch, size = [], 0
    for article in articles:
        batch.append(article)
        size += len(article.title) + min(len(article.text), depth or len(article.text))
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
