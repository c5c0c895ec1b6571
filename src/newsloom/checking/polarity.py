"""A negation added or dropped, and a word turned into its opposite."""

from collections.abc import Iterator

from newsloom.checking.claim import Claim, Match, Stretch
from newsloom.checking.lexicon import SAME, are_opposite, opposites
from newsloom.checking.parsing import Parse, Token
from newsloom.checking.results import Finding
from newsloom.checking.trends import check_trends
from newsloom.checking.vocabulary import FORECASTS, SOFT_NEGATORS, direction, meanings

_SCOPE = 3
_CONVERSES = frozenset({"buy", "sell", "win", "lose"})
_UNASSERTED = frozenset({"if", "unless", "whether", "?", "如果", "若", "是否", "如"})
_CARRIES_NEGATION = frozenset({"or", "nor", "或", "、"})


def check_polarity(claim: Claim) -> Iterator[Finding]:
    named = {token for name in claim.names for token in name.tokens}
    words = [word for word in claim.parse.words if word not in named]
    judged: set[int] = set()
    for negator in claim.parse.tokens:
        if negator.kind == "negator" and negator not in claim.settled:
            judged.add(negator.clause)
            if finding := _added_negation(claim, negator):
                yield finding
    for word in words:
        if word not in claim.settled and (finding := _opposite(claim, word)):
            judged.add(word.clause)
            yield finding
    yield from check_trends(claim)
    negated = {
        token.key
        for passage in claim.evidence
        for negator in passage.parse.tokens
        if negator.kind == "negator"
        for token in _scope(passage.parse, negator)
    }
    for word in words:
        at_risk = word.clause not in judged and claim.closeness(word.key, negated) >= SAME
        if at_risk and (finding := _dropped_negation(claim, word)):
            judged.add(word.clause)
            yield finding


def _scope(parse: Parse, negator: Token) -> list[Token]:
    """The first words that a negation bears on."""
    scope: list[Token] = []
    for token in parse.after(negator, 4 * _SCOPE):
        leaves = token.clause != negator.clause and bool(scope or token.kind == "mark")
        if leaves and not {token.text, parse.before(token)[0].text} & _CARRIES_NEGATION:
            break
        if token.kind == "word":
            scope.append(token)
    telling = [word for word in scope if not word.is_light]
    return (telling or scope)[:_SCOPE]


def _negator(parse: Parse, word: Token) -> Token | None:
    """The negation that bears on a word."""
    for token in parse.before(word, 4 * _SCOPE):
        if token.kind == "negator" and word in _scope(parse, token):
            return token
    return None


def _sounds_negative(parse: Parse, word: Token, other: Parse) -> bool:
    """Whether anything in the word's clause could be a negation in other words."""
    others = {token.key for token in other.words}
    return _negator(parse, word) is not None or any(
        token.kind == "negator" or (token.key in SOFT_NEGATORS and token.key not in others)
        for token in parse.clause(word.clause)
    )


def _added_negation(claim: Claim, negator: Token) -> Finding | None:
    scope = _scope(claim.parse, negator)
    matches = [(word, match) for word in scope if (match := claim.best_match(word))]
    if not matches or any(
        _sounds_negative(match.passage.parse, match.token, claim.parse) for _, match in matches
    ):
        return None
    subjects = [claim.best_match(t) for t in claim.parse.before(negator) if t.kind == "word"]
    if any(m and _sounds_negative(m.passage.parse, m.token, claim.parse) for m in subjects):
        return None
    if any(_opposite_match(claim, word) for word in scope):
        return None  # "Did not rise" where the source has "fell".
    word, match = matches[0]
    together = [m for _, m in matches if m.passage is match.passage]
    if (word is not scope[0] and len(together) < 2) or len(together) < min(2, len(scope)):
        return None
    if not _is_close(claim, match, 0.3) and len(claim.parse.content) > 2:
        return None
    if not claim.sources.is_brief and any(t.kind == "negator" for t in match.passage.parse.tokens):
        return None
    claim.settled.add(word)
    message = f"The source does not negate this: {match.passage.quote(match.token)}"
    return claim.finding(Stretch(negator.start, word.end), "contradicted", message, [match.passage])


def _dropped_negation(claim: Claim, word: Token) -> Finding | None:
    match = claim.best_match(word)
    if not match or not (negator := _negator(match.passage.parse, match.token)):
        return None
    if _sounds_negative(claim.parse, word, match.passage.parse) or not _is_close(claim, match, 0):
        return None
    if any(token.text in _UNASSERTED for token in match.passage.parse.tokens):
        return None
    scope = _scope(match.passage.parse, negator)
    echoes = [
        (mine, other)
        for mine in claim.parse.words
        for other in scope
        if claim.links[mine.key].get(other.key, 0) >= SAME
    ]
    if any(_negator(claim.parse, mine) for mine, _ in echoes):
        return None
    is_exact = claim.links[word.key].get(match.token.key, 0) >= 0.85
    repeated = len({other for _, other in echoes})
    if not claim.sources.is_brief and not any(other is scope[0] for _, other in echoes):
        return None
    if repeated < min(2, len(scope)) and (_is_affirmed(claim, word, match) or not is_exact):
        return None
    if any(are_opposite(mine.key, other.key) for mine in claim.parse.words for other in scope):
        return None
    message = f"The source negates this: {match.passage.quote(negator)}"
    return claim.finding(word, "contradicted", message, [match.passage])


def _is_affirmed(claim: Claim, word: Token, match: Match) -> bool:
    """Whether the sources use the word elsewhere too, so that it need not come from here."""
    return any(
        passage is not match.passage or passage.keys.count(key) > 1
        for key in {word.key, match.token.key}
        for passage in map(claim.sources.passages.__getitem__, claim.sources.postings.get(key, ()))
    )


def _opposite_match(claim: Claim, word: Token) -> Match | None:
    """The source's opposite word, if it stands where this one does."""
    keys = opposites(word.key) & claim.known.keys()
    if not keys or not (opposite := claim.best_match(word, keys)):
        return None
    same = claim.best_match(word)
    if not _is_close(claim, opposite, 0.6) or (same and same.company >= opposite.company - 0.1):
        return None
    if not claim.sources.is_brief and word.key in claim.known and not direction(word.key):
        return None
    for other in claim.parse.words:  # The claim may have both words, each in its place.
        if claim.links[other.key].get(opposite.token.key, 0) >= SAME and other is not word:
            theirs = claim.best_match(other, [opposite.token.key])
            if theirs and theirs.token is opposite.token and theirs.company >= opposite.company:
                return None
    return opposite


def _opposite(claim: Claim, word: Token) -> Finding | None:
    if not (match := _opposite_match(claim, word)):
        return None
    if _is_forecast(claim.parse, word) and not _is_forecast(match.passage.parse, match.token):
        return None  # What fell may yet be expected to rise.
    claim.settled.add(word)
    if meanings(word.key) & _CONVERSES and not _have_same_doer(claim, word, match):
        return None  # If one side bought, the other sold.
    if _negator(claim.parse, word) or _negator(match.passage.parse, match.token):
        return None
    fault = "The direction differs" if direction(word.key) else "The meaning is reversed"
    theirs = match.passage.parse.spelling(match.token)
    message = f"{fault}: the source says “{theirs}”, in {match.passage.quote(match.token)}"
    return claim.finding(word, "contradicted", message, [match.passage])


def _is_forecast(parse: Parse, word: Token) -> bool:
    return any(token.key in FORECASTS for token in parse.tokens[: word.index])


def _is_close(claim: Claim, match: Match, least: float) -> bool:
    """Whether the source's word keeps enough of the same company to be about the same thing."""
    return match.company >= least + claim.sources.bar - 1


def _have_same_doer(claim: Claim, word: Token, match: Match) -> bool:
    mine = [t.key for t in claim.parse.clause(word.clause) if t.is_content and t.index < word.index]
    theirs = [t.key for t in match.passage.parse.words if t.index < match.token.index]
    return any(claim.closeness(key, theirs) == 1 for key in mine)
