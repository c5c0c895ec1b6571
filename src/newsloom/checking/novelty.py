"""How much each word of a claim says that the sources do not."""

from newsloom.checking.claim import Claim
from newsloom.checking.lexicon import rarity
from newsloom.checking.parsing import Token
from newsloom.checking.vocabulary import LIGHT_WORDS, MEASURING, OUTCOMES, direction, meanings
from newsloom.text.language import has_han

Novelty = dict[Token, float]
"""From 0 for a word that the sources have, to 1 for one that is like none of theirs."""

# The closeness to a source word at which a word adds nothing, and at which it is wholly new.
_FAMILIAR, _STRANGE = 0.72, 0.38
_TRANSLATION_DISCOUNT = 0.7


def novelty(claim: Claim) -> Novelty:
    """A likeness counts most if it is to a word of the best evidence that the claim leaves out."""
    repeated = {word.key for word in claim.parse.words}
    best = {word.key for passage in claim.evidence[:2] for word in passage.parse.words}
    trust = dict.fromkeys(claim.known, 0.92) | dict.fromkeys(best, 1.05)
    trust |= dict.fromkeys(repeated, 0.9) | dict.fromkeys(trust.keys() & LIGHT_WORDS, 0.75)
    characters = set("".join(passage.folded for passage in claim.evidence[:3]))
    return {word: _novelty(claim, word, trust, characters) for word in claim.parse.words}


def is_given(claim: Claim, word: Token) -> bool:
    sources = claim.sources
    return word.key in sources.postings or (has_han(word.key) and word.key in sources.folded)


def _novelty(claim: Claim, word: Token, trust: dict[str, float], characters: set[str]) -> float:
    if word.is_light or is_given(claim, word) or _describes_figure(claim, word):
        return 0.0
    key, chinese = word.key, has_han(word.key)
    links = claim.links[key].items()
    closeness = max((near * trust.get(o, 0.78) for o, near in links if o != key), default=0.0)
    if chinese:
        closeness = max(closeness, 0.75 * sum(char in characters for char in key) / len(key))
    if meanings(key) & OUTCOMES and closeness < _FAMILIAR - 0.1:
        return 1.0
    new = min(1.0, max(0.0, (_FAMILIAR - closeness) / (_FAMILIAR - _STRANGE)))
    weight = 0.5 if chinese and len(key) == 1 else min(1.0, 0.45 + rarity(key) / 6)
    return new * weight * (_TRANSLATION_DISCOUNT if claim.is_translation else 1)


def _describes_figure(claim: Claim, word: Token) -> bool:
    """The "weighing" of "weighing two tonnes" stands or falls with its figure."""
    return (word.key in MEASURING or bool(direction(word.key))) and any(
        token.clause == word.clause and abs(token.rank - word.rank) <= 3
        for token in claim.parse.quantities
    )
