"""The signs that later reports of its storyline have overtaken a sentence."""

from collections import defaultdict

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.features.rivals import best_of_each
from newsloom.text.quantities import tolls

_SAME_INCIDENT_DAYS = 21


def overtaking_features(coverage: Coverage, sentences: Ints, affair: Ints) -> dict[str, Floats]:
    """`affair` numbers each article's storyline."""
    pool, mentions = coverage.pool, coverage.mentions
    group = affair[pool.position]
    last = best_of_each(group, coverage.published)[group]
    has_passed = (mentions.basis == Basis.PLANNED) & (mentions.day <= last[mentions.sentence])
    counted, risen = _tolls(coverage, sentences, group)
    columns = {
        "behind": np.log1p(last - coverage.published)[sentences],
        "newest": (last == coverage.published)[sentences],
        "plan_passed": np.isin(sentences, mentions.sentence[has_passed]),
        "toll": counted,
        "toll_risen": risen,
    }
    return {f"later_{name}": column.astype(float) for name, column in columns.items()}


def _tolls(coverage: Coverage, sentences: Ints, group: Ints) -> tuple[Floats, Floats]:
    """Whether each gives a toll, and whether a report of that day or soon after gives a greater."""
    reports = defaultdict(list)
    for row, sentence in enumerate(sentences.tolist()):
        for kind, value in tolls(coverage.pool.texts[sentence]).items():
            reports[group[sentence], kind].append((row, value))
    counted, risen = np.zeros((2, len(sentences)))
    for own in reports.values():
        rows, values = map(np.array, zip(*own, strict=True))
        days = coverage.published[sentences[rows]]
        lag = days - days[:, None]
        is_greater = (values > values[:, None]) & (lag >= 0) & (lag <= _SAME_INCIDENT_DAYS)
        counted[rows] = 1
        risen[rows[is_greater.any(axis=1)]] = 1
    return counted, risen
