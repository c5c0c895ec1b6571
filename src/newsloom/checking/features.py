"""What the score knows about one sentence: how it overlaps its evidence, and what was found."""

import math
from collections.abc import Sequence
from itertools import pairwise

from newsloom.checking.claim import Claim
from newsloom.checking.judging import Judgement
from newsloom.checking.lexicon import RELATED, SAME, opposites, rarity
from newsloom.checking.parsing import Parse
from newsloom.checking.vocabulary import FUNCTION_WORDS, LIGHT_WORDS

Features = dict[str, float]

_SHORTEST_ARTICLE = 90
_PRONOUNS = frozenset({"he", "she", "they", "his", "her", "their", "it"})
_RARE = 4.5


def features(judgement: Judgement | None) -> Features:
    """A sentence that was copied whole has no judgement, and one feature.

    A spliced sentence goes wrong in other ways than a rewritten one, so each feature is also
    given in two parts, by how far the sentence is rewritten.
    """
    if judgement is None:
        return {"copied": 1.0}
    claim = judgement.claim
    found = _findings(judgement)
    flagged = float(any(found.values()))
    if claim.is_translation or claim.sources.words < _SHORTEST_ARTICLE:
        # Overlap means little here, and the checks have seen all the evidence that there is.
        new = sum(judgement.novelty.values())
        return {"brief": 1.0, "brief flagged": flagged, "brief new words": math.log1p(new)}
    plain = {"long": 1.0, "flagged": flagged, **found, **_words(judgement), **_order(claim)}
    rewritten = min(1.0, max(0.0, 2 * plain["missing trigrams"] - 0.5))
    return {
        name + part: value * share
        for name, value in plain.items()
        for part, share in (("", 1), (", rewritten", rewritten), (", spliced", 1 - rewritten))
    }


def _findings(judgement: Judgement) -> Features:
    counts = {
        check: math.log1p(sum(finding.is_problem for finding in found))
        for check, found in judgement.details.items()
    }
    verdicts = [finding.verdict for found in judgement.details.values() for finding in found]
    return counts | {"contradicted": float("contradicted" in verdicts)}


def _words(judgement: Judgement) -> Features:
    claim, new = judgement.claim, judgement.novelty
    words, postings = claim.parse.words, claim.sources.postings
    absent = [word for word in words if word.key not in postings]
    nearby = {key for passage in claim.evidence[:2] for key in passage.keys}
    negated = [_negates(passage.parse) for passage in claim.evidence[:2]]
    counts = {
        "length": len(claim.keys),
        "new words": sum(new.values()),
        "absent rare words": sum(new[word] for word in absent if rarity(word.key) > _RARE),
        "absent rarity": sum(min(rarity(w.key), 8) / 4 for w in absent if not w.is_light),
        "absent numbers": sum(key[0].isdigit() and key not in postings for key in claim.keys),
        "unrelated words": sum(
            claim.closeness(w.key, claim.known) < RELATED for w in words if not w.is_light
        ),
        "opposites": sum(bool(opposites(w.key) & nearby) for w in words if w.key not in nearby),
        "repeats": len(words) - len({word.key for word in words}),
    }
    return {name: math.log1p(count) for name, count in counts.items()} | {
        "newest word": max(new.values(), default=0.0),
        "absent share": len(absent) / max(len(words), 1),
        "other pronoun": float(bool(_PRONOUNS.intersection(claim.keys) - nearby)),
        "lone negation": float(_negates(claim.parse) and not any(negated)),
        "lost negation": float(negated[0] and not _negates(claim.parse)),
    }


def _negates(parse: Parse) -> bool:
    return any(token.kind == "negator" for token in parse.tokens)


def _order(claim: Claim) -> Features:
    """Whether the words stand together in the sources as they do in the claim."""
    keys, postings = claim.keys, claim.sources.postings
    rows = [passage.keys for passage in claim.evidence]
    content = [key for key in keys if key not in FUNCTION_WORDS and key not in LIGHT_WORDS]
    given = [key for key in content if key in postings]
    apart = sum(set(postings[one]).isdisjoint(postings[other]) for one, other in pairwise(given))
    covered = [_covered(claim, content, row) for row in rows[:2]]
    size, bigrams = max(len(set(content)), 1), _missing(claim, 2)
    return {
        "missing bigrams": bigrams,
        "missing trigrams": _missing(claim, 3),
        "missing bigram count": math.log1p(bigrams * max(len(keys) - 1, 0)),
        "fragments": math.log1p(_fragments(keys, rows)),
        "neighbours apart": apart / max(len(given), 1),
        "neighbours far": math.log1p(_far_apart(given, rows)),
        "outside best passage": 1 - len(covered[0]) / size,
        "outside best two": 1 - len(set().union(*covered)) / size,
        "out of order": math.log1p(len(keys) - _common_subsequence(keys, rows[0])),
    }


def _covered(claim: Claim, content: list[str], row: list[str]) -> set[str]:
    present = set(row)
    return {
        key
        for key in content
        if key in present or (key in claim.links and claim.closeness(key, present) >= SAME)
    }


def _missing(claim: Claim, size: int) -> float:
    grams = [" ".join(claim.keys[at : at + size]) for at in range(len(claim.keys) - size + 1)]
    return sum(f" {gram} " not in claim.sources.key_text for gram in grams) / max(len(grams), 1)


def _far_apart(keys: list[str], rows: Sequence[list[str]]) -> int:
    """How many neighbours of the claim never stand near each other, in that order."""
    wanted = set(keys)
    near = {
        (key, other)
        for row in rows
        for at, key in enumerate(row)
        if key in wanted
        for other in row[at + 1 : at + 7]
    }
    return sum(pair not in near for pair in pairwise(keys))


def _fragments(keys: list[str], rows: Sequence[list[str]]) -> int:
    """How many copied stretches make up the claim, taking the longest at each point."""
    text = "|".join(f" {' '.join(row)} " for row in rows)
    count = start = 0
    while start < len(keys):
        end = start + 1
        while end < len(keys) and f" {' '.join(keys[start : end + 1])} " in text:
            end += 1
        count, start = count + 1, end
    return count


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
