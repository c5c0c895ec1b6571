"""Names that the sources do give, but in another role: the wrong speaker, buyer or winner."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from newsloom.checking.claim import Claim
from newsloom.checking.context import Weights, weigh
from newsloom.checking.entities import Name
from newsloom.checking.lexicon import SAME, are_opposite
from newsloom.checking.parsing import Parse, Token
from newsloom.checking.results import Finding
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import SYMMETRIC
from newsloom.text.tokens import fold

_PRONOUNS = frozenset("he she his her 他 她".split())
_PASSIVE = frozenset("by 被 由 遭 遭到 获 受到".split())
_JOINERS = frozenset("and with 和 与 同 及 、".split())
_ORIGINS, _GOALS = frozenset("from 从 由".split()), frozenset("to 至 到 飞往 前往 开往 向".split())
_SPEECH = frozenset("said says say told according 说 称 表示 介绍 指出 透露 认为 强调".split())
_LONGEST_TITLE = 3
_MOST_NAMES = 8


@dataclass(eq=False)
class _Profile:
    """All that the evidence says of one person or place."""

    name: Name
    passage: Passage
    doings: Weights = field(default_factory=dict)
    titles: Weights = field(default_factory=dict)


def check_roles(claim: Claim) -> Iterator[Finding]:
    names = [name for name in claim.names if _is_given(claim, name)][:_MOST_NAMES]
    for first, second in combinations(names, 2):
        if passage := _reversed(claim, first, second):
            message = f"The source has {first.text} and {second.text} the other way round: "
            for name in (first, second):
                quote = passage.quote(_mention(passage, name) or passage.parse.tokens[0])
                yield claim.finding(name, "contradicted", message + quote, [passage])
            claim.settled.update(claim.parse.words)
            return
    for name in names:
        if name.type in ("person", "location", "organization") and (rival := _rival(claim, name)):
            quote = rival.passage.quote(rival.name.first)
            message = f"The source says this of {rival.name.text}, not {name.text}: {quote}"
            yield claim.finding(name, "contradicted", message, [rival.passage])


def _is_given(claim: Claim, name: Name) -> bool:
    return name.first.key in claim.sources.postings or fold(name.text) in claim.sources.folded


def _same(one: Name, other: Name) -> bool:
    mine, theirs = fold(one.text), fold(other.text)
    if not (mine.isascii() and theirs.isascii()):
        return mine in theirs or theirs in mine
    keys = [{token.key for token in name.tokens} for name in (one, other)]
    return keys[0] <= keys[1] or keys[1] <= keys[0]


def _mention(passage: Passage, name: Name) -> Token | None:
    """Where a passage names it, whether or not the tagger saw a name there."""
    spellings = [fold(name.text), (name.last if name.type == "person" else name.first).text]
    for spelling in spellings:
        at = passage.folded.find(spelling)
        if at >= 0 and len(spelling) > 1:
            return next((token for token in passage.parse.tokens if token.end > at), None)
    return None


def _reversed(claim: Claim, first: Name, second: Name) -> Passage | None:
    """A passage in which the two names stand on the other sides of the same verb."""
    between = claim.parse.tokens[first.last.index + 1 : second.first.index]
    if _same(first, second) or not between or between[0].text in _JOINERS:
        return None
    for passage in claim.evidence:
        one, other = _mention(passage, first), _mention(passage, second)
        if not one or not other or one is other:
            continue
        ends = [_end(claim.parse, name.first) for name in (first, second)]
        theirs = [_end(passage.parse, token) for token in (one, other)]
        if ends[1] and theirs[0] == ends[1] and theirs[1] != ends[1] and ends[0] != ends[1]:
            return passage
        low, high = sorted((one.index, other.index))
        link = _link(claim, between, passage.parse.tokens[low + 1 : high])
        if link is not None and (first.type == "location") == (second.type == "location"):
            if link == (one.index > other.index):
                return passage
            claim.settled.update(
                word for word in between if any(are_opposite(word.key, key) for key in passage.keys)
            )
            return None
    return None


def _end(parse: Parse, token: Token) -> str:
    """Whether the name is where something goes from, or to."""
    before = "".join(word.text for word in parse.before(token))
    return "from" if before in _ORIGINS else "to" if before in _GOALS else ""


def _link(claim: Claim, mine: list[Token], theirs: list[Token]) -> bool | None:
    """Whether the words between two names run the same way in both; None if they are unrelated."""
    if len(mine) > 12 or any(token.key in SYMMETRIC for token in mine):
        return None
    voices = [any(token.text in _PASSIVE for token in side) for side in (mine, theirs)]
    if any(token.text in ("'s", "s", "的") for token in mine[:1] + theirs[:1]):
        return None
    named = {token for name in claim.names for token in name.tokens}
    verbs = [t for t in mine if t.kind == "word" and not t.is_light and t not in named]
    keys = [token.key for token in theirs if token.kind == "word"]
    alike = any(claim.closeness(verb.key, keys) >= 0.85 for verb in verbs)
    converse = any(are_opposite(verb.key, key) for verb in verbs for key in keys)
    if alike == converse or any(t.kind == "mark" for t in mine):
        return None
    return (voices[0] == voices[1]) == alike


def _titles(parse: Parse, name: Name) -> list[Token]:
    """The words for a person's office, just before the name."""
    found: list[Token] = []
    for word in parse.before(name.first, _LONGEST_TITLE) if name.type == "person" else ():
        if word.kind != "word" or word.is_light or word.text.endswith("ed"):
            break
        found.append(word)
    return found[: 2 if parse.chinese else _LONGEST_TITLE]


def _doings(parse: Parse, name: Name, names: list[Name]) -> Weights:
    """What the sentence says of a name: a person owns it up to the next person."""
    peers = [other for other in names if other.type == name.type and not _same(other, name)]
    if name.type != "person":
        return weigh(parse, name.first, name.last, [peer.first for peer in peers])
    skipped = {t for n in (name, *peers) for t in (*n.tokens, *_titles(parse, n))}
    starts = sorted(n.first.index for n in (name, *peers))
    weights: Weights = {}
    for token in parse.content:
        if token not in skipped and not token.is_light:
            owner = max((start for start in starts if start < token.index), default=starts[0])
            weight = 1.0 if owner == name.first.index else 0.3
            weights[token.key] = max(weight, weights.get(token.key, 0))
    return weights


def _profiles(claim: Claim, name: Name) -> list[_Profile]:
    key = name.last.key if name.type == "person" else name.first.key
    holders = claim.most_relevant(claim.sources.postings.get(key, ()), 3)
    profiles: list[_Profile] = []
    for passage in dict.fromkeys((*claim.evidence, *holders)):
        named = [
            (other, passage)
            for other in passage.names
            if other.type == name.type or _same(other, name)
        ]
        for other, _ in named:
            typed = Name(other.start, other.end, other.text, name.type, other.tokens)
            profile = _profile_of(profiles, typed, passage)
            _absorb(profile.doings, _doings(passage.parse, typed, passage.names))
            _absorb(profile.titles, {word.key: 1.0 for word in _titles(passage.parse, typed)})
        if name.type == "person" and (antecedent := _antecedent(claim, passage)):
            doings = {token.key: 1.0 for token in passage.parse.content}
            _absorb(_profile_of(profiles, *antecedent).doings, doings)
    return profiles


def _antecedent(claim: Claim, passage: Passage) -> tuple[Name, Passage] | None:
    """The person whom the passage's "he" or "she" stands for."""
    if any(token.text in _PRONOUNS for token in passage.parse.tokens):
        for earlier in claim.sources.passages[max(0, passage.number - 3) : passage.number][::-1]:
            if persons := [name for name in earlier.names if name.type == "person"]:
                return persons[0], earlier
    return None


def _profile_of(profiles: list[_Profile], name: Name, passage: Passage) -> _Profile:
    for profile in profiles:
        if _same(profile.name, name):
            return profile
    profiles.append(_Profile(name, passage))
    return profiles[-1]


def _absorb(weights: Weights, more: Weights) -> None:
    for key, weight in more.items():
        weights[key] = max(weight, weights.get(key, 0))


def _rival(claim: Claim, name: Name) -> _Profile | None:
    profiles = _profiles(claim, name)
    own = next((profile for profile in profiles if _same(profile.name, name)), None)
    if own is None or (name.type != "person" and _is_setting(claim, name, own)):
        return None
    doings = _doings(claim.parse, name, claim.names)
    titles = {word.key: 1.0 for word in _titles(claim.parse, name)}
    speaks = any(token.text in _SPEECH for token in claim.parse.tokens)
    for rival in profiles:
        if rival is own:
            continue
        in_claim = any(_same(rival.name, other) for other in claim.names)
        mine = {
            k: w
            for k, w in doings.items()
            if w >= 0.5 and k not in {t.key for t in rival.name.tokens}
        }
        for_own, for_rival = claim.contrast(mine, own.doings | own.titles, rival.doings)
        if name.type == "person":
            least = 0.9 if speaks or in_claim or len(mine) <= 3 else 1.3
            if for_rival >= least and for_own <= 0.45 * for_rival:
                return rival
            for_own, for_rival = claim.contrast(titles, own.titles, rival.titles)
            if own.titles and for_rival >= 0.9 and for_own == 0 and _is_exact(claim, titles, rival):
                return rival
        elif not in_claim and for_rival >= 1.2 and for_own <= 0.25 * for_rival:
            return rival
    return None


def _is_exact(claim: Claim, titles: Weights, rival: _Profile) -> bool:
    return all(claim.closeness(key, rival.titles) >= SAME for key in titles)


def _is_setting(claim: Claim, name: Name, own: _Profile) -> bool:
    """Whether the name is the article's scene or subject, which all its sentences are about."""
    opening = [p for p in claim.sources.passages if p.source == own.passage.source][:2]
    lead = next((p for p in opening if p.citation.field == "text"), opening[0])
    first = next((other for other in lead.names if other.type == name.type), None)
    alone = all(p.source == own.passage.source for p in claim.evidence)
    return (
        first is None
        or _same(first, name)
        or name.type == "location"
        and _mention(lead, name) is not None
    ) and alone
