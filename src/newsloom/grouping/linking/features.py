"""What the models know of two groups that might be one."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.groups import Groups
from newsloom.grouping.retrieval.traits import TRAITS
from newsloom.grouping.vectors.sparse import (
    FIRST_IN_SECOND,
    FIRST_MAIN_IN_SECOND,
    HELD_BY_FIRST,
    HELD_BY_SECOND,
    MAIN_SAME,
    SAME,
    SECOND_IN_FIRST,
    SECOND_MAIN_IN_FIRST,
    STRONGEST,
    Floats,
    Ints,
)
from newsloom.grouping.vectors.views import MAIN_VIEWS, View

ABSENT = -1.0
"""Stands for a similarity in a view where one side has nothing, or a gap without a date."""

Features = dict[str, Floats]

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
) -> Features:
    """One value a pair under each feature's name. `view` is the one in which margins are taken."""
    a, b = groups.table[small], groups.table[large]
    measures = groups.vectors.compare(small, large)
    found = _likeness(measures, groups.vectors.squares[small], groups.vectors.squares[large], view)
    found |= _main_terms(groups, small, large, measures)

    cosine = found[f"cosine_{view.name.lower()}"]
    rival = rivals.meet(groups, np.column_stack((small, large)), cosine)
    found["margin_small"] = cosine - rival[:, 0]
    found["margin_least"] = cosine - rival.max(axis=1)

    links, total, found["best_link"] = ties.T
    found["links_per_article"] = links / a["size"]
    found["link_score_per_article"] = total / a["size"]
    found["links_per_pair"] = links / (a["size"] * b["size"])
    least, most = np.minimum(a["traits"], b["traits"]), np.maximum(a["traits"], b["traits"])
    for trait, low, high in zip(TRAITS, least.T, most.T, strict=True):
        found[f"least_{trait}"], found[f"most_{trait}"] = low, high
    for trait in ("archive", "chinese", "search_cohesion"):
        del found[f"most_{trait}"]  # Both groups have the same.
    found["size_small"], found["size_large"] = a["size"], b["size"]
    return found | _timing(a, b)


def _likeness(measures: Floats, squares_a: Floats, squares_b: Floats, view: View) -> Features:
    lengths = np.sqrt(squares_a * squares_b)
    cosines = _ratio(measures[:, SAME], lengths)
    strongest = _ratio(measures[:, STRONGEST], lengths)
    a_in_b = _ratio(measures[:, FIRST_IN_SECOND], squares_a)
    b_in_a = _ratio(measures[:, SECOND_IN_FIRST], squares_b)
    fits = _ratio(measures[:, SAME], squares_b)

    found = {f"cosine_{v.name.lower()}": cosines[:, v] for v in View if v != View.PRESENCE}
    for v in _COVERED:
        found[f"least_covered_{v.name.lower()}"] = np.minimum(a_in_b[:, v], b_in_a[:, v])
        found[f"most_covered_{v.name.lower()}"] = np.maximum(a_in_b[:, v], b_in_a[:, v])
    for v in (View.STORYLINE, View.TITLE, View.NAMES, View.OWN):
        found[f"strongest_{v.name.lower()}"] = strongest[:, v]
    for suffix, v in (("", view), ("_own", View.OWN)):
        found[f"beyond_strongest{suffix}"] = cosines[:, v] - strongest[:, v]
        found[f"small_fits_large{suffix}"] = fits[:, v]
    return found | {
        "average": measures[:, SAME, view],
        "average_title": measures[:, SAME, View.TITLE],
        "average_lead": measures[:, SAME, View.LEAD],
        "names_over_words": cosines[:, View.NAMES] - cosines[:, View.SUBJECT],
        "own_over_subject": cosines[:, View.OWN] - cosines[:, View.SUBJECT],
        "owed_to_ubiquity": cosines[:, View.STORYLINE] - cosines[:, View.OWN],
        "cohesion_small": squares_a[:, view],
        "cohesion_large": squares_b[:, view],
        "small_in_large": a_in_b[:, View.OWN],
        "large_in_small": b_in_a[:, View.OWN],
    }


def _main_terms(groups: Groups, small: Ints, large: Ints, measures: Floats) -> Features:
    """Whether each has the other's heaviest terms, and whether the rest of the archive has too.

    Two typhoons differ in their main names. One company's two affairs share only terms that the
    company's other articles also have.
    """
    measures = measures[:, :, : len(MAIN_VIEWS)]
    vectors, sizes = groups.vectors, groups.table["size"]
    main_a, main_b = vectors.main_squares[small], vectors.main_squares[large]
    lengths = np.sqrt(vectors.squares[small] * vectors.squares[large])[:, : len(MAIN_VIEWS)]
    same, main_same = measures[:, SAME], measures[:, MAIN_SAME]
    a_in_b = _ratio(measures[:, FIRST_MAIN_IN_SECOND], main_a)
    b_in_a = _ratio(measures[:, SECOND_MAIN_IN_FIRST], main_b)
    held_by_a = sizes[small, None] * measures[:, HELD_BY_FIRST]
    held = held_by_a + sizes[large, None] * measures[:, HELD_BY_SECOND]
    tables = {
        "cosine_main": _ratio(main_same, np.sqrt(main_a * main_b)),
        "small_main": a_in_b,
        "large_main": b_in_a,
        "least_main": np.minimum(a_in_b, b_in_a),
        "shared_terms": _ratio(same * same, main_same),
        "exclusive": _ratio(held, same),
        "cosine_exclusive": _ratio(held, lengths),
        "small_holds": _ratio(held_by_a, same),
    }
    return {f"{name}_{v.name.lower()}": t[:, v] for name, t in tables.items() for v in MAIN_VIEWS}


def _timing(a: NDArray[np.void], b: NDArray[np.void]) -> Features:
    span_a, span_b = a["last"] - a["first"], b["last"] - b["first"]
    middle_gap = np.abs(a["middle"] - b["middle"])
    days = {
        "gap": np.maximum(0, np.maximum(a["first"] - b["last"], b["first"] - a["last"])),
        "middle_gap": middle_gap,
        "first_gap": np.abs(a["first"] - b["first"]),
        "span": np.maximum(a["last"], b["last"]) - np.minimum(a["first"], b["first"]),
        "span_small": span_a,
        "span_large": span_b,
        "gap_in_spans": middle_gap / (1 + span_a + span_b),
        "pace_large": span_b / b["size"],
    }
    undated = np.isnan(a["first"] + b["first"])
    return {name: np.where(undated, ABSENT, values) for name, values in days.items()}


def is_headline(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether either group of each pair has next to no text."""
    return features["least_text_terms"] < _HEADLINE_TERMS


def rests_on_one_term(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether a small pair has just one term in common, which is too little to join on.

    Between headlines one person or organization may be all there is to go by.
    """
    alone = features["cosine_storyline"] * _ONE_TERM_SHARE < features["strongest_storyline"]
    alone &= features["size_large"] < 3  # A larger group's mean rightly dwells on its one subject.
    named = (features["most_covered_names"] > 0) & (features["most_covered_locations"] <= 0)
    return np.asarray(alone & ~(is_headline(features) & named))


def shares_only_a_name(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether one outlet's few items have one name in common, and no ordinary word.

    Nine in ten such pairs are different events, though many are of one storyline.
    """
    alone = (features["cosine_own_words"] <= 0) & (features["shared_terms_own_names"] < 1.05)
    return np.asarray(alone & (features["cosine_source"] > 0.9) & (features["size_large"] < 3))


def shares_no_title_word(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether no word of either's titles occurs anywhere in the other.

    What they do share is then a stub, a footer or a paywall's notice. Fewer than one true pair in
    a thousand is like this.
    """
    return np.asarray((features["cosine_title"] != ABSENT) & (features["most_covered_title"] == 0))


def swaps_persons(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether one outlet's few items have like titles about other people: two meetings, say."""
    persons = features["cosine_title_persons"]
    alike = (features["cosine_source"] > 0.9) & (features["cosine_title"] > 0.2)
    alike &= features["size_large"] <= _MOST_ITEMS
    return np.asarray(alike & (persons != ABSENT) & (persons < 0.45))


def refills_template(features: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Whether a few items repeat others' wording a week or more later, about other names.

    An archive of such items alone has no counts by which to know their wording for a formula.
    """
    refills = (features["cosine_storyline"] > 0.5) & (features["cosine_own"] < 0.2)
    for names in (features["cosine_title_names"], features["cosine_own_names"]):
        refills &= (names != ABSENT) & (names < 0.05)
    return np.asarray(refills & (features["size_large"] <= _MOST_ITEMS) & (features["gap"] >= 7))


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.full_like(part, ABSENT), where=whole > 0)
