"""Whether other articles told the same before the sentence's day, on it, and afterwards."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, starts_run
from newsloom.developments.coverage import Coverage
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.similarity import Pairs

LEAST_COSINE = 0.14
_FULL_COSINE = 0.45
_LEAD_RANKS = 2
_FAR = 1 << 22
_WINDOWS = {
    "long_before": (-_FAR, -4),
    "just_before": (-3, -1),
    "that_day": (0, 0),
    "next_day": (1, 1),
    "days_after": (2, 7),
    "long_after": (8, _FAR),
}


def retelling_features(coverage: Coverage, sentences: Ints, pairs: Pairs) -> dict[str, Floats]:
    pool, size = coverage.pool, len(sentences)
    own = pool.voice[pairs.other] == pool.voice[sentences][pairs.row]
    rank, day = pool.rank[pairs.other], coverage.day[sentences]
    published = np.sort(coverage.published[starts_run(pool.position) & (pool.weight == 1)])
    headline = own & (rank < 0) & (pairs.other != sentences[pairs.row])
    features = {
        "like_headline": best_of_each(
            pairs.row[headline], pairs.cosine[headline], LEAST_COSINE, size
        )
    }
    others = ~own & (pool.weight[pairs.other] == 1)
    for part, within in (("text", others), ("lead", others & (rank < _LEAD_RANKS))):
        row, other, cosine = _closest_in_each_report(coverage, pairs, within)
        strength = np.minimum((cosine - LEAST_COSINE) / (_FULL_COSINE - LEAST_COSINE), 1)
        # Strong retellings alone tell the central sentence from one that shares its subject.
        features[f"{part}_restated"] = np.log1p(np.bincount(row, cosine > _FULL_COSINE, size))
        lag = coverage.published[other] - day[row]
        for name, (first, last) in _WINDOWS.items():
            kept = (first <= lag) & (lag <= last)
            total = np.bincount(row[kept], strength[kept], size)
            reports = published.searchsorted(day + last, "right")
            reports -= published.searchsorted(day + first)
            features[f"{part}_{name}"] = np.log1p(total)
            features[f"{part}_{name}_share"] = np.sqrt(total / (reports + 1))
            features[f"{part}_{name}_closest"] = best_of_each(
                row[kept], cosine[kept], LEAST_COSINE, size
            )
    return features


def _closest_in_each_report(coverage: Coverage, pairs: Pairs, within: Bools) -> Pairs:
    row, other, cosine = pairs.where(within)
    pool = coverage.pool
    firsts = np.flatnonzero(starts_run(row * len(pool.articles) + pool.position[other]))
    return Pairs(row[firsts], other[firsts], np.maximum.reduceat(cosine, firsts))
