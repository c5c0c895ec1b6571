"""Fit the linear scores of `newsloom.extracts.phrasing`.

A word's weight is its own plus a linear function of its code in the thesaurus, so that words never
labelled are scored like their neighbours. The sum is what ships.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from labelled import FOLDS, Group, Statement
from scipy.sparse import csr_matrix
from scipy.special import expit

from newsloom.extracts import phrasing
from newsloom.extracts.phrasing import SLOT_BITS, Phrasing, phrase_slots, term_slots
from newsloom.text.language import has_han
from newsloom.text.meaning.thesaurus import code_signs
from newsloom.text.ngrams import index_grams
from newsloom.text.tokens import stem, words

GRADED = "graded:K graded:g graded:m"
FIT = f"k s g statements:K statements:h contenders:K contenders:h outputs:s {GRADED}"
FLAWED = "o e x u f outputs:u statements:x contenders:x contenders:o graded:v graded:u graded:j"
TOLD = "statements:K statements:h contenders:K contenders:h"
FORECASTS = "statements:f contenders:f"
SCORES = {
    "flawed": (FLAWED, f"{FIT} {FORECASTS}"),
    "opinion": ("o statements:o contenders:o graded:v", f"{FIT} {FORECASTS} u"),
    "empty": ("e", "k g statements:K contenders:K outputs:s"),
    "garbled": ("x statements:x contenders:x graded:j", f"{FIT} {FORECASTS} u o e"),
    "leaning": ("u graded:u", f"k s g outputs:s o e {TOLD} {GRADED}"),
    "minor": ("s contenders:r graded:m", "k contenders:K contenders:h graded:K"),
    "teaser": ("title:o title:e title:x title:f", "title:k title:s title:g title:v"),
    "forecast": (FORECASTS, TOLD),
    "decisive": (
        "statements:K contenders:K",
        f"statements:h contenders:h contenders:r {FORECASTS}",
    ),
}
"""For each score, the labels that count for it and those that count against it."""
MOST_ROWS = 2**16 - 1
PENALTY, CODE_SCALE, STEPS = 0.6, 0.06, 50


def fit_phrasings(groups: Sequence[Group], statements: Sequence[Statement]) -> list[Phrasing]:
    """One fitted without each fold, and then one fitted on all."""
    rows = [*statements]
    for group in groups:
        for at, label in (group.passage | group.others).items():
            kind = "title:" * int(group.pool.rank[at] < 0) + label[0].lower()
            rows.append(Statement(group.pool.texts[at], kind, group.fold))
    texts, kinds, folds = map(np.array, zip(*{row.text: row for row in rows}.values(), strict=True))
    table = _design(texts.tolist())
    coded, codes = _codes(groups)
    holders = _holders(groups)
    seen = np.bincount(table.indices, minlength=1 << SLOT_BITS)
    worth = seen * (seen > 1) + 0.5 * (holders > 3) + 1e-4 * holders
    worth[coded] += 3
    slots = np.sort(np.argsort(-worth, kind="stable")[:MOST_ROWS])
    table, coded = table[:, slots], slots.searchsorted(coded)

    sides = [[np.isin(kinds, side.split()) for side in each] for each in SCORES.values()]
    truth, against = np.array(sides, np.float32).transpose(1, 2, 0)
    used = np.hstack([(truth + against) * (folds != fold)[:, None] for fold in range(FOLDS + 1)])
    own, of_codes, bias = _fit(table, table[:, coded] @ codes, np.tile(truth, FOLDS + 1), used)
    own[coded] += codes @ of_codes
    weights = np.vstack([np.zeros_like(own[:1]), own])
    rarities = np.log(len(groups) / np.append(1, holders[slots] + 1), dtype=np.float32)
    return [
        Phrasing(tuple(SCORES), slots.astype(np.uint32), part.copy(), offset, rarities)
        for part, offset in zip(
            np.hsplit(weights, FOLDS + 1), np.split(bias, FOLDS + 1), strict=True
        )
    ]


def _design(texts: list[str]) -> csr_matrix:
    grams = index_grams(texts)
    inner, edges = phrase_slots(grams)
    sentence, worded = grams.tokens.sentence, np.flatnonzero(grams.lengths)
    values = np.tile(phrasing.inner_weight(grams.lengths)[sentence], len(inner))
    values = np.append(values, np.full(edges.size, phrasing.EDGE_WEIGHT))
    row = np.append(np.tile(sentence, len(inner)), np.tile(worded, len(edges)))
    shape = (len(texts), 1 << SLOT_BITS)
    return csr_matrix((values, (row, np.append(inner, edges))), shape, np.float32)


def _codes(groups: Sequence[Group]) -> tuple[np.ndarray, np.ndarray]:
    """The slot of each word that has a code. A Chinese word's is that of its first pair."""
    counts = Counter(word for group in groups for word in words(" ".join(group.pool.texts)))
    found = {}
    for word, count in counts.most_common():
        if count > 2 and word.isalpha() and (signs := code_signs(stem(word))).any():
            slot = term_slots(index_grams([word[:2] if has_han(word) else word]))[-1]
            found.setdefault(int(slot), signs * CODE_SCALE)
    return np.array(list(found)), np.array(list(found.values()), np.float32)


def _holders(groups: Sequence[Group]) -> np.ndarray:
    """How many groups have each word, or each pair of Chinese characters."""
    held = [term_slots(each.pool.grams)[np.unique(each.pool.terms.term)] for each in groups]
    holders = np.bincount(np.concatenate(held), minlength=1 << SLOT_BITS)
    holders[term_slots(index_grams(["1"]))] = len(groups) // 20  # All numbers share this slot.
    return holders.clip(max=len(groups) - 1)


def _fit(table: csr_matrix, dense: np.ndarray, truth: np.ndarray, used: np.ndarray) -> list:
    """Logistic regressions for all columns at once, by Adam."""
    inputs = (table, dense, np.ones((len(dense), 1), np.float32))
    weights = [np.zeros((each.shape[1], truth.shape[1]), np.float32) for each in inputs]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    used = used.astype(np.float32)
    for step in range(1, STEPS + 1):
        odds = sum(each @ weight for each, weight in zip(inputs, weights, strict=True))
        errors = (expit(odds) - truth) * used
        for at, each in enumerate(inputs):
            slope = each.T @ errors + (PENALTY if at < 2 else 0) * weights[at]
            means[at] += 0.2 * (slope - means[at])
            squares[at] += 0.02 * (slope**2 - squares[at])
            rate = 0.2 * (1 - step / (STEPS + 1)) * (1 - 0.98**step) ** 0.5 / (1 - 0.8**step)
            weights[at] -= rate * means[at] / (np.sqrt(squares[at]) + 0.01)
    return [*weights[:2], weights[2][0]]
