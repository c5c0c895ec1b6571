"""How well one grouping of items agrees with another."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import comb


@dataclass(frozen=True, slots=True)
class Agreement:
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Agreement":
        total = precision + recall
        return cls(precision, recall, 2 * precision * recall / total if total else 0.0)


def b_cubed(found: Sequence[Hashable], gold: Sequence[Hashable]) -> Agreement:
    """Each item's share of right companions, averaged over items (Bagga and Baldwin, 1998)."""
    found_sizes, gold_sizes = Counter(found), Counter(gold)
    cells = Counter(zip(found, gold, strict=True)).items()
    precision = sum(shared**2 / found_sizes[group] for (group, _), shared in cells)
    recall = sum(shared**2 / gold_sizes[label] for (_, label), shared in cells)
    return Agreement.of(_share(precision, len(gold)), _share(recall, len(gold)))


def pairwise(found: Sequence[Hashable], gold: Sequence[Hashable]) -> Agreement:
    """Over the pairs of items that share a group. Making no pair is perfectly precise."""
    right = _pairs(list(zip(found, gold, strict=True)))
    return Agreement.of(_share(right, _pairs(found)), _share(right, _pairs(gold)))


def _pairs(labels: Sequence[Hashable]) -> int:
    return sum(comb(size, 2) for size in Counter(labels).values())


def _share(part: float, whole: int) -> float:
    return part / whole if whole else 1.0
