"""The shortest Chinese summaries, made of whole clauses."""

from itertools import islice

import numpy as np

from newsloom.arrays import Floats
from newsloom.extracts.overlap import Overlap
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.draft import Draft
from newsloom.text.clauses import clause_runs
from newsloom.text.page import Sentence, read_sentences
from newsloom.text.sentences import Span

_SENTENCES_CUT = 6
_MOST_RUNS = 2
_FRAGMENT_WORTH = 0.99
_CAUTION = 0.2


def pick_clauses(
    request: Request, draft: Draft, scores: Floats, chances: Floats, usual_tokens: float
) -> list[Pick]:
    """The one or two runs of clauses with the best expected F1, from the best sentences."""
    pool = request.pool
    best_first = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
    current = (index for index in best_first if not draft.revisions.is_outdated(index))
    runs = [
        (index, span)
        for index in islice(current, _SENTENCES_CUT)
        for span in {*clause_runs(pool.texts[index]), (0, len(pool.texts[index]))}
    ]
    runs.sort()
    texts = [pool.texts[index][start:end] for index, (start, end) in runs]
    worths = [
        _worth(text, judged) * request.budget.fits(text)
        for text, judged in zip(texts, read_sentences(texts, headlines=True), strict=True)
    ]
    kept = np.flatnonzero(worths).tolist()
    if not kept:
        return []
    runs, texts = [runs[at] for at in kept], [texts[at] for at in kept]
    overlap = _run_overlap(request, runs, chances)
    costs, room = request.budget.price(texts)
    worth = np.array(worths, float)[kept]
    chosen: list[int] = []
    reached = 0.0
    while len(chosen) < _MOST_RUNS:
        f1 = overlap.f1_with_each(2 * usual_tokens)
        best = int((f1 * worth * (costs <= room)).argmax())
        if f1[best] * worth[best] * (costs[best] <= room) <= reached and chosen:
            break
        chosen.append(best)
        reached, room = f1[best], room - costs[best]
        overlap.add(best)
        worth *= [index > runs[best][0] and start == 0 for index, (start, _) in runs]
    return [Pick(runs[at][0], "the clauses that say most", runs[at][1]) for at in sorted(chosen)]


def _worth(text: str, judged: Sentence) -> float:
    """What is left of a run's score for how it reads as a headline."""
    risk = judged.needs_previous + judged.unfit
    return (1 if text.endswith("。") else _FRAGMENT_WORTH) * (1 - _CAUTION * risk)


def _run_overlap(request: Request, runs: list[tuple[int, Span]], chances: Floats) -> Overlap:
    grams = request.pool.grams
    tokens, words = grams.tokens, len(grams.word_first)
    held = []
    for index, span in runs:
        first, last = tokens.start.searchsorted(tokens.limits[index] + np.array(span))
        pairs = slice(*grams.pair_token.searchsorted((first, max(first, last - 1))))
        held.append(np.concatenate((grams.word[first:last], words + grams.pair[pairs])))
    run = np.repeat(np.arange(len(runs)), [len(each) for each in held])
    return Overlap(np.concatenate(held), run, chances, len(runs))
