"""How much news a sentence carries on its day, judged by the rest of the coverage."""

import numpy as np

from newsloom.extracts.ngrams import Bools, Floats, number_distinct, starts_run
from newsloom.extracts.pool import Pool

_COMMON = 0.15
"""The share of all leads beyond which a term counts as part of the storyline's subject."""
_LEAST_ON_SUBJECT = 0.25


def news_values(pool: Pool, lead_ranks: int) -> Floats:
    """High for terms that the day's leads share, that earlier days lacked and later ones echo."""
    terms = pool.terms
    phase, firsts = number_distinct(pool.day)
    independent = pool.weight == 1
    voices = np.bincount(phase[independent & starts_run(pool.position)], minlength=len(firsts))
    # A cell is one term on one day, and a mention is one term in one article.
    cell, first = number_distinct(terms.term * len(firsts) + phase[terms.sentence])
    mention, _ = number_distinct(terms.term * len(pool.articles) + pool.position[terms.sentence])
    in_lead = np.flatnonzero((independent & (pool.rank < lead_ranks))[terms.sentence])
    once = in_lead[number_distinct(mention[in_lead])[1]]
    reports = np.bincount(cell[once], minlength=len(first))
    cell_term, cell_voices = terms.term[first], voices[phase[terms.sentence[first]]]
    presence = reports / np.sqrt(np.maximum(cell_voices, 1))
    running = presence.cumsum() - presence
    earlier = (
        running - running[np.flatnonzero(starts_run(cell_term))][starts_run(cell_term).cumsum() - 1]
    )
    overall = np.bincount(cell_term, presence)[cell_term]
    novelty = (presence + 0.01) / (presence + 0.01 + 0.5 * earlier)
    echo = np.log1p(np.maximum(overall - earlier, 0))
    worth = (reports / (cell_voices + 1) * (0.3 + novelty) * echo)[cell]
    in_headline: Bools = np.bincount(mention, pool.rank[terms.sentence] < 0)[mention] > 0
    size = terms.sizes + 0.7 * np.median(terms.sizes) + 1
    values: Floats = terms.total(worth * (1 + in_headline)) / size * (voices[phase] + 0.1) ** 0.3
    core = terms.total(np.maximum(overall / np.sqrt(voices).sum() - _COMMON, 0)[cell])
    usual = np.sort(core[pool.rank < 1])[-1 - np.count_nonzero(pool.rank < 1) // 3]
    on_subject = np.clip(core / (usual + 1e-9), _LEAST_ON_SUBJECT, 1)
    weighted: Floats = (np.sqrt(values) + 1e-9) * on_subject
    return weighted
