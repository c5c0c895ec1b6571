"""The signs that a sentence, and its article, are about what the rest of its storyline is about."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.developments.coverage import Coverage
from newsloom.developments.features.rivals import best_of_each

_OPENING_RANKS = 3


def subject_features(coverage: Coverage, sentences: Ints, affair: Ints) -> dict[str, Floats]:
    """`affair` numbers each article's storyline. No report is a witness to its own subject."""
    pool, terms = coverage.pool, coverage.pool.meanings
    group, is_read = affair[pool.position], ~coverage.known & (pool.weight == 1)
    cell, _ = number_distinct(group[terms.sentence] * terms.width + terms.term)
    opening, sizes = pool.rank < _OPENING_RANKS, terms.sizes + 1
    reports = np.bincount(affair[np.unique(pool.voice[is_read])], minlength=affair.max() + 1)
    features = {"reports": np.log1p(reports)[group]}
    # A term in use on many days names the affair. One busy day must not decide that.
    witnesses = {
        "openings": (pool.voice, opening),
        "headlines": (pool.voice, pool.rank < 0),
        "days": (number_distinct(coverage.published)[0], opening),
    }
    for name, (witness, within) in witnesses.items():
        share = _shares(coverage, cell, group, witness, within & is_read)
        core = terms.total(share**3)
        of_article = np.bincount(pool.voice, core * opening).astype(float)[pool.voice]
        features |= {
            f"{name}_mean": terms.total(share) / sizes,
            f"{name}_peak": terms.total(share**6) ** (1 / 6),
            f"{name}_unshared": terms.total(share == 0) / sizes,
            f"{name}_core": _against_the_leads(core, group, is_read & (pool.rank == 0)),
            f"{name}_article": _against_the_leads(of_article, group, is_read & (pool.rank == 0)),
        }
    return {f"subject_{name}": values[sentences] for name, values in features.items()}


def _shares(coverage: Coverage, cell: Ints, group: Ints, witness: Ints, within: Bools) -> Floats:
    """For each use of a term, the share of its storyline's other witnesses that use it too."""
    sentence, span = coverage.pool.meanings.sentence, witness.max() + 1
    pair, firsts = number_distinct(cell * span + witness[sentence])
    is_used = best_of_each(pair, within[sentence].astype(float))
    users = np.bincount(cell[firsts], is_used)
    heard = np.unique((group * span + witness)[within]) // span
    others = np.maximum(np.bincount(heard, minlength=group.max() + 1) - 1, 0)
    shares: Floats = (users[cell] - is_used[pair]) / (others[group[sentence]] + 1)
    return shares


def _against_the_leads(values: Floats, group: Ints, leads: Bools) -> Floats:
    size = group.max() + 1
    usual = np.bincount(group, values * leads, size) / (np.bincount(group, leads, size) + 1e-9)
    logs: Floats = np.log((values + 0.1) / (usual[group] + 0.1))
    return logs
