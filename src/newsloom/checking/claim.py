"""One sentence of a draft, lined up with the passages that bear on it."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from newsloom.checking.context import Weights
from newsloom.checking.entities import Cast, Name, find_names
from newsloom.checking.lexicon import RELATED, SAME, rarity
from newsloom.checking.markers import Statement
from newsloom.checking.parsing import Token, parse, word_keys
from newsloom.checking.results import Finding, Verdict
from newsloom.checking.sources import Passage, Sources
from newsloom.text.tokens import fold

_LEAST_EVIDENCE, _EVIDENCE = 3, 5
_PASSAGES_PER_VALUE = 2
_NEIGHBOURS = 4


class Located(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Match:
    """A source's token, and how much of a draft token's company it shares."""

    token: Token
    passage: Passage
    company: float


class Stretch(NamedTuple):
    start: int
    end: int


class Claim:
    def __init__(self, statement: Statement, sources: Sources) -> None:
        self.text = text = statement.text
        self.offset, self.quoted, self.sources = statement.start, statement.quoted, sources
        self.whole = Stretch(0, len(text))
        self.folded = fold(text)
        self.keys = word_keys(self.folded)
        self.parse = parse(text, sources.day)
        self.links = sources.vocabulary.links(word.key for word in self.parse.words)
        for token in self.parse.content:
            self.links.setdefault(token.key, {})[token.key] = 1.0
        self._link_substrings()
        self._firm = {key: _firm(related) for key, related in self.links.items()}
        self._credit = self._credit_passages()
        self.relevance = {number: sum(credit.values()) for number, credit in self._credit.items()}
        self.evidence = self._choose_evidence()
        self._tagged = find_names(self.parse)
        self._names: dict[Passage, list[Name]] = {}
        self.settled: set[Token] = set()
        """The tokens that a check has accounted for, one way or the other."""

    @cached_property
    def names(self) -> list[Name]:
        return self._cast.recast(self.parse, self._tagged)

    def names_in(self, passage: Passage) -> list[Name]:
        if passage not in self._names:
            self._names[passage] = self._cast.recast(passage.parse, passage.names)
        return self._names[passage]

    @cached_property
    def _cast(self) -> Cast:
        passages = self.evidence[: 4 if self.sources.is_brief else 2]
        theirs = [(passage.parse, passage.names) for passage in passages]
        return Cast([*theirs, (self.parse, self._tagged)])

    @cached_property
    def known(self) -> Weights:
        """Every word of the evidence, as one context."""
        return {token.key: 1.0 for passage in self.evidence for token in passage.parse.content}

    def share_known(self, mine: Weights) -> float:
        """How much of a context the evidence has anywhere."""
        return self.fit(mine, self.known) / sum(mine.values()) if mine else 1.0

    @property
    def is_translation(self) -> bool:
        return self.parse.chinese != self.evidence[0].parse.chinese

    def is_copied(self, where: Located) -> bool:
        """Whether a full article has these words with the same words on both sides of them."""
        inside = [t for t in self.parse.content if where.start < t.end and t.start < where.end]
        if self.sources.is_brief or not inside:
            return False
        window = self.parse.content[max(0, inside[0].rank - 2) : inside[-1].rank + 3]
        start = 0 if window[0].rank == 0 else window[0].start
        keys = word_keys(self.folded[start : window[-1].end])
        return f" {' '.join(keys)} " in self.sources.key_text

    def closeness(self, key: str, others: Iterable[str]) -> float:
        """How near the closest of some source words is to a word of the claim."""
        related = self.links[key]
        return max(map(related.__getitem__, related.keys() & others), default=0.0)

    def echo(self, key: str, theirs: Weights) -> float:
        """How strongly a word of the claim is present in a source detail's context."""
        strongest = 0.0
        for other, firmness in self._firm[key]:
            if other in theirs and firmness * theirs[other] > strongest:
                strongest = firmness * theirs[other]
        return strongest

    def fit(self, mine: Weights, theirs: Weights) -> float:
        return sum(weight * self.echo(key, theirs) for key, weight in mine.items())

    def contrast(self, mine: Weights, one: Weights, other: Weights) -> tuple[float, float]:
        """The evidence that a context is the first and not the second, and the reverse."""
        gaps = [w * (self.echo(key, one) - self.echo(key, other)) for key, w in mine.items()]
        return sum(gap for gap in gaps if gap > 0), -sum(gap for gap in gaps if gap < 0)

    def best_match(self, token: Token, keys: Iterable[str] | None = None) -> Match | None:
        """Of the evidence's tokens with the same meaning (or with `keys`), the best placed."""
        related = self.links[token.key]
        wanted = set(keys) if keys is not None else {k for k in related if related[k] >= SAME}
        matches = [
            Match(other, passage, self._company(token, other, passage))
            for passage in self.evidence
            for other in passage.parse.content
            if other.key in wanted
        ]
        return max(matches, key=lambda m: m.company + related.get(m.token.key, 0.0), default=None)

    def finding(
        self,
        where: Located,
        verdict: Verdict,
        message: str,
        passages: Sequence[Passage] = (),
        *,
        steps: Sequence[str] = (),
    ) -> Finding:
        return Finding(
            self.offset + where.start,
            self.offset + where.end,
            verdict,
            message,
            tuple(dict.fromkeys(passage.citation for passage in passages)),
            tuple(steps),
        )

    def deduction(
        self,
        where: Located,
        steps: Sequence[str],
        passages: Sequence[Passage],
        *,
        outside_knowledge: bool = False,
    ) -> Finding:
        message = f"Follows from the sources: {'; '.join(steps)}."
        finding = self.finding(where, "deduced", message, passages, steps=steps)
        return replace(finding, outside_knowledge=outside_knowledge)

    def most_relevant(self, numbers: Iterable[int], count: int) -> list[Passage]:
        best = heapq.nlargest(count, dict.fromkeys(numbers), lambda n: self.relevance.get(n, 0))
        return [self.sources.passages[number] for number in best]

    @cached_property
    def figure_evidence(self) -> list[Passage]:
        """The evidence, and the best passages that hold one of the claim's values."""
        passages = list(self.evidence)
        present = {token.key for token in passages[0].parse.quantities}
        for token in self.parse.quantities:
            if token.key not in present:
                holders = self.sources.values.get(token.key, ())
                passages += self.most_relevant(holders, _PASSAGES_PER_VALUE)
        return list(dict.fromkeys(passages))

    def _company(self, token: Token, other: Token, passage: Passage) -> float:
        theirs = {
            near.key: (1.0 if near.clause == other.clause else 0.5)
            * (1.0 if abs(near.rank - other.rank) <= _NEIGHBOURS else 0.5)
            for near in passage.parse.content
            if near is not other
        }
        mine = {
            near.key: (1.0 if near.clause == token.clause else 0.4)
            * (1.0 if abs(near.rank - token.rank) <= _NEIGHBOURS else 0.5)
            for near in self.parse.content
            if near is not token
        }
        return self.fit(mine, theirs)

    def _link_substrings(self) -> None:
        """The same Chinese characters can be cut into other words in the source."""
        for word in self.parse.words:
            if word.key.isascii() or len(word.key) < 2 or word.key in self.sources.postings:
                continue
            if (at := self.sources.folded.find(word.key)) >= 0:
                passage = self.sources.passages[self.sources.folded.count("\n", 0, at)]
                start = passage.folded.find(word.key)
                for other in passage.parse.words:
                    if other.start < start + len(word.key) and start < other.end:
                        self.links[word.key][other.key] = 0.95

    def _credit_passages(self) -> dict[int, Weights]:
        """For each passage, how much it accounts for each word of the claim."""
        credit: dict[int, Weights] = defaultdict(dict)
        wanted = {word.key: self.links[word.key] for word in self.parse.words}
        wanted |= {key: {key: 1.0} for key in self.keys if key[0].isdigit()}
        for key, related in wanted.items():
            worth = 0.5 + min(rarity(key), 7) / 7
            for other, near in related.items():
                for number in self.sources.postings.get(other, ()) if near >= RELATED else ():
                    credit[number][key] = max(credit[number].get(key, 0), worth * near**2)
        return credit

    def _choose_evidence(self) -> list[Passage]:
        """Passages one at a time, each adding the most to those before it."""
        passages = self.sources.passages
        pool = [p.number for p in self.most_relevant(self.relevance, 6 * _EVIDENCE)]
        covered: Weights = {}
        chosen: list[int] = []

        def gain(number: int) -> float:
            credit = self._credit[number].items()
            return sum(max(0, w - covered.get(key, 0)) + 0.3 * w for key, w in credit)

        while pool and len(chosen) < _EVIDENCE:
            best = max(pool, key=gain)
            if len(chosen) >= _LEAST_EVIDENCE and gain(best) < 0.15 * self.relevance[chosen[0]]:
                break
            chosen.append(best)
            pool.remove(chosen[-1])
            for key, weight in self._credit[chosen[-1]].items():
                covered[key] = max(weight, covered.get(key, 0))
        if self.sources.is_brief or not chosen:
            chosen += range(min(len(passages), 2 * _EVIDENCE))
        return [passages[number] for number in dict.fromkeys(chosen)]


def _firm(related: Weights) -> list[tuple[str, float]]:
    """A faint likeness is no evidence, and a near one is as good as the same word."""
    return [(key, min(1.0, (near - 0.4) / 0.55)) for key, near in related.items() if near > 0.45]
