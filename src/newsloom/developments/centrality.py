"""How near each contender is to the heart of its day's news, and of the whole affair."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.contenders import Contenders

_FAINT_COSINE = 0.2
_LEAD_RANKS = 2
_STRAY_SHARES, _STRAY_WORTH = (0.3, 0.55), 0.05


def support(contenders: Contenders) -> Floats:
    """About how many independent leads tell the same, with its own."""
    alike, rank = contenders.alike, contenders.coverage.pool.rank[contenders.sentences]
    strength = np.clip(alike.cosine / _FAINT_COSINE - 1, 0, 1) * (rank[alike.other] < _LEAD_RANKS)
    told: Floats = 1.0 + np.bincount(alike.row, strength, len(rank))
    return told


def on_subject(contenders: Contenders) -> Floats:
    """Less than 1 where its article shares little with the affair: linking lets a few such in."""
    pool, terms = contenders.coverage.pool, contenders.vectors.terms
    days, day = np.unique(contenders.coverage.published, return_inverse=True)
    # A term that is in use on most days names the affair. One busy day must not decide that.
    used = np.unique(terms.term * len(days) + day[terms.sentence]) // len(days)
    spread = np.bincount(used, minlength=terms.width) / len(days)
    size = len(pool.articles)
    term, report = np.divmod(np.unique(terms.term * size + pool.voice[terms.sentence]), size)
    held = (np.bincount(report, np.where(spread > 0.5, spread**4, 0)[term], size) + 1)[pool.voice]
    share = held[contenders.sentences] / np.median(np.bincount(day, held) / np.bincount(day))
    worth: Floats = np.interp(share, _STRAY_SHARES, (_STRAY_WORTH, 1))
    return worth


def in_headlines(contenders: Contenders) -> Floats:
    """1 or more, by how many of the affair's headlines have each of its words."""
    terms, rank = contenders.vectors.terms, contenders.coverage.pool.rank
    headlines = np.bincount(terms.term, (rank < 0)[terms.sentence], terms.width)
    reach: Floats = np.sqrt(terms.total(headlines[terms.term] ** 2.0)[contenders.sentences] + 1)
    return reach
