"""What the score knows about one sentence: how it overlaps its evidence, and what was found."""

import math
from collections.abc import Sequence
from itertools import pairwise

from newsloom.checking.claim import Claim
from newsloom.checking.judging import Judgement
from newsloom.checking.lexicon import SAME, rarity
from newsloom.checking.vocabulary import FUNCTION_WORDS, LIGHT_WORDS

Features = dict[str, float]

_PRONOUNS = frozenset({"he", "she", "they", "his", "her", "their", "it"})


def features(judgement: Judgement | None) -> Features:
    """A sentence that was copied whole has no judgement, and one feature."""
    if judgement is None:
        return {"copied": 1.0}
    claim = judgement.claim
    found = _findings(judgement)
    flagged = float(any(found.values()))
    if claim.is_translation or claim.sources.is_brief:
        # Overlap means little here, and the checks have seen all the evidence that there is.
        new = sum(judgement.novelty.values())
        return {"brief": 1.0, "brief flagged": flagged, "brief new words": math.log1p(new)}
    return {"long": 1.0, "flagged": flagged, **found, **_words(judgement), **_order(claim)}


def _findings(judgement: Judgement) -> Features:
    counts = {
        check: math.log1p(sum(finding.is_problem for finding in found))
        for check, found in judgement.details.items()
    }
    verdicts = [finding.verdict for found in judgement.details.values() for finding in found]
    return counts | {"contradicted": float("contradicted" in verdicts)}


def _words(judgement: Judgement) -> Features:
    claim, new = judgement.claim, judgement.novelty
    words = claim.parse.words
    size = max(len(words), 1)
    absent = [word for word in words if word.key not in claim.sources.postings]
    keys = [word.key for word in words]
    numbers = [key for key in claim.keys if key[0].isdigit()]
    return {
        "length": math.log1p(len(claim.keys)),
        "new words": math.log1p(sum(new.values())),
        "newest word": max(new.values(), default=0.0),
        "absent share": len(absent) / size,
        "absent rare words": math.log1p(sum(new[w] * (rarity(w.key) > 4.5) for w in absent)),
        "absent numbers": math.log1p(sum(key not in claim.sources.postings for key in numbers)),
        "repeats": math.log1p(len(keys) - len(set(keys))),
        "opens with pronoun": float(bool(claim.keys) and claim.keys[0] in _PRONOUNS),
    }


def _order(claim: Claim) -> Features:
    """Whether the words stand together in the sources as they do in the claim."""
    keys = claim.keys
    rows = [passage.keys for passage in claim.evidence]
    content = [key for key in keys if key not in FUNCTION_WORDS and key not in LIGHT_WORDS]
    given = [key for key in content if key in claim.sources.postings]
    homes = [set(claim.sources.postings[key]) for key in given]
    apart = sum(not one & other for one, other in pairwise(homes))
    covered = [_covered(claim, content, row) for row in rows[:2]]
    size = max(len(set(content)), 1)
    lengths = _fragments(keys, rows)
    return {
        "missing bigrams": _missing(keys, rows, 2),
        "missing trigrams": _missing(keys, rows, 3),
        "fragments": math.log1p(len(lengths)),
        "longest fragment": max(lengths, default=0) / max(len(keys), 1),
        "neighbours apart": math.log1p(apart),
        "neighbours apart share": apart / max(len(given), 1),
        "outside best passage": 1 - len(covered[0]) / size,
        "outside best two": 1 - len(set().union(*covered)) / size,
        "needs second passage": math.log1p(len(covered[-1] - covered[0])),
        "out of order": math.log1p(len(keys) - _common_subsequence(keys, rows[0])),
    }


def _covered(claim: Claim, content: list[str], row: list[str]) -> set[str]:
    present = set(row)
    return {
        key
        for key in content
        if key in present
        or any(near >= SAME and o in present for o, near in claim.links.get(key, {}).items())
    }


def _missing(keys: list[str], rows: Sequence[list[str]], size: int) -> float:
    wanted = list(zip(*(keys[at:] for at in range(size)), strict=False))
    given = {gram for row in rows for gram in zip(*(row[at:] for at in range(size)), strict=False)}
    return sum(gram not in given for gram in wanted) / max(len(wanted), 1)


def _fragments(keys: list[str], rows: Sequence[list[str]]) -> list[int]:
    """The lengths of the copied stretches that make up the claim, longest first at each point."""
    text = " | ".join(f" {' '.join(row)} " for row in rows)
    lengths, start = [], 0
    while start < len(keys):
        end = start + 1
        while end < len(keys) and f" {' '.join(keys[start : end + 1])} " in text:
            end += 1
        lengths.append(end - start)
        start = end
    return lengths


def _common_subsequence(keys: list[str], row: list[str]) -> int:
    """The length of the longest one, by Crochemore's bit vectors."""
    places: dict[str, int] = {}
    for at, key in enumerate(keys):
        places[key] = places.get(key, 0) | 1 << at
    state = full = (1 << len(keys)) - 1
    for key in row:
        matched = state & places.get(key, 0)
        state = ((state + matched) | (state - matched)) & full
    return len(keys) - state.bit_count()
