"""Date F1 and alignment ROUGE ("align+ m:1" of Martschat and Markert 2017)."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from newsloom.errors import InputError
from newsloom.metrics.porter import porter_stem
from newsloom.metrics.scoring import Score
from newsloom.text.language import HAN
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold

DatedTexts = Mapping[date, str]
"""A timeline as it is scored: all that it says for each day."""

_TOKEN = re.compile(f"[a-z0-9]+|[{HAN}]")


@dataclass(frozen=True, slots=True)
class TimelineScores:
    """Precision and recall are means over the timelines, and F1 comes from those means."""

    dates: Score
    ar1: Score
    ar2: Score


class _Day(NamedTuple):
    number: int
    tokens: Counter[str]
    """Every token, unstemmed. Days are aligned by these."""
    ngrams: tuple[Counter[str], Counter[str]]


def score_timelines(
    candidates: Sequence[DatedTexts],
    references: Sequence[DatedTexts],
    *,
    stopwords: Collection[str] = STOPWORDS,
) -> TimelineScores:
    """Score each timeline against the reference in the same place, stemmed, without stop words."""
    if len(candidates) != len(references) or not references:
        raise InputError(
            f"expected one reference for each timeline, not {len(references)} for {len(candidates)}"
        )
    precisions, recalls = [], []
    for candidate, reference in zip(candidates, references, strict=True):
        ours, theirs = _days(candidate, stopwords), _days(reference, stopwords)
        precisions.append(_shares_matched(ours, theirs))
        recalls.append(_shares_matched(theirs, ours))
    means = [map(fmean, zip(*side, strict=True)) for side in (precisions, recalls)]
    return TimelineScores(
        *(Score(p, r, 2 * p * r / (p + r) if p + r else 0.0) for p, r in zip(*means, strict=True))
    )


def _days(timeline: DatedTexts, stopwords: Collection[str]) -> list[_Day]:
    days = []
    for day, text in sorted(timeline.items()):
        tokens = _TOKEN.findall(fold(text))
        stems = [porter_stem(token) for token in tokens if token not in stopwords]
        ngrams = Counter(stems), Counter(map(" ".join, pairwise(stems)))
        days.append(_Day(day.toordinal(), Counter(tokens), ngrams))
    return days


def _shares_matched(days: list[_Day], others: list[_Day]) -> tuple[float, float, float]:
    """The shares of one timeline's days, words and word pairs that the other holds."""
    if not days or not others:
        return 0.0, 0.0, 0.0
    partners = [min(others, key=lambda other: _cost(day, other)) for day in days]
    pairs = list(zip(days, partners, strict=True))

    def share(order: int) -> float:
        hits = sum(_nearness(a, b) * (a.ngrams[order] & b.ngrams[order]).total() for a, b in pairs)
        return hits / max(1, sum(day.ngrams[order].total() for day in days))

    same_days = {day.number for day in days} & {other.number for other in others}
    return len(same_days) / len(days), share(0), share(1)


def _nearness(day: _Day, other: _Day) -> float:
    return 1 / (abs(day.number - other.number) + 1)


def _cost(day: _Day, other: _Day) -> float:
    shared = (day.tokens & other.tokens).total()
    overlap = 2 * shared / max(1, day.tokens.total() + other.tokens.total())
    return (1 - _nearness(day, other)) * (1 - overlap)
