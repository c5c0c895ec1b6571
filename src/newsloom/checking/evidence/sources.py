"""The sources as passages, indexed so that only the few that matter are ever parsed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from newsloom.checking.parse.spans import bounded_sentences, composed
from newsloom.models import Article, Citation, Entity, Field
from newsloom.text.entities import find_entities
from newsloom.text.lexicon import any_of, word_table
from newsloom.text.meaning.parsing import parse, word_keys
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.meaning.thesaurus import Vocabulary
from newsloom.text.speakers import find_attributions
from newsloom.text.tokens import fold

_CUT_SHORT = re.compile(
    r"(?:\.\.\.|…|\[\+\d+ chars\]|read more|continue reading|阅读全文|查看全文|[,、]"
    r"|\b(?:the|a|an|of|to|and|in|that|with|for))[\s\])>»→]*\Z"
)
_SAYS = re.compile(f"[:：]|{any_of('speech')}")
_SAYS_OR_QUOTES = re.compile(f'["“”]|{_SAYS.pattern}')
_LOOK_BACK, _FEW_DOZEN = 3, 60


@dataclass(eq=False)
class Passage:
    """A sentence or a title of a source."""

    text: str
    citation: Citation
    source: int
    number: int
    day: date | None
    previous: "Passage | None" = None

    def __post_init__(self) -> None:
        self.text = composed(self.text)
        self.folded = fold(self.text)
        self.keys = word_keys(self.folded)

    @cached_property
    def names(self) -> list[Entity]:
        return find_entities(self.text)

    @cached_property
    def parse(self) -> Parse:
        return parse(self.text, self.day, self.names)

    @cached_property
    def terms(self) -> list[Term]:
        """Its own terms, after the one who says it or whom it calls "he", if it names neither."""
        own, earlier = self.parse.terms, self._earlier()
        speaker = self._speaker(earlier)
        pronouns = word_table("pronouns.third")
        if not speaker and not {*pronouns["he"], *pronouns["she"]}.isdisjoint(self.keys):
            persons = (
                p.text[n.start : n.end] for p in earlier for n in p.names if n.type == "person"
            )
            name = next(persons, "")
        else:
            name = speaker
        keys = tuple(word_keys(fold(name)))
        if named := [term for term in own if term.kind == "name" and set(term.keys) & set(keys)]:
            named[0].speaks |= bool(speaker)
        elif keys:
            return [Term(0, 0, name, "name", keys, "person", place=-1, speaks=bool(speaker)), *own]
        return own

    def _earlier(self) -> list["Passage"]:
        """The few sentences before it, the nearest first."""
        earlier: list[Passage] = []
        last = self.previous
        while last and len(earlier) < _LOOK_BACK and last.citation.field == self.citation.field:
            earlier.append(last)
            last = last.previous
        return earlier

    def _speaker(self, earlier: list["Passage"]) -> str:
        if not self.parse.chinese and not _SAYS_OR_QUOTES.search(self.text):
            return ""  # In Chinese, what is said runs on unmarked for sentences.
        text, spans, names = "", [], []
        for each in (*earlier[::-1], self):
            at = len(text)
            spans.append((at, at + len(each.text)))
            names += [Entity(at + name.start, at + name.end, name.type) for name in each.names]
            text += each.text + " " * each.text[-1].isascii()
        said = find_attributions(text, sentences=spans, names=names) if _SAYS.search(text) else ()
        own = (a for a in said if a.named and any(end > spans[-1][0] for _, end in a.content))
        return next((attribution.speaker or "" for attribution in own), "")


def day_of(iso: str | None) -> date | None:
    try:
        return date.fromisoformat(iso) if iso else None
    except ValueError:
        return None


def passages_of(article: Article, position: int, first: int = 0) -> Iterator[Passage]:
    """The title's sentences and then the text's, numbered from `first`."""
    day, passage = day_of(article.day), None
    fields: tuple[tuple[Field, str], ...] = (("title", article.title), ("text", article.text))
    for field, text in fields:
        for start, end in bounded_sentences(text):
            citation = Citation.of(article, position, field, start, end)
            number = passage.number + 1 if passage else first
            yield (passage := Passage(text[start:end], citation, position, number, day, passage))


class Sources:
    """The articles that a claim may rest on; with `only`, those at the given positions."""

    def __init__(self, articles: Sequence[Article], only: Sequence[int] | None = None) -> None:
        positions = range(len(articles)) if only is None else only
        self.passages: list[Passage] = []
        for position in positions:
            self.passages += passages_of(articles[position], position, len(self.passages))
        self.words = sum(len(passage.keys) for passage in self.passages)
        self.partial = all(_is_partial(articles[position]) for position in positions)

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        """The numbers of the passages that hold each word. A reprinted sentence counts once."""
        postings = defaultdict(list)
        for passage in {(p.folded, p.day): p for p in reversed(self.passages)}.values():
            for key in set(passage.keys):
                postings[key].append(passage.number)
        return dict(postings)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(sorted(self.postings))

    @cached_property
    def folded(self) -> str:
        return "\n".join(passage.folded for passage in self.passages)

    def mentions(self, term: Term) -> int:
        """In how many of a few dozen sentences a term's last word stands."""
        holders = len(self.postings.get(term.keys[-1], ())) if term.keys else 0
        return round(holders * min(1, _FEW_DOZEN / len(self.passages)))

    def has(self, key: str) -> bool:
        """Whether any source has the word. Chinese may be cut into other words there."""
        return key in self.postings or (not key.isascii() and key in self.folded)


def _is_partial(article: Article) -> bool:
    """Whether the article is only a headline, or visibly cut short."""
    text = article.text.strip()
    return text in ("", article.title.strip()) or bool(_CUT_SHORT.search(fold(text[-40:])))
