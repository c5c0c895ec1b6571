"""The signs that a day was a turning point. Above all, later reports keep coming back to it."""

import numpy as np

from newsloom.extracts.ngrams import Bools, Floats, Ints, number_distinct
from newsloom.timelines.dating import FRESH_DAYS, Basis
from newsloom.timelines.evidence import Evidence
from newsloom.timelines.model import Features
from newsloom.timelines.subject import Subject

_LONG_AGO_DAYS = 40


def day_features(evidence: Evidence, subject: Subject, typicality: Floats) -> Features:
    """Logs of counts, one row a day. `typicality` says how well each tie sums up its day."""
    sentence, lag, weight = evidence.sentence, evidence.lag, evidence.weight
    pool = evidence.pool
    voice = pool.voice[sentence]
    leads = np.isin(evidence.basis, (Basis.LEAD, Basis.PUBLISHED)) & (evidence.rank == 0)
    named, on_subject = evidence.basis <= Basis.ASIDE, subject.named[sentence]
    past = named & (lag >= 0)

    def count(ties: Bools, *, once_for: Ints = voice, worth: Floats = weight) -> Floats:
        """Each report, or whatever else `once_for` names, counts once, for its worthiest tie."""
        day, key = evidence.day[ties], once_for[ties]
        group, firsts = number_distinct(day * (key.max(initial=0) + 1) + key)
        best = np.zeros(len(firsts))
        np.maximum.at(best, group, worth[ties])
        logs: Floats = np.log1p(np.bincount(day[firsts], best, len(evidence.days)))
        return logs

    leads_with_subject = np.bincount(pool.voice, subject.named & (pool.rank < 1))[voice] > 0
    relevance = np.minimum(subject.relevance[sentence], 2)
    # The same day, the next two, the four after those, and so on.
    stage = np.log2(1 + np.maximum(lag, 0)).astype(np.intp)
    return {
        "reports": count(named | leads),
        "reports_on_subject": count(past & on_subject),
        "devoted_reports": count(named, worth=3 * weight * subject.devotion[sentence]),
        "relevant_reports": count(named, worth=weight * relevance),
        "typical_reports": count(past, worth=5 * weight * typicality),
        "days_recalled_on": count(named & (lag > 0), once_for=lag),
        "days_recalled_on_subject": count(named & (lag > 0) & leads_with_subject, once_for=lag),
        "stages_recalled_in": count((past | leads) & on_subject, once_for=stage),
        "looks_back_on_subject": count(named & (lag > FRESH_DAYS) & on_subject),
        "looks_far_back": count(named & (lag > _LONG_AGO_DAYS)),
    }
