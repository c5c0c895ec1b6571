"""Made-up pages that join real labelled parts as scraping does, though too seldom to label."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from newsloom.models import Article
from newsloom.text.page.pieces import headline_span
from newsloom.text.sentences import sentence_spans
from page.labelled import Example, Labelled

_LISTS, _GLUED, _CONNECTED, _CREDITED = 100, 120, 150, 80
_LONGEST_CREDIT, _SHORTEST_CAPTION = 45, 50
_FIRST_PHRASE = re.compile(r"[\u4e00-\u9fff]{2,5}[，,]|[A-Z][a-z]+(?: [a-z]+){0,3}, ")
_LEAST_SEEN, _LEAST_SHARE = 2, 0.75

Part = tuple[str, str]
"""A piece's text and its class."""


def grafted_pages(
    examples: list[Example], chinese: bool, random: np.random.Generator
) -> Iterator[Example]:
    """Lists of other headlines, leads with a headline glued on, and leads after a connective."""
    titles = [_headline(article) for _, article in examples if headline_span(article.title)]
    reports = [
        (page.key, article, parts)
        for page, article in examples
        if headline_span(article.title) and len(parts := _opening(page, article)) >= 3
    ]
    connectives = _connectives(examples)
    space = "" if chinese else " "

    def drawn(items: list, count: int) -> list:
        return [items[at] for at in random.integers(len(items), size=count)]

    for number, (key, article, parts) in enumerate(drawn(reports, _LISTS // (3 - 2 * chinese))):
        # Between Chinese headlines a scrape may have a full stop, a line break or nothing.
        endings = [["。"], ["\n"], ["\n", "\n", ""]][number % 3] if chinese else ["\n"]
        others = "".join(title + drawn(endings, 1)[0] for title in drawn(titles, 7))
        others = re.sub("(?<=[？！?!])。", "", others)
        prose = parts if number % 4 == 0 else []
        listed = [(others[start:end], "f") for start, end in sentence_spans(others)]
        yield joined_page(key, article.title, prose + listed, "" if "。" in endings else "\n")
    for number, (key, article, parts) in enumerate(drawn(reports, _GLUED // (2 - chinese))):
        # The page's own headline would be cut off, so another report's title stands above it.
        glued = _headline(article) + space + parts[0][0]
        title = parts[1][0][:-1] if number % 3 else ""
        yield joined_page(
            key, title, [(glued, "u"), *((text, "-") for text, _ in parts[1:])], space
        )
    pairs = zip(drawn(reports, _CONNECTED), drawn(connectives, _CONNECTED), strict=True)
    for (key, article, parts), connective in pairs:
        lead = parts[0][0]
        lead = lead[0].lower() + lead[1:] if lead.startswith(("A ", "An ", "The ")) else lead
        yield joined_page(key, article.title, [(parts[1][0], "-"), (connective + lead, "p")], space)


def credited_pages(examples: list[Example], random: np.random.Generator) -> Iterator[Example]:
    """English captions above a lead, with their credit on a line of its own."""
    pictured = [
        article.text[start:end]
        for page, article in examples
        for start, end, code in page.pieces
        if code == "c"
    ]
    credits = [text for text in pictured if len(text) <= _LONGEST_CREDIT and ":" in text]
    captions = [text for text in pictured if len(text) >= _SHORTEST_CAPTION and text[-1] == "."]
    reports = [
        (page.key, article, parts)
        for page, article in examples
        if (parts := _opening(page, article))
    ]
    for number in range(_CREDITED):
        (key, article, parts), caption, credit = (
            each[random.integers(len(each))] for each in (reports, captions, credits)
        )
        title = article.title if number % 2 else ""
        yield joined_page(
            key, title, [(caption, "c"), (credit, "c"), *parts[: 1 + number % 3]], "\n"
        )


def _headline(article: Article) -> str:
    return article.title[slice(*headline_span(article.title))]


def _opening(page: Labelled, article: Article) -> list[Part]:
    """The labelled prose of a page, if it opens with a sentence that stands alone."""
    parts = [(article.text[start:end], code) for start, end, code in page.pieces if code in "aspu"]
    return parts if parts and parts[0][1] == "a" else []


def _connectives(examples: list[Example]) -> list[str]:
    """The opening phrases whose sentences were nearly always labelled as needing the one before."""
    codes = defaultdict(list)
    for page, article in examples:
        for start, _, code in page.pieces:
            if code in "asp" and (phrase := _FIRST_PHRASE.match(article.text, start)):
                codes[phrase.group()].append(code == "p")
    return [
        phrase
        for phrase, leans in codes.items()
        if len(leans) >= _LEAST_SEEN and np.mean(leans) >= _LEAST_SHARE
    ]


def joined_page(key: str, title: str, parts: list[Part], joint: str) -> Example:
    """A page of the parts, of which those of class "-" are left unlabelled."""
    text, spans = "", []
    for words, code in parts:
        spans += [(len(text), len(text) + len(words.rstrip()), code)] * (code != "-")
        text += words + joint
    return Labelled(key, "-", "-", spans), Article(text=text.strip(), title=title)
