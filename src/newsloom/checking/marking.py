"""Choose the words to mark in a Chinese sentence that strays from a full-length source.

People let most new words pass as framing and object to a few. A logistic model, fitted to their
labels, tells the two apart.
"""

import math
from collections.abc import Iterator
from itertools import groupby

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.lexicon import code_signs, rarity
from newsloom.checking.novelty import Novelty, is_given
from newsloom.checking.parsing import Token
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import direction
from newsloom.checking.weights import weights

CODE_SCALE = 0.06
"""How much the bits of a word's code count beside its other features."""

# A quarter of the labelled keywords are unsupported, so marking pays from this chance on.
_WORTH_MARKING = 0.25
_FAULT_BY_ITSELF = 0.42


def mark_words(
    claim: Claim, new: Novelty, found: list[Finding], *, strays: bool
) -> Iterator[Finding]:
    """`found` holds the other checks' findings; `strays` says that the wording check had one."""
    chances = {word: chance(word, row) for word, row in word_features(claim, new, found).items()}
    fresh = [
        value for word, value in chances.items() if new[word] > 0.3 and word not in claim.settled
    ]
    if not (
        strays or any(f.is_problem for f in found) or max(fresh, default=0) >= _FAULT_BY_ITSELF
    ):
        return
    spans = [(f.start - claim.offset, f.end - claim.offset) for f in found if f.verdict != "stated"]
    marked = {
        word
        for word, value in chances.items()
        if value >= _WORTH_MARKING and not any(a < word.end and word.start < b for a, b in spans)
    }
    for is_marked, tokens in groupby(claim.parse.tokens, marked.__contains__):
        run = list(tokens)
        if is_marked:
            span = Stretch(run[0].start, run[-1].end)
            where = " in this connection" if all(is_given(claim, word) for word in run) else ""
            message = f"The sources do not say “{claim.text[span.start : span.end]}”{where}."
            yield claim.finding(span, "not_found", message)


def chance(word: Token, features: dict[str, float]) -> float:
    """That a reader would call the word unsupported."""
    named = weights("marking")
    logit = sum(named.get(name, 0) * value for name, value in features.items())
    if "any word" in features:
        logit += CODE_SCALE * float(code_signs(word.key) @ list(weights("marking_code").values()))
    return 1 / (1 + math.exp(-logit))


def word_features(
    claim: Claim, new: Novelty, found: list[Finding]
) -> dict[Token, dict[str, float]]:
    """Words that the sources have get features of their own, whose names start with "given"."""
    import rjieba

    tags = [tag for piece, tag in rjieba.tag(claim.folded) for _ in piece]
    words, text = claim.parse.words, claim.sources.folded
    problems = [finding for finding in found if finding.is_problem]
    spans = [(f.start - claim.offset, f.end - claim.offset) for f in problems]
    wrong = [t for t in claim.parse.content if any(a <= t.start < b for a, b in spans)]
    named = {token for name in claim.names for token in name.tokens}
    sentence = {
        "any word": 1.0,
        "new share": sum(new.values()) / max(len(words), 1),
        "absent share": sum(not is_given(claim, word) for word in words) / max(len(words), 1),
        "length": math.log1p(len(words)) - 3,
        "wrong figure": float(any(token.kind != "word" for token in wrong)),
        "wrong name": float(any(token in named for token in wrong)),
    }
    rows = {}
    for word in words:
        beside = [t for t in (*claim.parse.before(word), *claim.parse.after(word)) if t.is_content]
        pairs = [claim.folded[min(t.start, word.start) : max(t.end, word.end)] for t in beside]
        clause = [other for other in words if other.clause == word.clause]
        links = [near for other, near in claim.links[word.key].items() if other != word.key]
        row = sentence | {
            "new": new[word],
            "closeness": max(links, default=0.0),
            "characters given": sum(char in text for char in word.text) / len(word.text),
            "rarity": rarity(word.key) / 5 - 1,
            "light": float(word.is_light),
            "direction": float(bool(direction(word.key))),
            "in name": float(word in named),
            "new beside": sum(new.get(token, 0) for token in beside),
            "beside wrong": float(any(token in wrong for token in beside)),
            "beside figure": float(any(token.kind == "quantity" for token in beside)),
            "new pairs": sum(pair not in text for pair in pairs),
            "old pairs": sum(pair in text for pair in pairs),
            "clause new": sum(map(new.__getitem__, clause)) / len(clause),
            "place": word.start / len(claim.text) - 0.5,
            f"size {min(len(word.text), 4)}": 1.0,
            f"tag {tags[word.start][:2]}": 1.0,
        }
        prefix = "given " if is_given(claim, word) else ""
        rows[word] = {prefix + name: value for name, value in row.items()}
    return rows
