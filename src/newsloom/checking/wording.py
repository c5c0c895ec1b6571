"""Tell added content from paraphrase, among the words that no other check accounts for.

A paraphrase scatters new words through a sentence, each in the place of one of the source's.
An addition is a stretch of new words, or one new word where a word is a fact by itself.
"""

from collections.abc import Iterator

from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.context import head
from newsloom.checking.entities import titles
from newsloom.checking.lexicon import rarity
from newsloom.checking.novelty import Novelty, is_given
from newsloom.checking.parsing import Token
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import CAUSES, FORECASTS, LOOSE_CAUSES, OUTCOMES, meanings

# In wholly new words: what makes an addition of a stretch, of a clause and of a sentence.
_STRETCH, _CLAUSE, _SENTENCE = 1.45, 1.8, 2.3
_ALONE = 0.5
_WORTH_MARKING = 0.3
_ASIDE_OPENINGS = ([",", "a"], [",", "an"], [",", "who"], [",", "the"])
_ADJUNCTS = frozenset({"in", "during", "with", "and", "after", "despite", "using", "amid", "over"})
_FIRM_CAUSES = frozenset({"because", "owing", "thanks", "因为", "由于", "因", "得益于"})


def check_wording(claim: Claim, new: Novelty, *, doubted: bool) -> Iterator[Finding]:
    """With `doubted`, another check has found a fault, so new words are less likely harmless."""
    words = [word for word in claim.parse.words if word not in claim.settled]
    runs = list(_runs(claim, words, new))
    added = {run[0].clause for run in runs if _is_addition(claim, run, new)}
    total = sum(new[word] for word in words)
    scattered = total >= _SENTENCE - doubted + 0.05 * len(words) or (added and total >= _SENTENCE)
    for run in runs:
        if scattered or run[0].clause in added:
            span = Stretch(run[0].start, run[-1].end)
            what = "give this cause:" if _follows_cause(claim, run[0]) else "say"
            message = f"The sources do not {what} “{claim.text[span.start : span.end]}”."
            yield claim.finding(span, "not_found", message)
    if not added and not scattered:
        yield from _unlinked_cause(claim)


def _runs(claim: Claim, words: list[Token], new: Novelty) -> Iterator[list[Token]]:
    """Stretches of new words in one clause, with nothing between them that the sources give."""
    runs: list[list[Token]] = []
    for word in words:
        if is_given(claim, word):
            continue
        if runs and word.rank == runs[-1][-1].rank + 1 and word.clause == runs[-1][-1].clause:
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        telling = [place for place, word in enumerate(run) if new[word] > 0.1]
        if telling and sum(new[word] for word in run) >= _WORTH_MARKING:
            yield run[telling[0] : telling[-1] + 1]


def _is_addition(claim: Claim, run: list[Token], new: Novelty) -> bool:
    total = sum(new[word] for word in run)
    clause = [token for token in claim.parse.content if token.clause == run[0].clause]
    if sum(new.get(token, 0) for token in clause if token not in claim.settled) >= _CLAUSE:
        return True
    if total >= _ALONE and any(new[w] >= 0.4 and _stands_alone(claim, w, run) for w in run):
        return True
    given = [t for t in clause if t not in run and not t.is_light and _is_echo(claim, t)]
    if total >= _ALONE and not given:
        return True
    in_place = any(_replaces(claim, word) for word in (run[0], run[-1]))
    return total >= (_STRETCH if in_place else _STRETCH - 0.3)


def _stands_alone(claim: Claim, word: Token, run: list[Token]) -> bool:
    """Whether one new word is a fact: a cause, outcome, forecast, title or thing counted."""
    if _follows_cause(claim, word) or meanings(word.key) & OUTCOMES or word.key in FORECASTS:
        return True
    if _describes_person(claim, word):
        return True
    counted = any(word in head(claim.parse, token)[-1:] for token in claim.parse.quantities)
    return (counted or _is_new_circumstance(claim, run)) and not _replaces(claim, word)


def _is_new_circumstance(claim: Claim, run: list[Token]) -> bool:
    """Whether it is like "in a storm". With "the", it would refer to something already told."""
    before = [token.text for token in claim.parse.before(run[0], 2)]
    ends = all(token.kind != "word" for token in claim.parse.after(run[-1]))
    return ends and len(before) == 2 and before[0] in ("a", "an") and before[1] in _ADJUNCTS


def _describes_person(claim: Claim, word: Token) -> bool:
    """Whether the word is in a title before a name, or in an aside after it."""
    parse = claim.parse
    for name in claim.names:
        aside = [token.text for token in parse.after(name.last, 2)] in _ASIDE_OPENINGS
        if aside and word.clause == name.last.clause + 1:
            return True
        if word in titles(parse, name)[: 1 if parse.chinese else 2] and rarity(word.key) > 3:
            return not _replaces(claim, word)
    return False


def _follows_cause(claim: Claim, word: Token) -> bool:
    return any(t.text in CAUSES and t.clause == word.clause for t in claim.parse.before(word, 6))


def _replaces(claim: Claim, word: Token) -> bool:
    """Whether the source has a word of its own, unused by the claim, in this word's place."""
    used = {key for links in claim.links.values() for key, near in links.items() if near >= 0.85}
    content = claim.parse.content
    for step in (-1, 1):
        beside = content[max(0, word.rank + step) : word.rank + step + 1]
        if beside and (match := claim.best_match(beside[0])):
            place = match.token.rank - step
            for other in match.passage.parse.content[max(0, place) : place + 1]:
                unused = other.kind == "word" and other.key not in used
                if unused and other.clause == match.token.clause:
                    return True
    return False


def _unlinked_cause(claim: Claim) -> Iterator[Finding]:
    """A "because" between two facts that the sources give, but never connect."""
    for token in claim.parse.tokens:
        if token.text not in _FIRM_CAUSES:
            continue
        cause = [w for w in claim.parse.words if w.clause == token.clause and w.index > token.index]
        effect = [word for word in claim.parse.words if word not in cause]
        homes = [
            {m.passage for w in side if (m := claim.best_match(w))} for side in (cause, effect)
        ]
        connected = any(
            other.text in LOOSE_CAUSES for passage in homes[0] for other in passage.parse.tokens
        )
        if homes[0] and homes[1] - homes[0] and not connected:
            message = "The sources do not give this as the cause."
            passages = sorted(homes[0], key=lambda passage: passage.number)
            yield claim.finding(Stretch(token.start, cause[-1].end), "not_found", message, passages)


def _is_echo(claim: Claim, token: Token) -> bool:
    return (
        token.kind != "word"
        or is_given(claim, token)
        or claim.closeness(token.key, claim.known) >= 0.8
    )
