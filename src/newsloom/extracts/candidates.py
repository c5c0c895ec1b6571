"""The sentences and headlines that a summary may quote, each with its place in an article."""

from collections.abc import Sequence
from typing import NamedTuple

from newsloom.models import Article, Citation, Field
from newsloom.text.language import has_han
from newsloom.text.page import Kind, Page, Role, Sentence, read_pages
from newsloom.text.sentences import Span
from newsloom.text.tokens import squeeze

_CHARS_READ = 400_000
_LEAST_DEPTH, _LEAST_CHINESE_DEPTH = 600, 220
_LEAST_BODY = 0.25
_SURELY_UNFIT = 0.9


class Candidate(NamedTuple):
    """`text` is the article's `field` from `start` to `end`, on one line."""

    text: str
    position: int
    """Its article's place in the input."""
    field: Field
    start: int
    end: int
    rank: int
    """Its place among the article's sentences, from 0. A headline has -1."""
    judged: Sentence
    """What the page model says of it."""
    opinion: float
    """The chance that its article is an opinion piece."""

    def cite(self, articles: Sequence[Article]) -> Citation:
        return Citation.of(articles[self.position], self.position, self.field, self.start, self.end)

    def part(self, articles: Sequence[Article], span: Span) -> "Candidate":
        """The candidate for a range of `text`, whose spacing may differ from the article's."""
        source = getattr(articles[self.position], self.field)
        visible = [at for at in range(self.start, self.end) if not source[at].isspace()]
        first, last = (len("".join(self.text[:limit].split())) for limit in span)
        text = self.text[slice(*span)]
        return self._replace(text=text, start=visible[first], end=visible[last - 1] + 1)


def find_candidates(articles: Sequence[Article], *, depth: int | None = None) -> list[Candidate]:
    """Each article's headline, then its body sentences, reading `depth` characters of each text."""
    pages = read_pages(articles, depth=depth)
    return [
        candidate
        for position, (article, page) in enumerate(zip(articles, pages, strict=True))
        for candidate in page_candidates(article, position, page)
    ]


def page_candidates(article: Article, position: int, page: Page) -> list[Candidate]:
    """One article's candidates. Captions and the like count only if it has nothing else."""
    found, opinion = [], page.kinds[Kind.OPINION]
    if headline := page.headline:
        start, end = headline[:2]
        text = squeeze(article.title[start:end])
        found.append(Candidate(text, position, "title", start, end, -1, headline, opinion))
    prose = [sentence for sentence in page.sentences if _may_be_prose(sentence)]
    for rank, sentence in enumerate(prose or (() if headline else page.sentences)):
        start, end = sentence[:2]
        text = article.text[start:end]
        if "  " in text or not text.isprintable():
            text = squeeze(text)
        found.append(Candidate(text, position, "text", start, end, rank, sentence, opinion))
    return found


def _may_be_prose(sentence: Sentence) -> bool:
    """A doubtful piece stays: the methods that judge readability see its chances."""
    return sentence.role is Role.BODY or (
        sentence.body >= _LEAST_BODY and sentence.unfit < _SURELY_UNFIT
    )


def reading_depth(articles: Sequence[Article]) -> int:
    """How far to read into each text so that the work stays bounded. News comes at the top."""
    lengths = sorted(len(article.text) for article in articles)
    left = _CHARS_READ
    for done, length in enumerate(lengths):
        if length * (len(lengths) - done) > left:
            chinese = sum(has_han(article.text[:50]) for article in articles) > 0.8 * len(articles)
            least = _LEAST_CHINESE_DEPTH if chinese else _LEAST_DEPTH
            return max(least, left // (len(lengths) - done))
        left -= length
    return _CHARS_READ
