"""Tell added content from paraphrase, among the words that no other check accounts for."""

from collections.abc import Iterator
from itertools import groupby

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.context import head
from newsloom.checking.lexicon import rarity
from newsloom.checking.parsing import Token
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import CAUSES, LOOSE_CAUSES, OUTCOMES, meanings
from newsloom.text.language import has_han

_FAMILIAR, _STRANGE = 0.72, 0.38
"""The closeness to a source word at which a word adds nothing, and at which it is wholly new."""
_ENOUGH = 1.45
"""How many wholly new words make a clause an addition and not a paraphrase."""
_ENOUGH_ALONE = 0.7
_TRANSLATION_DISCOUNT = 0.75


def novelty(claim: Claim) -> dict[Token, float]:
    """For each word, how much it says that the sources do not, from 0 to 1."""
    nearby = {token.key for passage in claim.evidence for token in passage.parse.words}
    characters = set("".join(passage.folded for passage in claim.evidence[:3]))
    return {word: _novelty(claim, word, nearby, characters) for word in claim.parse.words}


def _novelty(claim: Claim, word: Token, nearby: set[str], characters: set[str]) -> float:
    key, sources = word.key, claim.sources
    chinese = has_han(key)
    if word.is_light or key in sources.postings or (chinese and key in sources.folded):
        return 0.0
    closeness = max(
        (
            near * (1 if other in nearby else 0.8)
            for other, near in claim.links[key].items()
            if other != key
        ),
        default=0.0,
    )
    if chinese:
        closeness = max(closeness, 0.75 * sum(char in characters for char in key) / len(key))
    new = min(1.0, max(0.0, (_FAMILIAR - closeness) / (_FAMILIAR - _STRANGE)))
    weight = 0.5 if chinese and len(key) == 1 else min(1.0, 0.45 + rarity(key) / 6)
    return new * weight * (_TRANSLATION_DISCOUNT if claim.is_translation else 1)


def check_wording(claim: Claim, new: dict[Token, float], *, doubted: bool) -> Iterator[Finding]:
    """With `doubted`, another check has found an addition, so lesser ones are no paraphrase."""
    open_words = [word for word in claim.parse.words if word not in claim.settled]
    clauses = [list(words) for _, words in groupby(open_words, lambda word: word.clause)]
    added = [_is_addition(claim, words, new) for words in clauses]
    scattered = sum(new[word] for word in open_words) >= _ENOUGH + 0.1 * len(open_words)
    for words, is_added in zip(clauses, added, strict=True):
        if is_added or scattered or (doubted and sum(map(new.__getitem__, words)) >= _ENOUGH_ALONE):
            for run in _runs(claim, words, new):
                span = Stretch(run[0].start, run[-1].end)
                what = "this cause" if _follows_cause(claim, run[0]) else "this"
                yield claim.finding(
                    span,
                    "not_found",
                    f"The sources do not give {what}: “{claim.text[span.start : span.end]}”.",
                )
    if not any(added) and not scattered:
        yield from _unlinked_cause(claim)


def _is_addition(claim: Claim, words: list[Token], new: dict[Token, float]) -> bool:
    total = sum(new[word] for word in words)
    if total < 0.4:
        return False
    if any(new[word] >= 0.5 and _stands_alone(claim, word) for word in words):
        return True
    clause = [t for t in claim.parse.content if t.clause == words[0].clause and not t.is_light]
    if total >= _ENOUGH_ALONE and total >= 0.45 * len(clause):
        return True
    inserted = sum(new[w] * (1 if _replaces(claim, w) else 1.35) for w in words if new[w])
    return inserted >= _ENOUGH


def _stands_alone(claim: Claim, word: Token) -> bool:
    """Whether one new word is a fact by itself: a cause, an outcome, or what a figure counts."""
    if _follows_cause(claim, word) or meanings(word.key) & OUTCOMES:
        return True
    return any(
        word in head(claim.parse, token)[-1:] and not _replaces(claim, word)
        for token in claim.parse.quantities
    )


def _follows_cause(claim: Claim, word: Token) -> bool:
    return any(
        token.text in CAUSES and token.clause == word.clause
        for token in claim.parse.before(word, 6)
    )


def _replaces(claim: Claim, word: Token) -> bool:
    """Whether the source has a word of its own, unused by the claim, in this word's place."""
    used = {
        key for related in claim.links.values() for key, near in related.items() if near >= 0.85
    }
    content = claim.parse.content
    for step in (-1, 1):
        if not 0 <= word.rank + step < len(content):
            continue
        if match := claim.best_match(content[word.rank + step]):
            theirs, place = match.passage.parse.content, match.token.rank - step
            if 0 <= place < len(theirs) and theirs[place].clause == match.token.clause:
                if theirs[place].kind == "word" and theirs[place].key not in used:
                    return True
    return False


def _runs(claim: Claim, words: list[Token], new: dict[Token, float]) -> Iterator[list[Token]]:
    """Stretches of new words, with nothing between them that the sources do give."""
    run: list[Token] = []
    for word in words:
        given = word.key in claim.sources.postings or (
            has_han(word.key) and word.key in claim.sources.folded
        )
        if run and (word.rank - run[-1].rank > 1 or given):
            yield from _trimmed(run, new)
            run = []
        if not given:
            run.append(word)
    yield from _trimmed(run, new)


def _trimmed(run: list[Token], new: dict[Token, float]) -> Iterator[list[Token]]:
    telling = [place for place, word in enumerate(run) if new[word] > 0.1]
    if telling and sum(new[word] for word in run) >= 0.3:
        yield run[telling[0] : telling[-1] + 1]


def _unlinked_cause(claim: Claim) -> Iterator[Finding]:
    """A "because" between two facts that the sources give, but never connect."""
    for token in claim.parse.tokens:
        if token.text not in ("because", "owing", "因为", "由于", "因") and not (
            token.text in ("due", "thanks")
            and [t.text for t in claim.parse.after(token)] == ["to"]
            and token.text != "due"
        ):
            continue
        cause = [w for w in claim.parse.words if w.clause == token.clause and w.index > token.index]
        matches = [match for word in cause[:3] if (match := claim.best_match(word))]
        if (
            matches
            and not any(
                other.text in LOOSE_CAUSES
                for match in matches
                for other in match.passage.parse.tokens
            )
            and all(
                match.passage is not claim.evidence[0] or len(claim.parse.words) < 2 * len(cause)
                for match in matches
            )
        ):
            span = Stretch(token.start, cause[-1].end)
            yield claim.finding(
                span,
                "not_found",
                "The sources do not give this as the cause.",
                [matches[0].passage],
            )
