"""The signs that a sentence, and its article, are about what the rest of its storyline is about."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.developments.coverage import Coverage
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.similarity import spread
from newsloom.extracts.pool import Pool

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
        of_article = np.bincount(pool.voice, core * opening)[pool.voice]
        features |= {
            f"{name}_mean": terms.total(share) / sizes,
            f"{name}_peak": terms.total(share**6) ** (1 / 6),
            f"{name}_unshared": terms.total(share == 0) / sizes,
            f"{name}_core": _against_the_leads(core, group, is_read & (pool.rank == 0)),
            f"{name}_article": _against_the_leads(of_article, group, is_read & (pool.rank == 0)),
        }
        features |= _naming(pool, share, group, name)
    return {f"subject_{name}": values[sentences] for name, values in features.items()}


def kinship_features(
    coverage: Coverage, sentences: Ints, group: Ints, weight: Floats
) -> dict[str, Floats]:
    """How many rare terms each shares with the weightiest sentences of its storyline's other days.

    A text is built around those, so a stray is one that has little in common with them.
    """
    pool, terms = coverage.pool, coverage.pool.meanings
    row, entry = spread(terms.bounds[sentences], terms.sizes[sentences])
    cell, _ = number_distinct(group[row] * terms.width + terms.term[entry])
    day, _ = number_distinct(coverage.published[sentences])
    pair, firsts = number_distinct(cell * (day.max() + 1) + day[row])
    held = best_of_each(pair, weight[row])
    occasion, opening = number_distinct(group * (day.max() + 1) + day)
    most = best_of_each(occasion, weight)
    others = np.bincount(group[opening], most)[group] - most[occasion]
    share = (np.bincount(cell[firsts], held)[cell] - held[pair]) / (others[row] + 0.1)
    strength = np.maximum(share, 0) * pool.rarity[terms.term[entry]]
    mass = np.log1p(np.bincount(row, strength**2, len(sentences)))
    return {
        "kin_others": np.log1p(others),
        "kin_mass": mass,
        "kin_rarest": best_of_each(row, strength, size=len(sentences)),
        "kin_behind": best_of_each(group, mass)[group] - mass,
        "kin_article": best_of_each(pool.position[sentences], mass)[pool.position[sentences]],
    }


def _naming(pool: Pool, share: Floats, group: Ints, name: str) -> dict[str, Floats]:
    """Sharing a head of state's name with the other reports says less than sharing a firm's."""
    terms = pool.meanings
    rarity, opening = pool.rarity[terms.term], pool.rank < _OPENING_RANKS
    best = best_of_each(terms.sentence, share * rarity, size=len(pool))
    mass = terms.total((share * rarity) ** 2)
    of_article = best_of_each(pool.voice, mass * opening)[pool.voice]
    return {
        f"{name}_rarest": best,
        f"{name}_names": best / (best_of_each(group, best)[group] + 0.3),
        f"{name}_rare": terms.total(np.sqrt(share) * rarity**2) / (terms.total(rarity**2) + 9),
        f"{name}_mass": np.log1p(mass),
        f"{name}_mass_share": np.sqrt(mass / (best_of_each(group, mass)[group] + 1)),
        f"{name}_article_mass": np.log1p(of_article),
        f"{name}_article_share": np.sqrt(of_article / (best_of_each(group, mass)[group] + 1)),
    }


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
