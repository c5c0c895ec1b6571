"""How long a corpus's texts are, and how much its summaries copy (Grusky et al. 2018)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from newsloom.errors import InputError
from newsloom.evaluation.corpora import Example
from newsloom.text.language import HAN
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import fold
from newsloom.workers import map_in_order

GRAM_SIZES = (1, 2, 3, 4)

_WORD = re.compile(rf"[{HAN}]|\d+(?:[.,]\d+)+|[^\W_{HAN}]+(?:['-][^\W_{HAN}]+)*")
_BETWEEN_DOCUMENTS = ""


@dataclass(frozen=True, slots=True)
class PairStatistics:
    """One reference against its documents. A Chinese character counts as a word."""

    documents: int
    source_words: int
    source_sentences: int
    summary_words: int
    summary_sentences: int
    novel: tuple[float | None, ...]
    """The share of its distinct 1- to 4-grams that no document has; None if it is too short."""
    coverage: float
    """The share of its words that lie in copied fragments."""
    density: float
    """The mean length of the fragment that a word lies in."""
    compression: float


@dataclass(frozen=True, slots=True)
class CorpusStatistics:
    examples: int
    vocabulary: int
    pairs: tuple[PairStatistics, ...] = field(repr=False)

    def means(self) -> dict[str, float | None]:
        """Every measure's mean over the pairs, by name."""
        lengths = ("documents", "source_words", "source_sentences", "summary_words")
        names = (*lengths, "summary_sentences", "coverage", "density", "compression")
        means = {name: _mean(getattr(pair, name) for pair in self.pairs) for name in names}
        return means | {
            f"novel_{size}grams": _mean(pair.novel[size - 1] for pair in self.pairs)
            for size in GRAM_SIZES
        }


def describe(examples: Iterable[Example], *, workers: int | None = None) -> CorpusStatistics:
    """Measure every reference that has a word in it."""
    pairs: list[PairStatistics] = []
    vocabulary: set[str] = set()
    count = 0
    for measured, words in map_in_order(_measure, examples, workers=workers):
        count += 1
        pairs += measured
        vocabulary |= words
    if not pairs:
        raise InputError("there is no reference summary to measure")
    return CorpusStatistics(count, len(vocabulary - {_BETWEEN_DOCUMENTS}), tuple(pairs))


def longest_matches(summary: Sequence[str], source: Sequence[str]) -> list[int]:
    """For each word of the summary, the longest run from there that the source has too."""
    places: dict[str, list[int]] = {word: [] for word in summary}
    for place, word in enumerate(source):
        if word in places:
            places[word].append(place)
    longest = []
    runs: dict[int, int] = {}
    for word in reversed(summary):
        runs = {place: runs.get(place + 1, 0) + 1 for place in places[word]}
        longest.append(max(runs.values(), default=0))
    return longest[::-1]


def _measure(example: Example) -> tuple[list[PairStatistics], set[str]]:
    texts = example.texts()
    source = [word for text in texts for word in (*_WORD.findall(fold(text)), _BETWEEN_DOCUMENTS)]
    source_words = len(source) - len(texts)
    source_sentences = sum(len(sentence_spans(text)) for text in texts)
    vocabulary = set(source)
    pairs = []
    for reference in example.references:
        if not (summary := _WORD.findall(fold(reference))):
            continue
        vocabulary.update(summary)
        matches = longest_matches(summary, source)
        fragments = _fragments(matches)
        pairs.append(
            PairStatistics(
                documents=len(texts),
                source_words=source_words,
                source_sentences=source_sentences,
                summary_words=len(summary),
                summary_sentences=len(sentence_spans(reference)),
                novel=tuple(_novel_share(summary, matches, size) for size in GRAM_SIZES),
                coverage=sum(fragments) / len(summary),
                density=sum(length**2 for length in fragments) / len(summary),
                compression=source_words / len(summary),
            )
        )
    return pairs, vocabulary


def _fragments(matches: list[int]) -> list[int]:
    """The lengths of the copied runs, taken greedily from the left."""
    lengths = []
    position = 0
    while position < len(matches):
        lengths.append(matches[position])
        position += matches[position] or 1
    return lengths


def _novel_share(summary: list[str], matches: list[int], size: int) -> float | None:
    starts = range(len(summary) - size + 1)
    is_novel = {tuple(summary[start : start + size]): matches[start] < size for start in starts}
    return _mean(is_novel.values())


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
