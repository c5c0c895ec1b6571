"""The sources as passages, indexed so that only the few that matter are ever parsed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from newsloom.checking.context import Setting, setting
from newsloom.checking.entities import Name, find_names
from newsloom.checking.lexicon import Vocabulary
from newsloom.checking.parsing import Parse, Token, parse, phrase_keys, word_keys
from newsloom.checking.spans import article_sentences, publication_day
from newsloom.checking.vocabulary import FUNCTION_WORDS
from newsloom.models import Article, Citation
from newsloom.text.language import HAN
from newsloom.text.quantities import find_quantities
from newsloom.text.tokens import fold, squeeze

_CUT_SHORT = re.compile(
    r"(?:\.\.\.|…|\[\+\d+ chars\]|read more|continue reading|阅读全文|查看全文|[,、]"
    r"|\b(?:the|a|an|of|to|and|in|that|with|for))[\s\])>»→]*\Z"
)
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}]) +| +(?=[{HAN}])")
_LONGEST_QUOTE = 160
_BRIEF_WORDS = 130
_HIGHEST_BAR = 2.5


@dataclass(eq=False)
class Passage:
    """A sentence or a title of a source."""

    text: str
    citation: Citation
    source: int
    number: int
    day: date | None

    def __post_init__(self) -> None:
        self.folded = fold(self.text)
        self.keys = word_keys(self.folded)

    @cached_property
    def parse(self) -> Parse:
        return parse(self.text, self.day)

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.parse)

    @cached_property
    def figures(self) -> list[Setting]:
        return [setting(self.parse, token) for token in self.parse.quantities]

    @cached_property
    def dates(self) -> list[Setting]:
        return [setting(self.parse, token) for token in self.parse.dates]

    def quote(self, token: Token) -> str:
        """The passage, or if it is long the part around a token."""
        start = max(0, min(token.start - _LONGEST_QUOTE // 2, len(self.text) - _LONGEST_QUOTE))
        end = start + _LONGEST_QUOTE
        words = self.parse.tokens
        if start:
            start = next(word.start for word in words if word.start >= start)
        if end < len(self.text):
            end = max(word.end for word in words if word.end <= max(end, token.end))
        return f"“{'…' * (start > 0)}{squeeze(self.text[start:end])}{'…' * (end < len(self.text))}”"


class Sources:
    """The articles that a claim may rest on; with `only`, those at the given positions."""

    def __init__(self, articles: Sequence[Article], only: Sequence[int] | None = None) -> None:
        positions = range(len(articles)) if only is None else only
        self.passages: list[Passage] = []
        for position in positions:
            day = publication_day(articles[position])
            for text, citation in article_sentences(articles[position], position):
                self.passages.append(Passage(text, citation, position, len(self.passages), day))
        self.words = sum(len(passage.keys) for passage in self.passages)
        self.partial = all(_is_partial(articles[position]) for position in positions)
        self.day = next((passage.day for passage in self.passages if passage.day), None)

    @property
    def is_brief(self) -> bool:
        """Whether there are so few words that a faithful draft must often use others."""
        return self.bar == 1

    @cached_property
    def bar(self) -> float:
        """How much likeness a contradiction needs. In a long text, something resembles anything."""
        return min(max(self.words / _BRIEF_WORDS, 1), _HIGHEST_BAR)

    @cached_property
    def key_text(self) -> str:
        return "|".join(f" {' '.join(passage.keys)} " for passage in self.passages)

    @cached_property
    def folded(self) -> str:
        """The passages, one on each line, without the spaces of tokenised Chinese."""
        lines = "\n".join(passage.folded.replace("\n", " ") for passage in self.passages)
        return lines if lines.isascii() else _SPACE_IN_CHINESE.sub("", lines)

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        """The numbers of the passages that hold each word."""
        postings = defaultdict(list)
        for passage in self.passages:
            for key in dict.fromkeys(passage.keys + phrase_keys(passage.folded)):
                postings[key].append(passage.number)
        return dict(postings)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(key for key in self.postings if key not in FUNCTION_WORDS)

    @cached_property
    def values(self) -> dict[str, list[int]]:
        """The numbers of the passages that hold each value, however it is spelled."""
        values = defaultdict(list)
        for passage in self.passages:
            for quantity in find_quantities(passage.text):
                values[f"#{quantity.value:.10g}"].append(passage.number)
        return dict(values)


def _is_partial(article: Article) -> bool:
    """Whether the article is only a headline, or visibly cut short."""
    text = article.text.strip()
    return text in ("", article.title.strip()) or bool(_CUT_SHORT.search(fold(text[-40:])))
