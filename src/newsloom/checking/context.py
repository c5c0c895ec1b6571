"""What a detail is about: the words around it, weighted by how surely they belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from newsloom.checking.parsing import Parse, Token
from newsloom.checking.vocabulary import OUTCOMES, TOTALS, direction, meanings
from newsloom.text.quantities import Quantity

Weights = dict[str, float]
Role = Literal["from", "to", "by", ""]

OWN = 0.5
"""From this weight on, a word belongs to the detail and is not merely in its sentence."""

_DECAY = 0.9
_PLAIN_CLAUSE, _OTHER_CLAUSE, _RIVAL_CLAUSE = 0.45, 0.3, 0.15
_TOPIC = 0.65
"""A Chinese sentence names its subject once, in its first clause."""
_HEAD_LENGTH = 3
_LISTS = ("and", "plus", ",", "、", "和", "及")
_PARTICIPLE_ENDINGS = ("ed", "ing")
_ADVERBS = frozenset({"earlier", "ago", "later", "total", "altogether", "combined", "overall"})


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    """A quantity or a date in its sentence."""

    token: Token
    parse: Parse
    weights: Weights
    head: tuple[Token, ...]
    """The words for what is counted."""
    role: Role
    """Whether it is where a change starts, where it ends, or its size."""
    outcomes: frozenset[str]
    """What became of the people it counts."""

    @property
    def spelling(self) -> str:
        return self.parse.spelling(self.token)

    @property
    def quantity(self) -> Quantity:
        assert self.token.quantity
        return self.token.quantity


def setting(parse: Parse, token: Token) -> Setting:
    if token.quantity:
        kind = token.quantity.kind
        peers = [t for t in parse.quantities if t.quantity and t.quantity.kind == kind]
    else:
        peers = parse.dates
    peers = [peer for peer in peers if peer is not token]
    near = weigh(parse, token, token, peers)
    counted = head(parse, token)
    near |= {word.key: 1.0 for word in counted}
    return Setting(token, parse, near, counted, _role(parse, token), _outcomes(parse, token, peers))


def weigh(parse: Parse, first: Token, last: Token, peers: Sequence[Token]) -> Weights:
    """The weight of each other token for a detail, among `peers` of its own kind."""
    clause = _telling_clause(parse, first, last)
    clause_weights = dict.fromkeys((token.clause for token in parse.quantities), _OTHER_CLAUSE)
    clause_weights |= dict.fromkeys((peer.clause for peer in peers), _RIVAL_CLAUSE)
    fences = [peer for peer in peers if peer.clause == first.clause]
    shared = _elided(parse, first, peers)
    weights: Weights = {}
    for token in parse.content:
        if first.index <= token.index <= last.index:
            continue
        edge = first if token.index < first.index else last
        if token.clause in (clause, first.clause):
            weight = max(0.6, _DECAY ** (abs(token.rank - edge.rank) - 1))
            weight *= 0.4 if fences and _is_fenced_off(parse, token, edge, fences) else 1
        else:
            plain = _TOPIC if parse.chinese and token.clause == 0 else _PLAIN_CLAUSE
            weight = 0.8 if token in shared else clause_weights.get(token.clause, plain)
        if token.kind == "quantity":
            weight *= 0.5
        weights[token.key] = max(weight, weights.get(token.key, 0))
    return weights


def _is_fenced_off(parse: Parse, token: Token, detail: Token, fences: list[Token]) -> bool:
    """Whether a word goes with another detail of the clause.

    Words before them all are shared. Later ones follow their figure in English, and lead it in
    Chinese, except for the noun straight after it.
    """
    row = sorted((detail, *fences), key=lambda each: each.index)
    earlier = [each for each in row if each.index < token.index]
    later = row[len(earlier) :]
    if not earlier and len(later) > 1 and whole_of(parse, later[0]) is detail:
        return True
    if not earlier:
        return token.kind == "date" and parse.chinese and later[0] is not detail
    follows = token.rank == earlier[-1].rank + 1 and token.kind == "word"
    owner = later[0] if parse.chinese and later and not follows else earlier[-1]
    return owner is not detail


def _elided(parse: Parse, detail: Token, peers: Sequence[Token]) -> list[Token]:
    """The subject and verb that "and 15 on repairs" takes over from the clause before it."""
    own = [w for w in parse.words if w.clause == detail.clause and w.index < detail.index]
    earlier = [peer for peer in peers if peer.clause < detail.clause]
    opener = parse.clause(detail.clause)[0].text
    if not earlier or detail.kind != "quantity" or len(own) > parse.chinese or opener not in _LISTS:
        return []
    model = earlier[0]
    counted = head(parse, model)
    return [
        word
        for word in parse.words
        if word.clause == model.clause
        and word.index < model.index
        and word not in counted
        and not (meanings(word.key) & OUTCOMES and _names_outcome(parse, detail.clause))
    ]


def head(parse: Parse, token: Token) -> tuple[Token, ...]:
    """The noun after a count, or before it in Chinese: 抓获嫌疑人11名."""
    if not token.quantity or token.quantity.kind != "count":
        return ()
    if whole := whole_of(parse, token):
        return head(parse, whole)
    found: list[Token] = []
    for word in parse.after(token, _HEAD_LENGTH + 1):
        if word.text == "of" and not found:
            continue
        if word.kind != "word" or _ends_noun(word, found):
            break
        found.append(word)
    if parse.chinese:
        if token.quantity.unit in ("人", "人次"):
            found = []
        before = [word for word in parse.before(token) if word.kind == "word" and not word.is_light]
        found = found[:2] or before
    return tuple(word for word in found[:_HEAD_LENGTH] if not _is_outcome_verb(word))


def whole_of(parse: Parse, part: Token) -> Token | None:
    """The 140 of "35 of its 140 shops"."""
    following = parse.after(part, 4)
    for place, token in enumerate(following):
        if token.kind != "function":
            is_among = any(before.text == "of" for before in following[:place])
            return token if token.kind == "quantity" and is_among else None
    return None


def _is_outcome_verb(word: Token) -> bool:
    return not word.text.isascii() and bool(meanings(word.key) & OUTCOMES)


def _ends_noun(word: Token, found: list[Token]) -> bool:
    if word.text in _ADVERBS or word.key in TOTALS or (direction(word.key) and found):
        return True
    plural = bool(found) and (found[-1].text.endswith("s") or found[-1].text == "people")
    return plural or (bool(found) and word.text.endswith(_PARTICIPLE_ENDINGS))


def _telling_clause(parse: Parse, first: Token, last: Token) -> int:
    """The detail's clause, or the one before if it has no words of its own, as in "至4.6亿元"."""
    for word in parse.words:
        outside = not first.index <= word.index <= last.index
        if word.clause == first.clause and outside and not word.is_light:
            return first.clause
    if any(token.clause == first.clause for token in parse.dates if token is not first):
        return first.clause
    return first.clause - 1 if first.clause else 1


def _role(parse: Parse, token: Token) -> Role:
    for distance, before in enumerate(parse.before(token, 4 if parse.chinese else 1)):
        if before.kind in ("mark", "quantity"):
            break
        if before.text in ("from", "由", "从"):
            return "from"
        if before.text == "to" or (before.text[-1] in "至到" and before.text not in _NOT_TO):
            return "to"
        if before.text == "为" and any(direction(t.key) for t in parse.before(before)):
            return "to"
        more_or_less = parse.chinese and before.text[0] in "多少" and len(before.text) <= 2
        if distance <= 1 and (direction(before.key) or more_or_less):
            return "by"
        if before.text == "by" and any(direction(t.key) for t in parse.clause(token.clause)):
            return "by"
    comparative = parse.after(token, 2)
    return "by" if any(t.text in ("more", "fewer", "less") for t in comparative) else ""


_NOT_TO = frozenset(
    {"达到", "收到", "得到", "找到", "捡到", "遭到", "受到", "截至", "甚至", "来到"}
)


def _outcomes(parse: Parse, token: Token, peers: Sequence[Token]) -> frozenset[str]:
    """The outcome named in the count's clause, or the nearest if there are other counts."""
    if not token.quantity or token.quantity.kind != "count":
        return frozenset()
    named = [word for word in parse.clause(token.clause) if meanings(word.key) & _WITH_CASUALTY]
    others = [peer for peer in peers if peer.clause == token.clause]
    if any(whole_of(parse, other) is token for other in others):
        return frozenset()
    if not named and parse.clause(token.clause)[0].text != ",":
        named = _elided(parse, token, peers)
    elif len(named) > 1 and others:
        leads = named[0].index < min(token.index, others[0].index)
        facing = [word for word in named if (word.index < token.index) == leads]
        named = (facing[-1:] if leads else facing[:1]) or named
    elif named and [t.text for t in parse.after(named[0])] in (["or"], ["and"], ["或"], ["和"]):
        second = parse.after(named[0], 2)[1:]  # "27 people were killed or injured".
        named += [word for word in second if all(peer.clause != word.clause for peer in peers)]
    found = _WITH_CASUALTY & {name for word in named for name in meanings(word.key)}
    return frozenset({"dead", "injured"}) if found == {"casualty"} else found - {"casualty"}


_WITH_CASUALTY = OUTCOMES | {"casualty"}


def _names_outcome(parse: Parse, clause: int) -> bool:
    return any(meanings(token.key) & _WITH_CASUALTY for token in parse.clause(clause))
