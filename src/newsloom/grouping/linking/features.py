"""What the models know of two groups that might be one."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.groups import Groups
from newsloom.grouping.retrieval.traits import TRAITS
from newsloom.grouping.vectors.sparse import (
    FIRST_IN_SECOND,
    SAME,
    SECOND_IN_FIRST,
    STRONGEST,
    Floats,
    Ints,
)
from newsloom.grouping.vectors.views import View

ABSENT = -1.0
"""Stands for a similarity in a view where one side has nothing, or a gap without a date."""

_HEADLINE_TERMS = 8
_ONE_TERM_SHARE = 0.92
_MOST_ITEMS = 4
_COVERED = (View.STORYLINE, View.TITLE, View.LEAD, View.NAMES, View.LOCATIONS, View.TITLE_NAMES)


class Rivals:
    """Each group's two most similar partners so far, by which a pair's margin is measured."""

    def __init__(self) -> None:
        self._ends = np.empty((0, 2), np.int64)
        self._similarity = np.empty(0, np.float32)

    def meet(self, groups: Groups, ends: Ints, similarity: Floats) -> Floats:
        """Note new pairs; for each end of each, return the similarity of its best other partner."""
        alive = np.zeros(len(groups.table), bool)
        alive[groups.of_article] = True
        kept = alive[self._ends[:, 0]] & alive[self._ends[:, 1]]
        self._ends = np.concatenate((self._ends[kept], ends))
        self._similarity = np.concatenate((self._similarity[kept], similarity))
        owners, values = self._ends.ravel(), self._similarity.repeat(2)
        best, second = np.zeros((2, len(alive)), np.float32)
        np.maximum.at(best, owners, values)
        is_best = values == best[owners]
        is_best &= np.bincount(owners[is_best], minlength=len(alive))[owners] == 1
        np.maximum.at(second, owners[~is_best], values[~is_best])
        return np.where(similarity[:, None] == best[ends], second[ends], best[ends])


def describe_pairs(
    groups: Groups, small: Ints, large: Ints, ties: Floats, rivals: Rivals, view: View
) -> dict[str, Floats]:
    """One value a pair under each feature's name. `view` is the one in which margins are taken."""
    a, b = groups.table[small], groups.table[large]
    measures = groups.vectors.compare(small, large)
    squares_a, squares_b = groups.vectors.squares[small], groups.vectors.squares[large]
    lengths = np.sqrt(squares_a * squares_b)
    cosines = _ratio(measures[:, SAME], lengths)
    strongest = _ratio(measures[:, STRONGEST], lengths)
    a_in_b = _ratio(measures[:, FIRST_IN_SECOND], squares_a)
    b_in_a = _ratio(measures[:, SECOND_IN_FIRST], squares_b)
    cosine, average = cosines[:, view], measures[:, SAME, view]

    found = {f"cosine_{v.name.lower()}": cosines[:, v] for v in View if v != View.PRESENCE}
    for v in _COVERED:
        found[f"least_covered_{v.name.lower()}"] = np.minimum(a_in_b[:, v], b_in_a[:, v])
        found[f"most_covered_{v.name.lower()}"] = np.maximum(a_in_b[:, v], b_in_a[:, v])
    for v in (View.STORYLINE, View.TITLE, View.NAMES, View.DETAIL):
        found[f"strongest_{v.name.lower()}"] = strongest[:, v]
    found["average"] = average
    found["average_title"] = measures[:, SAME, View.TITLE]
    found["average_lead"] = measures[:, SAME, View.LEAD]
    found["beyond_strongest"] = cosine - strongest[:, view]
    found["names_over_words"] = cosines[:, View.NAMES] - cosines[:, View.SUBJECT]
    found["detail_over_subject"] = cosines[:, View.DETAIL] - cosines[:, View.SUBJECT]
    found["cohesion_small"], found["cohesion_large"] = squares_a[:, view], squares_b[:, view]
    found["small_fits_large"] = _ratio(average, squares_b[:, view])

    rival = rivals.meet(groups, np.column_stack((small, large)), cosine)
    found["margin_small"] = cosine - rival[:, 0]
    found["margin_least"] = cosine - rival.max(axis=1)

    links, total, best = ties.T
    found["best_link"] = best
    found["links_per_article"] = links / a["size"]
    found["link_score_per_article"] = total / a["size"]
    found["links_per_pair"] = links / (a["size"] * b["size"])
    for trait, of_a, of_b in zip(TRAITS, a["traits"].T, b["traits"].T, strict=True):
        found[f"least_{trait}"], found[f"most_{trait}"] = (
            np.minimum(of_a, of_b),
            np.maximum(of_a, of_b),
        )
    for trait in ("best_in_month", "best_beyond", "last_in_day"):
        found[f"over_{trait}"] = best - (found[f"least_{trait}"] + found[f"most_{trait}"]) / 2

    undated = np.isnan(a["first"] + b["first"])
    for name, days in {
        "gap": np.maximum(0, np.maximum(a["first"] - b["last"], b["first"] - a["last"])),
        "middle_gap": np.abs(a["middle"] - b["middle"]),
        "first_gap": np.abs(a["first"] - b["first"]),
        "span": np.maximum(a["last"], b["last"]) - np.minimum(a["first"], b["first"]),
        "span_small": a["last"] - a["first"],
        "span_large": b["last"] - b["first"],
    }.items():
        found[name] = np.where(undated, ABSENT, days)
    found["size_small"], found["size_large"] = a["size"], b["size"]
    return found


def is_headline(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether either group of each pair has next to no text."""
    return features["least_text_terms"] < _HEADLINE_TERMS


def rests_on_one_term(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether a small pair has just one term in common, which is too little to join on.

    Between headlines one name may be all there is to go by, so there only a place is too little.
    """
    alone = features["cosine_storyline"] * _ONE_TERM_SHARE < features["strongest_storyline"]
    alone &= features["size_large"] < 3  # A larger group's mean rightly dwells on its one subject.
    return alone & (~is_headline(features) | (features["most_covered_locations"] > 0))


def swaps_persons(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether one outlet's few items have like titles about other people: two meetings, say."""
    persons = features["cosine_title_persons"]
    alike = (features["cosine_source"] > 0.9) & (features["cosine_title"] > 0.2)
    alike &= features["size_large"] <= _MOST_ITEMS
    return np.asarray(alike & (persons != ABSENT) & (persons < 0.45))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.full_like(part, ABSENT), where=whole > 0)
