"""How much of its storyline's story a sentence tells, and how many reports follow its article's."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.developments.coverage import Coverage
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.similarity import Pairs

_LEAD_RANKS = 2
_KIN_COSINES = (0.2, 0.4)
_BURST_DAYS = 1


def gist_features(
    coverage: Coverage, sentences: Ints, affair: Ints, alike: Pairs
) -> dict[str, Floats]:
    """`affair` numbers each article's storyline, and `alike` pairs rows of `sentences`."""
    pool = coverage.pool
    group, is_read = affair[pool.position], ~coverage.known & (pool.weight == 1)
    day, _ = number_distinct(group * (coverage.published.max() + 1) + coverage.published)
    features = {}
    for scope, owner in (("storyline", group), ("day", day)):
        for part, within in (("headlines", pool.rank < 0), ("leads", pool.rank == 0)):
            share = _share_told(coverage, owner, within & is_read)
            best = best_of_each(owner, share * pool.body)[owner]
            features[f"{scope}_{part}"] = share[sentences]
            features[f"{scope}_{part}_of_best"] = (share / (best + 0.01))[sentences]
    features |= _kin(coverage, sentences, group[sentences], alike)
    return {f"gist_{name}": values for name, values in features.items()}


def _share_told(coverage: Coverage, owner: Ints, within: Bools) -> Floats:
    """The share that each sentence has of what its owner's sentences `within` keep saying."""
    pool, terms = coverage.pool, coverage.pool.terms
    cell, firsts = number_distinct(owner[terms.sentence] * terms.width + terms.term)
    users = np.bincount(cell, within[terms.sentence])
    weights = users**1.5 * (pool.rarity[terms.term[firsts]] + 1)
    whole = np.bincount(owner[terms.sentence[firsts]], weights, owner.max() + 1)
    shares: Floats = np.sqrt(terms.total(weights[cell]) / (whole[owner] + 1))
    return shares


def _kin(coverage: Coverage, sentences: Ints, group: Ints, alike: Pairs) -> dict[str, Floats]:
    """Linking joins affairs that share only a name. The main one has most reports that agree."""
    pool, size = coverage.pool, len(coverage.pool.articles)
    voice, is_lead = pool.voice[sentences], pool.rank[sentences] < _LEAD_RANKS
    row, other, cosine = alike.where(
        (group[alike.row] == group[alike.other]) & is_lead[alike.row] & is_lead[alike.other]
    )
    pair, firsts = number_distinct(voice[row] * size + voice[other])
    strength = np.interp(best_of_each(pair, cosine), _KIN_COSINES, (0, 1))
    row, other = row[firsts], other[firsts]
    lag = np.diff(coverage.published[sentences[[row, other]]], axis=0)[0]
    features = {}
    for name, kept in (
        ("earlier", lag < -_BURST_DAYS),
        ("later", lag > _BURST_DAYS),
        ("all", np.ones(len(lag), np.bool_)),
    ):
        features[f"kin_{name}"] = np.log1p(np.bincount(voice[row], strength * kept, size))[voice]
    kin = features["kin_all"]
    features["kin_below_best"] = best_of_each(group, kin)[group] - kin
    features["kin_of_kin"] = best_of_each(voice[row], strength * kin[other], size=size)[voice]
    features["kin_of_kin"] /= best_of_each(group, kin)[group] + 0.5
    return features
