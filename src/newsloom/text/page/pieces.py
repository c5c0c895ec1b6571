"""Cut an article into the pieces that the model judges: sentences, and what is run into them."""

from collections.abc import Iterator

from newsloom.text.headlines import clean_headline
from newsloom.text.language import WORD_CHARACTER, has_han
from newsloom.text.page.datelines import front_matter, inner_matter
from newsloom.text.page.headings import before_headline, glued_heading, repeated_headline
from newsloom.text.page.link_cards import blanked, link_cards
from newsloom.text.sentences import Span, sentence_spans

TOP = 6
"""Datelines, stamps and repeated headlines are looked for in this many sentences."""

_MOST_JOINED = 4
_LONGEST_JOINED = 420


def headline_span(title: str) -> Span | None:
    """The range of a title that is left without its labels and its site's name."""
    if not WORD_CHARACTER.search(title):
        return None
    headline = clean_headline(title)
    if headline not in title:
        headline = title.strip()
    start = title.index(headline)
    return start, start + len(headline)


def cut_pieces(text: str, headline: str, *, uncased: bool, whole: bool = True) -> list[Span]:
    """The pieces in order. Unless the text is `whole`, its unfinished last sentence is left out."""
    if cards := link_cards(text):
        text = blanked(text, cards, "x")  # Their headlines' marks end no sentence.
    spans = sentence_spans(text, uncased=uncased)
    if not whole and len(spans) > 1:
        spans.pop()
    pieces, done, unspaced = [], 0, "".join(headline.split())
    for rank, (start, end) in enumerate(_join_quotations(text, spans)):
        if done > start:
            start = end - len(text[done:end].lstrip())
        if rank < TOP or uncased or not text[start + 1 : start + 2].islower():
            while start < end and (
                length := _first_cut(text, start, end, headline, unspaced, rank)
            ):
                done = start + length
                if WORD_CHARACTER.search(text, start, done):
                    pieces.append((start, start + len(text[start:done].rstrip())))
                start = done
        if start < end and (text[start].isalnum() or WORD_CHARACTER.search(text, start, end)):
            pieces.append((start, end))
    return pieces


def has_open_quotation(text: str) -> bool:
    """Whether the text opens a quotation that it does not close, or the reverse."""
    return (text.count('"') + text.count("“") + text.count("”")) % 2 == 1


def _first_cut(text: str, start: int, end: int, headline: str, unspaced: str, rank: int) -> int:
    sentence = text[start:end]
    chinese = has_han(sentence)
    if rank >= TOP:
        return front_matter(sentence, chinese)
    return (
        repeated_headline(text, start, unspaced)
        or before_headline(sentence, headline)
        or front_matter(sentence, chinese)
        or inner_matter(sentence, chinese)
        or glued_heading(sentence, chinese)
    )


def _join_quotations(text: str, spans: list[Span]) -> Iterator[Span]:
    """A short quotation stays in one piece with its speaker."""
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
