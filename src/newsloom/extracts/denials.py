"""Reports that open by denying what a sentence claims."""

from weakref import WeakKeyDictionary

import numpy as np

from newsloom.arrays import Ints
from newsloom.extracts.polarity import denies
from newsloom.extracts.pool import Pool

_RESTATED_SHARE = 0.4
"""A denial says what it denies, so this much of it is in the claim's words."""
_FEWEST_SHARED = 5
_FOUND: WeakKeyDictionary[Pool, Ints] = WeakKeyDictionary()


def denials_of(pool: Pool, index: int) -> Ints:
    """The leads, of that day or later, that deny the sentence. A denial itself has none."""
    leads = _denying_leads(pool)
    if not len(leads) or denies(pool.texts[index]):
        return leads[:0]
    needed = np.maximum(_RESTATED_SHARE * pool.meanings.sizes[leads], _FEWEST_SHARED)
    return leads.compress(
        (pool.shared(index)[leads] >= needed) & (pool.day[leads] >= pool.day[index])
    )


def _denying_leads(pool: Pool) -> Ints:
    if pool not in _FOUND:
        leads = np.flatnonzero(pool.rank == 0).tolist()
        _FOUND[pool] = np.array([lead for lead in leads if denies(pool.texts[lead])], np.intp)
    return _FOUND[pool]
