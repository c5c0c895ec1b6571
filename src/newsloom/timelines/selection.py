"""Rank the days, and decide which of them get an entry."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from math import log2

import numpy as np

from newsloom.extracts.budget import join_sentences
from newsloom.extracts.flaws import Flaw
from newsloom.extracts.ngrams import Bools, Floats, Ints
from newsloom.extracts.redundancy import cited_sentence
from newsloom.models import TimelineEntry
from newsloom.timelines.dating import Basis
from newsloom.timelines.day_features import day_features
from newsloom.timelines.entries import EntryWriter, Standard
from newsloom.timelines.entry_features import index_cells, term_chances, typicality
from newsloom.timelines.evidence import Evidence
from newsloom.timelines.model import Model, weighted_sum
from newsloom.timelines.request import Request
from newsloom.timelines.subject import Subject, find_subject

_DEFAULT_LENGTHS = (8, 25)
_OPENER_RANKS = 2
_LEAST_RELEVANCE = 0.35
_LEAST_SHARE_OF_BEST = 0.6
_AMPLE_REPORTS = 20
_NEIGHBOUR_SHARE = 0.9
# Beyond this many, the last report is more often a passing mention than the end of the matter.
_FEW_REPORTS = 100


def choose_entries(evidence: Evidence, request: Request, model: Model) -> list[TimelineEntry]:
    """With a number of dates asked for, fill them if possible; otherwise keep only good entries."""
    subject = find_subject(evidence.pool, request.query)
    cells = index_cells(evidence)
    chances = term_chances(evidence, subject, cells, model)
    features = day_features(evidence, subject, typicality(evidence, cells, chances))
    days = evidence.days_within(request.since, request.until)
    scores = weighted_sum(features, model.days)[days]
    ranking: list[int] = days[np.argsort(-scores, kind="stable")].tolist()
    writer = EntryWriter(evidence, subject, cells, chances, model)
    good, sure, tolerable, last_resort = _standards(evidence, subject)
    chosen: dict[int, list[int]] = {}

    def written(
        offered: Iterable[int], standards: Iterable[Standard]
    ) -> Iterator[tuple[int, list[int]]]:
        for day in offered:
            drafts = (writer.write(day, each, most=request.sentences or 1) for each in standards)
            if day not in chosen and (sentences := next(filter(None, drafts), None)):
                yield day, sentences

    reports = len(np.unique(evidence.pool.voice))
    length = request.dates or int(np.clip(2.5 * log2(1 + reports), *_DEFAULT_LENGTHS))
    if not request.dates:
        chosen.update(
            islice(written(_spread_out(evidence, days, scores, length), [good]), length - 1)
        )
        # The latest news has had no time to be recalled, yet it is where the matter stands.
        later = (
            days[days > max(chosen, default=-1)][::-1].tolist() if reports <= _FEW_REPORTS else []
        )
        chosen.update(islice(written([*later, *ranking], [good]), 1))
    for standards in ([sure, tolerable], [last_resort]):
        if not chosen:
            chosen.update(islice(written(ranking, standards), length))
    return [_entry(evidence, day, chosen[day]) for day in sorted(chosen)]


def _standards(evidence: Evidence, subject: Subject) -> tuple[Standard, ...]:
    """From the strictest to the laxest. The last is for texts without one whole sentence."""
    basis, asked = evidence.basis, subject.asked[evidence.sentence]
    leads = np.isin(basis, (Basis.LEAD, Basis.PUBLISHED)) & (evidence.rank < _OPENER_RANKS)
    sure = (leads | (basis == Basis.STATED) & (evidence.lag >= 0)) & asked
    tolerable = basis != Basis.FOLLOWING
    if subject.is_narrow:
        tolerable &= asked
    else:
        sure &= subject.relevance[evidence.sentence] >= _LEAST_RELEVANCE
    return (
        Standard(sure & (_is_noteworthy(evidence) | subject.is_narrow), _LEAST_SHARE_OF_BEST),
        Standard(sure),
        Standard(tolerable),
        Standard(sure, overlooked=Flaw.FRAGMENT),
    )


def _is_noteworthy(evidence: Evidence) -> Bools:
    """Where coverage is ample, a day that one report names far down its text is not."""
    voice = evidence.pool.voice[evidence.sentence]
    days, _ = np.unique((evidence.day, voice), axis=1)
    is_scant = len(np.unique(voice)) < _AMPLE_REPORTS
    noteworthy: Bools = (np.bincount(days)[evidence.day] > 1) | (evidence.rank < 4) | is_scant
    return noteworthy


def _spread_out(evidence: Evidence, days: Ints, scores: Floats, length: int) -> Iterator[int]:
    """The days, best first, with each one's neighbours set back so that no week fills the page."""
    early, late = np.percentile(evidence.published, (5, 95))
    ordinals, left = evidence.days[days], scores.copy()
    for _ in days:
        best = left.argmax()
        yield int(days[best])
        left[abs(ordinals - ordinals[best]) < (late - early) / length] *= _NEIGHBOUR_SHARE
        left[best] = -np.inf


def _entry(evidence: Evidence, day: int, sentences: list[int]) -> TimelineEntry:
    cited = tuple(cited_sentence(evidence.pool, sentence) for sentence in sentences)
    when = date.fromordinal(evidence.days[day]).isoformat()
    return TimelineEntry(when, join_sentences(cited), cited)
