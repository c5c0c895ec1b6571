"""Two names that have changed places: who bought whom, and from where to where."""

from collections.abc import Iterator

from newsloom.checking.claim import Claim
from newsloom.checking.entities import Name, same_name
from newsloom.checking.lexicon import are_opposite
from newsloom.checking.parsing import Parse, Token
from newsloom.checking.results import Finding
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import SPEECH, SYMMETRIC, meanings

_PASSIVE = frozenset({"by", "from", "被", "由", "遭", "遭到", "获", "受到"})
_JOINERS = frozenset({"and", "with", "和", "与", "同", "及", "、", "s", "的"})
_LOCATIVES = frozenset({"in", "at", "near", "outside", "在", "于"})
_ENDS = dict.fromkeys(("from", "从", "由"), "from") | dict.fromkeys(
    ("to", "至", "到", "飞往", "前往", "开往", "向"), "to"
)
_LONGEST_LINK = 12


def reversal(claim: Claim, first: Name, second: Name) -> tuple[Passage, Token] | None:
    """A passage in which the two names stand on the other sides of the same verb."""
    between = claim.parse.tokens[first.last.index + 1 : second.first.index]
    if same_name(first, second) or not between or between[0].text in _JOINERS:
        return None
    for passage in claim.evidence[: 3 if claim.sources.is_brief else 1]:
        one, other = (
            next((name for name in claim.names_in(passage) if same_name(name, mine)), None)
            for mine in (first, second)
        )
        if not one or not other or one is other:
            continue
        mine = _ends(claim.parse, first, second)
        if mine == _ends(passage.parse, other, one) == ("from", "to"):
            return passage, one.first
        early, late = sorted((one, other), key=lambda name: name.start)
        theirs = passage.parse.tokens[early.last.index + 1 : late.first.index]
        if (agrees := _runs_same_way(claim, between, theirs)) is not None:
            claim.settled.update(
                w for w in between if any(are_opposite(w.key, t.key) for t in theirs)
            )
            return (passage, early.first) if agrees != (early is one) else None
    return None


def _ends(parse: Parse, *names: Name) -> tuple[str, ...]:
    """For each name, whether something goes from it or to it."""
    return tuple(_ENDS.get("".join(t.text for t in parse.before(n.first)), "") for n in names)


def _runs_same_way(claim: Claim, mine: list[Token], theirs: list[Token]) -> bool | None:
    """Whether the words between two names make the first the doer in both; None if unrelated."""
    if (
        not theirs
        or max(len(mine), len(theirs) - 4) > _LONGEST_LINK / claim.sources.bar
        or theirs[0].text in _JOINERS
    ):
        return None
    if {mine[-1].text, theirs[-1].text} & _LOCATIVES or any(t.text in SPEECH for t in theirs[-3:]):
        return None
    if any(
        token.kind == "mark" or token.key in SYMMETRIC or token.text in SPEECH for token in mine
    ):
        return None
    named = {token for name in claim.names for token in name.tokens}
    verbs = [t for t in mine if t.kind == "word" and not t.is_light and t not in named]
    keys = [token.key for token in theirs if token.kind == "word"]
    alike = any(claim.closeness(verb.key, keys) >= 0.85 for verb in verbs)
    converse = any(are_opposite(verb.key, key) for verb in verbs for key in keys)
    if alike == converse:
        return None
    return (_is_passive(mine[-3:]) == _is_passive(theirs[-3:])) == alike


def _is_passive(link: list[Token]) -> bool:
    return any(token.text in _PASSIVE for token in link)


def swapped_arguments(claim: Claim) -> Iterator[Finding]:
    """A verb whose doer in the claim is its object in the source, and the other way round."""
    for verb in claim.parse.words:
        if not _is_directed(claim.parse, verb) or not (match := claim.best_match(verb)):
            continue
        parse = match.passage.parse
        if not _is_directed(parse, match.token):
            continue
        (doer, done), (left, right) = _sides(claim.parse, verb), _sides(parse, match.token)
        kept, crossed = doer & left or done & right, doer & right and done & left
        if crossed and not kept:
            message = (
                f"The source has the roles the other way round: {match.passage.quote(match.token)}"
            )
            yield claim.finding(verb, "contradicted", message, [match.passage])


def _is_directed(parse: Parse, word: Token) -> bool:
    """Whether the word is an active verb with its object straight after it."""
    before, after = parse.before(word), parse.after(word)
    if word.key in SYMMETRIC or word.is_light or not before or not after:
        return False
    if _is_passive(parse.clause(word.clause)) or any(t.text == "把" for t in parse.tokens):
        return False
    verbal = word.text.endswith("ed") or before[0].text == "will" or after[0].text == "了"
    takes_object = after[0].kind == "word" or after[0].text in ("a", "an", "the", "了", "一名")
    return takes_object and (verbal or bool(meanings(word.key) & {"buy", "win", "arrested"}))


def _sides(parse: Parse, verb: Token) -> tuple[set[str], set[str]]:
    words = [w for w in parse.words if w.clause == verb.clause and not w.is_light]
    return (
        {word.key for word in words if word.index < verb.index},
        {word.key for word in words if 0 < word.rank - verb.rank <= 3},
    )
