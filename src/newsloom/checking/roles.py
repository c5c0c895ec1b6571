"""Names that the sources do give, but in another role: the wrong speaker, buyer or winner."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Weights, weigh
from newsloom.checking.entities import Name, same_name, titles
from newsloom.checking.lexicon import SAME
from newsloom.checking.parsing import Parse
from newsloom.checking.results import Finding
from newsloom.checking.reversals import reversal, swapped_arguments
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import SPEECH

_PRONOUNS = frozenset({"he", "she", "his", "her", "他", "她"})
_MOST_NAMES = 8


@dataclass(eq=False)
class _Profile:
    """All that the evidence says of one person, place or organization."""

    name: Name
    passage: Passage
    doings: Weights = field(default_factory=dict)
    titles: Weights = field(default_factory=dict)


def check_roles(claim: Claim) -> Iterator[Finding]:
    names = claim.names[:_MOST_NAMES]
    for first, second in combinations(names, 2):
        if found := reversal(claim, first, second):
            passage, token = found
            message = f"The source has {first.text} and {second.text} the other way round: "
            for name in (first, second):
                yield claim.finding(name, "contradicted", message + passage.quote(token), [passage])
            return
    yield from swapped_arguments(claim)
    for name in names:
        owns = [token.text for token in claim.parse.after(name.last)] == ["s"]
        owns |= [token.text for token in claim.parse.before(name.first)] == [
            "the"
        ] and name.type == "person"
        if name.type != "other" and not owns and (rival := _rival(claim, name)):
            quote = rival.passage.quote(rival.name.first)
            message = f"The source says this of {rival.name.text}, not {name.text}: {quote}"
            yield claim.finding(name, "contradicted", message, [rival.passage])


def _doings(parse: Parse, name: Name, names: list[Name]) -> Weights:
    """What the sentence says of a name: a person owns it up to the next person."""
    peers = [other for other in names if other.type == name.type and not same_name(other, name)]
    skipped = {t for n in (name, *peers) for t in (*n.tokens, *titles(parse, n))}
    tokens = [token for token in parse.content if token not in skipped and not token.is_light]
    if name.type != "person":
        weights = weigh(parse, name.first, name.last, [peer.first for peer in peers])
        return {t.key: weights[t.key] if peers else max(0.8, weights[t.key]) for t in tokens}
    people = sorted((name, *peers), key=lambda person: person.start)
    weights = {}
    for token in tokens:
        near = [person for person in people if person.first.clause == token.clause] or people
        owner = next((person for person in near[::-1] if person.start < token.start), near[0])
        weight = 1.0 if owner is name else 0.3
        weights[token.key] = max(weight, weights.get(token.key, 0))
    return weights


def _profiles(claim: Claim, name: Name) -> list[_Profile]:
    key = name.last.key if name.type == "person" else name.first.key
    holders = claim.most_relevant(claim.sources.postings.get(key, ()), 2)
    profiles: list[_Profile] = []
    for passage in dict.fromkeys((*claim.evidence[: 4 if claim.sources.is_brief else 2], *holders)):
        names = claim.names_in(passage)
        for other in names:
            if other.type == name.type or same_name(other, name):
                profile = _profile_of(profiles, other, passage)
                _absorb(profile.doings, _doings(passage.parse, other, names))
                _absorb(profile.titles, {word.key: 1.0 for word in titles(passage.parse, other)})
        for antecedent in _antecedents(claim, passage) if name.type == "person" else ():
            doings = {token.key: 1.0 for token in passage.parse.content}
            _absorb(_profile_of(profiles, *antecedent).doings, doings)
    return profiles


def _antecedents(claim: Claim, passage: Passage) -> list[tuple[Name, Passage]]:
    """The persons whom the passage's "he" or "she" may stand for."""
    pronoun = next((token for token in passage.parse.tokens if token.text in _PRONOUNS), None)
    if pronoun is None or any(
        name.type == "person" and name.start < pronoun.start for name in claim.names_in(passage)
    ):
        return []
    found = []
    for earlier in claim.sources.passages[max(0, passage.number - 3) : passage.number][::-1]:
        found += [(name, earlier) for name in claim.names_in(earlier) if name.type == "person"]
        if found and pronoun.text not in ("his", "her"):
            break
    return found


def _profile_of(profiles: list[_Profile], name: Name, passage: Passage) -> _Profile:
    for profile in profiles:
        if same_name(profile.name, name):
            return profile
    profiles.append(_Profile(name, passage))
    return profiles[-1]


def _absorb(weights: Weights, more: Weights) -> None:
    for key, weight in more.items():
        weights[key] = max(weight, weights.get(key, 0))


def _rival(claim: Claim, name: Name) -> _Profile | None:
    if _is_beside_best(claim, name):
        return None
    profiles = _profiles(claim, name)
    own = next((profile for profile in profiles if same_name(profile.name, name)), None)
    if own is None or (name.type != "person" and _is_scene(claim, name, own)):
        return None
    doings = {k: w for k, w in _doings(claim.parse, name, claim.names).items() if w >= OWN}
    clause = {
        w.key: 1.0 for w in claim.parse.words if w.clause == name.last.clause and w.key in doings
    }
    if min(claim.share_known(doings), claim.share_known(clause) + 0.1) < 0.65:
        return None
    for rival in profiles:
        if rival is not own and _fits_better(claim, name, doings, rival, own):
            return rival
    return None


def _fits_better(claim: Claim, name: Name, doings: Weights, rival: _Profile, own: _Profile) -> bool:
    in_claim = any(same_name(rival.name, other) for other in claim.names)
    # Everything in an article is said of its subject, so sharing that name proves nothing.
    named = {token.key for other in claim.names for token in other.tokens}
    mine = {key: weight * (0.4 if key in named else 1) for key, weight in doings.items()}
    for_own, for_rival = claim.contrast(mine, own.doings | own.titles, rival.doings)
    bar = claim.sources.bar
    in_best = any(same_name(rival.name, other) for other in claim.names_in(claim.evidence[0]))
    if not (claim.sources.is_brief or in_best):
        return False
    if name.type != "person":
        return not in_claim and for_rival >= 1.2 * bar and for_own <= 0.25 * for_rival
    speaks = any(token.text in SPEECH for token in claim.parse.tokens)
    least = 0.9 if speaks or in_claim or len(mine) <= 4 else 1.3
    if for_rival >= least * bar and for_own <= 0.5 * for_rival:
        return True
    office = [word.key for word in titles(claim.parse, name)]
    return bool(office and own.titles) and (
        all(claim.closeness(key, rival.titles) == 1 for key in office)
        and any(claim.closeness(key, own.titles) < SAME for key in office)
    )


def _is_scene(claim: Claim, name: Name, own: _Profile) -> bool:
    """Whether the name is the scene or subject of the article that the claim draws on."""
    source = claim.evidence[0].source
    if own.passage.source != source:
        return False
    opening = [passage for passage in claim.sources.passages if passage.source == source][:2]
    lead = next((passage for passage in opening if passage.citation.field == "text"), opening[0])
    peers = [other for other in claim.names_in(lead) if other.type == name.type]
    scene = peers if name.type == "location" else peers[:1]
    return not scene or any(same_name(other, name) for other in scene)


def _is_beside_best(claim: Claim, name: Name) -> bool:
    """Whether a full article has the name in its best passages, which leaves room for it."""
    spelling = (name.last if name.type == "person" else name.first).text
    near = any(spelling in passage.folded for passage in claim.evidence[:2])
    return near and not claim.sources.is_brief
