"""The sentences and headlines that a summary may quote, each with its place in an article."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsloom.extracts.trimming import after_headline, trim_sentence, trim_title
from newsloom.models import Article, Citation, Field
from newsloom.text.language import has_han
from newsloom.text.sentences import Span, sentence_spans
from newsloom.text.tokens import squeeze
from newsloom.text.uncased import is_uncased, uncased_spans

_CHARS_READ = 400_000
_LEAST_DEPTH, _LEAST_CHINESE_DEPTH = 600, 220
_MOST_JOINED = 4
_LONGEST_JOINED = 420
_DATELINE_RANKS = 6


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
    """Each article's headline, then its sentences, reading `depth` characters of each text."""
    return [
        candidate
        for position, article in enumerate(articles)
        for candidate in article_candidates(article, position, depth=depth)
    ]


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


def article_candidates(
    article: Article, position: int, *, depth: int | None = None
) -> list[Candidate]:
    """One article's candidates. Datelines are trimmed off, and a quotation is kept in one piece."""
    found = []
    if any(map(str.isalnum, article.title)):
        start, end = trim_title(article.title)
        found.append(
            Candidate(squeeze(article.title[start:end]), position, "title", start, end, -1)
        )
    text, headline = article.text[:depth], found[0].text if found else ""
    uncased = is_uncased(text)
    spans = uncased_spans(text) if uncased else sentence_spans(text)
    if len(text) < len(article.text) and len(spans) > 1:
        spans.pop()
    for rank, (start, end) in enumerate(_join_quotations(text, spans)):
        sentence = text[start:end]
        if rank < _DATELINE_RANKS and (skipped := after_headline(sentence, headline)):
            sentence, start = sentence[skipped:], start + skipped
        if rank < _DATELINE_RANKS or uncased or not sentence[1:2].islower():
            left, right = trim_sentence(sentence)
            sentence, start, end = sentence[left:right], start + left, start + right
        if "  " in sentence or not sentence.isprintable():
            sentence = squeeze(sentence)
        found.append(Candidate(sentence, position, "text", start, end, rank))
    return found


def has_open_quotation(text: str) -> bool:
    """Whether the text opens a quotation that it does not close, or the reverse."""
    return (text.count('"') + text.count("“") + text.count("”")) % 2 == 1


def _join_quotations(text: str, spans: list[Span]) -> Iterator[Span]:
    index = 0
    while index < len(spans):
        start, end = spans[index]
        index += 1
        if has_open_quotation(text[start:end]):
            for ahead, (_, later_end) in enumerate(spans[index : index + _MOST_JOINED], 1):
                joined = text[start:later_end]
                if len(joined) > _LONGEST_JOINED or "\n" in text[end:later_end]:
                    break
                if not has_open_quotation(joined):
                    end, index = later_end, index + ahead
                    break
        yield start, end
