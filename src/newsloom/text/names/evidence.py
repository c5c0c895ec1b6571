"""Which fuller spelling a short one stands for, by what all of an archive's articles show.

It depends on counts alone, so the order in which articles came makes no difference.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from newsloom.models import EntityType
from newsloom.text.lexicon import word_set
from newsloom.text.names.keys import TICKER
from newsloom.text.names.short_forms import is_word

Tie = Literal["defined", "formed", "used", "possible", "apart"]
"""What an article shows of a second spelling. It is the same name, and is `defined` there or only
`formed` by rule; it is `used` for the name there; it is `possible`; or it stands for another."""

ABOUT, MENTIONED = "about", "mentioned"
"""In place of a tie, for a spelling that is an article's fullest."""

_VOTES = {"defined": 4, "formed": 4, "used": 4, "possible": 1, "apart": -4}
_SHARE_OF_A_PERSON, _SHARE_OF_A_THING = 0.85, 0.7
# Only the well known go by a surname alone, and they are named in full in other reports.
_REPORTS_OF_THE_WELL_KNOWN, _REPORTS_BY_SURNAME = 5, 3


class Mention(NamedTuple):
    """One name in one article."""

    key: str
    about: bool
    written: str
    kind: EntityType
    ties: tuple[tuple[str, str, str, str], ...]
    """Each is the start of an `Evidence`: a key, a fuller one, their tie, the first as written."""


class Evidence(NamedTuple):
    """How many articles show one thing about one spelling."""

    key: str
    fuller: str
    """Empty where the spelling stands on its own."""
    tie: str
    written: str
    kind: EntityType
    articles: int


class Verdict(NamedTuple):
    key: str
    written: str
    kind: EntityType
    articles: int
    about: int
    root: str
    """The name to which its mentions belong."""
    meant: str
    """The name that a user means by it; empty if it could be several."""


def weigh(evidence: Sequence[Evidence], roots: Mapping[str, str]) -> Verdict:
    """`evidence` is all of one spelling's, and `roots` says where each fuller one leads."""
    key = evidence[0].key
    alone = [each for each in evidence if not each.fuller]
    written, kind = _commonest(alone or evidence)
    articles = sum(each.articles for each in alone)
    about = sum(each.articles for each in alone if each.tie == ABOUT)
    own = Verdict(key, written, kind, articles, about, key, key)
    if len(alone) == len(evidence):
        return own
    root, meant = _leads_to(own, [each for each in evidence if each.fuller], roots)
    return own._replace(root=root, meant=meant)


def _commonest(evidence: Sequence[Evidence]) -> tuple[str, EntityType]:
    if len(evidence) == 1:
        return evidence[0].written, evidence[0].kind
    forms: Counter[str] = Counter()
    kinds: Counter[EntityType] = Counter()
    for each in evidence:
        forms[each.written] += each.articles
        kinds[each.kind] += each.articles
    return max(forms, key=lambda f: (forms[f], f)), max(kinds, key=lambda k: (kinds[k], k))


def _leads_to(own: Verdict, tied: Sequence[Evidence], roots: Mapping[str, str]) -> tuple[str, str]:
    votes: Counter[str] = Counter()
    for each in _strongest(tied):
        votes[roots[each.fuller]] += _VOTES[each.tie] * each.articles
    votes = Counter({root: max(count, 0) for root, count in votes.items()})
    best = max(votes, key=lambda root: (votes[root], root))
    supporting = [each for each in tied if roots[each.fuller] == best]
    ties: Counter[str] = Counter()
    for each in supporting:
        ties["defined" if each.tie == "formed" else each.tie] += each.articles
    kind, shown = _commonest(supporting)[1], ties["defined"] + ties["used"]
    itself = own.key, own.key
    if not votes[best] or ties["apart"] > shown:
        return itself
    # The tagger takes many brands for people.
    is_brand = own.kind == "person" and 4 * ties["defined"] >= own.articles
    if own.kind != kind and not is_brand and own.articles > shown / (1 + (own.kind == "location")):
        return itself  # Jordan is a country, whatever people bear its name.
    share = _SHARE_OF_A_PERSON if kind == "person" else _SHARE_OF_A_THING
    if votes[best] < share * votes.total():
        may_stand_alone = own.kind != "person" or not own.key.isascii()
        is_a_name = may_stand_alone and 8 * own.articles >= votes.total()
        return itself if is_a_name else (own.key, "")
    if not shown and is_word(own.written):
        return itself if own.articles else (own.key, "")
    if not own.articles or own.key.startswith(TICKER):
        return best, best
    if kind != "person":
        needed = own.articles * (8 if is_word(own.written) else 0.5)
        return (best, best) if ties["defined"] or votes[best] >= needed else itself
    if ties["defined"] or not own.key.isascii():
        return best, best  # In Chinese a foreigner's surname is the usual name.
    if own.articles > 4 * max(shown, 0.5):
        return itself
    is_known = shown >= _REPORTS_OF_THE_WELL_KNOWN and own.articles >= _REPORTS_BY_SURNAME
    return best if is_known else own.key, best


def _strongest(tied: Sequence[Evidence]) -> Sequence[Evidence]:
    """A firm's own short name outranks its subsidiaries' use of it, and any use outranks none."""
    groups = {tied[0].key + word for word in word_set("firms.parents")}
    if parents := [each for each in tied if each.fuller in groups and each.tie == "formed"]:
        return parents
    if any(each.tie in ("defined", "formed") for each in tied):
        return [e for e in tied if e.tie in ("defined", "formed") or e.kind == "person"]
    if sum(each.articles for each in tied if each.tie == "used") >= _REPORTS_OF_THE_WELL_KNOWN:
        return [each for each in tied if each.tie != "possible"]
    return tied
