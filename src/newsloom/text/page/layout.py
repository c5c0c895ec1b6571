"""A sentence's place on its page as features: its line, and the words that it repeats."""

from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.models import Article
from newsloom.text.page.pieces import cut_pieces, headline_span
from newsloom.text.page.wording import Words, shifted
from newsloom.text.sentences import Span, is_uncased

# A piece that ends otherwise inside a line was cut off by a rule, as a dateline or label is.
_ENDS = frozenset(".!?。！？…\"'”’」")
_PAGE_MIXER = np.uint64(0xD6E8FEB86659FD93)


@dataclass(frozen=True, slots=True)
class Pieces:
    """The headlines and sentences of several articles, one entry each, in reading order."""

    texts: list[str]
    spans: list[Span]
    limits: Ints
    """Where each page's pieces start, and after them the number of pieces."""
    page: Ints
    headline: Bools
    uncased: Bools
    breaks: Ints
    """Line breaks before the piece, up to 2. The top of the text has 2."""
    last: Bools
    """Whether it ends a text that was read to the end."""

    @property
    def top(self) -> Ints:
        """The first piece of each piece's page."""
        return self.limits[self.page]

    def before(self, values: Floats | Bools) -> Floats:
        """The sum of the values of the earlier pieces of each piece's text."""
        values = values * ~self.headline
        sums = values.cumsum(dtype=np.float64) - values
        earlier: Floats = np.maximum(sums - sums[self.top], 0)
        return earlier


def collect_pieces(articles: list[Article], depth: int | None = None) -> Pieces:
    """Cut up the articles, reading `depth` characters of each text."""
    texts: list[str] = []
    spans: list[Span] = []
    breaks: list[int] = []
    limits, headlines, lasts, uncased = [0], [], [], []
    for article in articles:
        text, headline = article.text[:depth], ""
        if span := headline_span(article.title):
            headline = article.title[slice(*span)]
            headlines.append(len(spans))
            spans.append(span)
            texts.append(headline)
            breaks.append(2)
        uncased.append(is_uncased(text))
        whole = len(text) == len(article.text)
        if cut := cut_pieces(text, headline, uncased=uncased[-1], whole=whole):
            spans += cut
            texts += [text[start:end] for start, end in cut]
            breaks.append(2)
            breaks += [text.count("\n", cut[i][1], start) for i, (start, _) in enumerate(cut[1:])]
            lasts += [len(spans) - 1] * whole
        limits.append(len(spans))
    page = np.repeat(np.arange(len(articles)), np.diff(limits))
    is_headline, last = np.zeros((2, len(spans)), np.bool_)
    is_headline[headlines] = last[lasts] = True
    lost = np.array(uncased, np.bool_)[page] & ~is_headline
    line_breaks = np.minimum(np.array(breaks, np.intp), 2)
    return Pieces(texts, spans, np.array(limits), page, is_headline, lost, line_breaks, last)


def lone_pieces(texts: list[str], *, headlines: bool = False) -> Pieces:
    """Each text as the only piece of a page."""
    count = len(texts)
    uncased = np.array([text.islower() or is_uncased(text) for text in texts])
    return Pieces(
        texts,
        [(0, len(text)) for text in texts],
        np.arange(count + 1),
        np.arange(count),
        np.full(count, headlines),
        uncased,
        np.full(count, 2),
        np.ones(count, np.bool_),
    )


def layout_counts(pieces: Pieces, words: Words) -> dict[str, Floats | Bools]:
    """Features that need the page."""
    rank = pieces.before(np.ones(len(pieces.page)))
    following = np.append(pieces.breaks[1:], 2)
    return {
        "rank": np.log1p(np.minimum(rank, 40)),
        "first": rank == 0,
        "last": pieces.last,
        "opens a line": pieces.breaks > 0,
        "cut off": (following == 0) & np.array([text[-1] not in _ENDS for text in pieces.texts]),
        "ends a line": following > 0,
        "is a line": (pieces.breaks > 0) & (following > 0),
        **_repetition(pieces, words),
    }


def _repetition(pieces: Pieces, words: Words) -> dict[str, Floats | Bools]:
    """A sentence whose words and names are all new is seldom leaning on another."""
    tokens, piece = words.tokens, words.tokens.sentence
    # A Chinese word is about two characters.
    keys = tokens.key + np.where(tokens.han, shifted(tokens.key, -1) >> 32, 0)
    keys += pieces.page[piece].astype(np.uint64) * _PAGE_MIXER
    in_title = pieces.headline[piece]
    word, first = number_distinct(keys)
    first_in_text = np.full(len(first), len(word))
    backwards = np.flatnonzero(~in_title)[::-1]
    first_in_text[word[backwards]] = backwards
    earliest = first_in_text[word]
    seen = (earliest < words.first[piece]) & words.content
    # A headline that is run into its lead makes the sentence repeat itself.
    again = (earliest < np.arange(len(word))) & words.content & ~seen
    titled = in_title[first[word]] & words.content & ~in_title
    name = tokens.capital & words.content
    after_name = name & shifted(name & (words.gap == 0), 1) & (words.place > 0)
    surname = seen & name & ~after_name & after_name.take(earliest, mode="clip") & ~words.quoted
    content = np.maximum(words.count(words.content), 1)
    early = words.place < 6
    title_words = np.where(pieces.headline[pieces.top], content[pieces.top], np.inf)
    from_title = words.count(titled) / content
    covers_title = np.minimum(words.count(titled) / title_words, 1)
    # Galleries give each caption twice, and pages their headline.
    copy, _ = number_distinct(np.add.reduceat(keys, words.first[:-1]))
    return {
        "twice": np.bincount(copy)[copy] > 1,
        "is title": np.minimum(from_title, covers_title) > 0.8,
        "seen": words.count(seen) / content,
        "says twice": words.count(again) / content,
        "seen early": words.count(seen & early) / 6,
        "seen names": np.log1p(words.count(seen & name)),
        "new names": np.log1p(words.count(name & ~seen)),
        "surname": words.count(surname) > 0,
        "early surname": words.count(surname & early) > 0,
        "has title": pieces.headline[pieces.top],
        "from title": from_title,
        "covers title": covers_title,
    }
