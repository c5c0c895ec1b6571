"""Decide whether two quantities measure the same thing, and put one in the other's unit."""

from dataclasses import dataclass

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Setting, Weights
from newsloom.checking.entities import Name, same_name
from newsloom.checking.lexicon import RELATED, SAME, is_person
from newsloom.checking.parsing import Token
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import EARLIER, meanings
from newsloom.text.quantities import Quantity
from newsloom.text.quantities.units import UNITS, convert, exchange_rate, unit_name

_MOST_CANDIDATES = 24
_PEOPLE_UNITS = ("人", "名", "位", "人次")
_GENERIC_UNITS = ("", "个")
_KINDS = {unit: kind for kind, unit in reversed(UNITS.values())}
_CLEAR_GAP = 0.14
_STAND_INS = frozenset(
    {"it", "its", "company", "firm", "he", "she", "公司", "该", "他", "她", "其"}
)
_PERIODS = ("quarter", "half", "季度", "上半年", "下半年", "全年")


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A quantity of the sources, and how well its context fits that of the claim's."""

    setting: Setting
    passage: Passage
    fit: float
    labels: int
    """1 if it has the claim's place, name or date, -1 if it has another, otherwise 0."""

    @property
    def quantity(self) -> Quantity:
        return self.setting.quantity

    @property
    def spelling(self) -> str:
        return self.setting.spelling


def candidates(claim: Claim, figure: Setting) -> list[Candidate]:
    """The best fitting first. Those with the figure's own value are always among them."""
    found = [
        _candidate(claim, figure, other, passage)
        for passage in claim.figure_evidence
        for other in passage.figures
    ]
    found.sort(key=lambda candidate: -candidate.fit)
    return [
        candidate
        for place, candidate in enumerate(found)
        if place < _MOST_CANDIDATES or candidate.setting.token.key == figure.token.key
    ]


def restate(other: Candidate, wanted: Quantity) -> tuple[float, tuple[str, ...]] | None:
    """A source's value in the unit of the claim's quantity, with the conversion if any."""
    theirs = other.quantity
    value, unit = theirs.value, wanted.unit
    if theirs.kind == "count":
        return value, ()
    note = per = ""
    if theirs.unit != unit and theirs.kind == "money":
        if not (rate := exchange_rate(theirs.unit, unit, other.passage.day)):
            return None
        value, note = value * rate, f" at {rate:.4g} {unit} to the {theirs.unit}"
    elif theirs.unit != unit:
        value = convert(value, theirs.unit, unit)
    if theirs.per and wanted.per and theirs.per != wanted.per:
        if _KINDS[theirs.per] != _KINDS[wanted.per] or _KINDS[wanted.per] == "money":
            return None
        value, per = value * convert(1, wanted.per, theirs.per), f" per {wanted.per}"
    elif theirs.unit == unit:
        return value, ()
    name = unit_name(wanted.unit, chinese=other.passage.parse.chinese)
    return value, (f"{other.spelling} = {plain(value)}{name}{per}{note}",)


def plain(value: float) -> str:
    """A computed value as a person would write it."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def counts_people(figure: Setting) -> bool:
    return figure.quantity.unit in _PEOPLE_UNITS or any(is_person(w.key) for w in figure.head[-1:])


def same_things(claim: Claim, figure: Setting, other: Setting) -> bool:
    """Whether two counts could be of the same things."""
    if figure.outcomes and other.outcomes:
        return bool(figure.outcomes & other.outcomes)
    own = [key for key, weight in other.weights.items() if weight >= OWN]
    enough = 1 if nouns(other) else SAME
    if any(claim.closeness(key, own) >= enough for key in nouns(figure)[-1:]):
        return True
    if _head_closeness(claim, figure, other) >= RELATED + 0.05:
        return True
    if counts_people(figure) and counts_people(other):
        return True
    mine, theirs = figure.quantity.unit, other.quantity.unit
    if mine not in _GENERIC_UNITS and theirs not in _GENERIC_UNITS:
        return mine == theirs
    return not (figure.head or mine) or not (other.head or theirs)


def core(figure: Setting) -> Weights:
    """The words that say what a figure measures, the nearest counting most."""
    return {
        word.key: figure.weights[word.key] ** 3
        for word in figure.parse.words
        if figure.weights[word.key] >= OWN and not word.is_light
    }


def is_about(claim: Claim, figure: Setting, other: Candidate, *, lenient: bool = False) -> bool:
    """Whether a source's quantity answers the same question as the claim's."""
    theirs = other.setting
    if other.quantity.kind == "count":
        if not same_things(claim, figure, theirs):
            return False
        if figure.outcomes and not lenient:
            return bool(figure.outcomes & theirs.outcomes)
    if not (mine := core(figure)):
        return lenient or other.fit > 0
    near, known = claim.fit(mine, theirs.weights), claim.share_known(mine)
    same_noun = _head_closeness(claim, figure, theirs) >= SAME
    if lenient:
        return same_noun or near >= 0.25 or known >= 0.6
    shared = claim.fit(mine, dict.fromkeys(theirs.weights, 1.0)) / sum(mine.values())
    if near < 0.6 * (claim.sources.bar - 1) - 0.5 * same_noun:
        return False
    return (near >= 0.25 and known >= 0.5 and shared + known >= 1) or (same_noun and known >= 0.5)


def prefers(claim: Claim, figure: Setting, rival: Candidate, match: Candidate) -> bool:
    """Whether the claim describes `rival` although it gives the value of `match`."""
    by_marks = _prefers_by_marks(claim, figure, rival, match)
    if by_marks is not None:
        return by_marks
    one, other = match.setting, rival.setting
    if rival.quantity.kind == "count" and not same_things(claim, figure, other):
        return False
    if _swaps_head(claim, figure, one, other):
        return True
    shared = rival.labels == match.labels == 1 and rival.passage is match.passage
    shared |= any(token.text in _STAND_INS for token in one.parse.tokens[:3])
    weights = _unlabelled(claim, figure) if shared else figure.weights
    mine = {key: weight for key, weight in weights.items() if weight > 0.2}
    if not (nouns(one) and nouns(other)):  # "11 of them" counts what the other counts.
        mine = {key: weight for key, weight in mine.items() if key not in nouns(figure)}
    for_match, for_rival = claim.contrast(mine, one.weights, other.weights)
    clear = for_rival >= 0.55 * claim.sources.bar and for_match <= 0.4 * for_rival
    return clear and is_about(claim, figure, rival)


def _prefers_by_marks(
    claim: Claim, figure: Setting, rival: Candidate, match: Candidate
) -> bool | None:
    """The answer, if an outcome, a "from" or "to", a currency, a name or a date settles it."""
    one, other = match.setting, rival.setting
    if figure.outcomes and one.outcomes and one.outcomes != other.outcomes:
        return bool(figure.outcomes & other.outcomes) and not figure.outcomes & one.outcomes
    if figure.role and one.role and one.role != other.role and rival.passage is match.passage:
        return figure.role != one.role and bool(other.role) and rival.fit >= match.fit - 0.5
    mine = figure.quantity
    if mine.kind == "money" and mine.unit == match.quantity.unit != rival.quantity.unit:
        return False
    if _mistakes_start(figure, match, rival):
        return True
    if rival.labels != match.labels and -1 in (rival.labels, match.labels):
        likelier = claim.sources.is_brief or rival.fit > match.fit
        return rival.labels > 0 and likelier and is_about(claim, figure, rival, lenient=True)
    if figure.outcomes & other.outcomes and not one.outcomes:
        return rival.fit >= match.fit - 0.5 and not _echoes_outcome(claim, figure, rival, match)
    return None


def nouns(figure: Setting) -> list[str]:
    """What is counted, unless it is just "people"."""
    return [word.key for word in figure.head if "person" not in meanings(word.key)]


def _echoes_outcome(claim: Claim, figure: Setting, rival: Candidate, match: Candidate) -> bool:
    """Whether another report may tell the same outcome in words that are not in the table."""
    one = match.setting
    exact = any(claim.closeness(key, (w.key for w in one.head)) >= 1 for key in nouns(figure))
    return rival.passage.source != match.passage.source and (exact or not nouns(one))


def _candidate(claim: Claim, figure: Setting, other: Setting, passage: Passage) -> Candidate:
    fit = claim.fit(_unlabelled(claim, figure), other.weights) + _head_closeness(
        claim, figure, other
    )
    if figure.role and other.role:
        fit += 0.3 if figure.role == other.role else -0.1
    fit += bool(figure.outcomes & other.outcomes)
    same_kind = figure.quantity.kind == other.quantity.kind
    labels = _compare_labels(claim, figure, other, passage) if same_kind else 0
    return Candidate(other, passage, fit + 0.5 * labels, labels)


def _head_closeness(claim: Claim, figure: Setting, other: Setting) -> float:
    theirs = nouns(other)
    return max((claim.closeness(key, theirs) for key in nouns(figure)), default=0.0)


def _swaps_head(claim: Claim, figure: Setting, one: Setting, other: Setting) -> bool:
    """Whether the thing counted is the rival's: "85 pilots" for 85 cabin crew and 25 pilots."""
    mine, theirs, alike = nouns(figure), nouns(other), same_things(claim, figure, one)
    if not (mine and theirs) or (alike and not nouns(one)):
        return False
    own = [key for key, weight in one.weights.items() if weight >= 0.8]
    pairs = [(claim.closeness(key, theirs), claim.closeness(key, own)) for key in mine]
    if not any(rival >= 0.85 and rival - match >= _CLEAR_GAP for rival, match in pairs):
        return False
    if any(match - rival >= _CLEAR_GAP for rival, match in pairs):
        return False
    return not alike or one.parse is other.parse or all(match < SAME for _, match in pairs)


def _compare_labels(claim: Claim, figure: Setting, other: Setting, passage: Passage) -> int:
    agreements = []
    for kind in dict.fromkeys(name.type for name in claim.names):
        mine = _labels(figure, [name for name in claim.names if name.type == kind])
        theirs = _labels(other, [name for name in claim.names_in(passage) if name.type == kind])
        if mine and theirs:
            agreements.append(any(same_name(one, two) for one in mine for two in theirs))
    days, their_days = (
        {token.key for token in each.parse.dates if _is_beside(each, token)}
        for each in (figure, other)
    )
    if days and their_days:
        agreements.append(bool(days & their_days))
    return 0 if not agreements else 1 if all(agreements) else -1


def _is_beside(figure: Setting, token: Token) -> bool:
    return figure.weights.get(token.key, 0) >= OWN


def _labels(figure: Setting, names: list[Name]) -> list[Name]:
    """The names that a figure belongs to: those of its clause, or else those before it."""
    if any(token.text in ("respectively", "分别") for token in figure.parse.tokens):
        peers = [
            t
            for t in figure.parse.quantities
            if t.quantity and t.quantity.kind == figure.quantity.kind
        ]
        if len(peers) == len(names):
            return [names[peers.index(figure.token)]]
    own = [name for name in names if _is_beside(figure, name.first)]
    return own or [name for name in names if name.start < figure.token.start]


def _mistakes_start(figure: Setting, match: Candidate, rival: Candidate) -> bool:
    """Whether the claim gives the 450 of "rose from 450 to 540" as the figure that holds now."""
    if figure.role or figure.parse.dates or rival.passage is not match.passage:
        return False
    changed = match.setting.role == "from" and rival.setting.role == "to"
    return changed and not any(token.text in EARLIER for token in figure.parse.tokens)


def _unlabelled(claim: Claim, figure: Setting) -> Weights:
    """Names and periods count little: a sentence gives them once, for all its figures."""
    tokens = [token for name in claim.names for token in name.tokens]
    tokens += [word for word in figure.parse.words if word.key in _PERIODS]
    labels = {token.key for token in tokens}
    return {
        key: w * (0.3 if key in labels or key[0] == "#" else 1) for key, w in figure.weights.items()
    }
