"""Decide whether two quantities measure the same thing, and put one in the other's unit."""

from dataclasses import dataclass

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Setting
from newsloom.checking.lexicon import RELATED, SAME, is_person
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import meanings
from newsloom.text.quantities import Quantity
from newsloom.text.quantities.units import UNITS, convert, exchange_rate

_MOST_CANDIDATES = 24
_PEOPLE_UNITS = ("人", "名", "位", "人次")
_GENERIC_UNITS = ("", "个")
_KINDS = {unit: kind for kind, unit in reversed(UNITS.values())}


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A quantity of the sources, and how well its context fits that of the claim's."""

    quantity: Quantity
    setting: Setting
    passage: Passage
    fit: float

    @property
    def spelling(self) -> str:
        return self.setting.spelling


def candidates(claim: Claim, figure: Setting) -> list[Candidate]:
    """The best fitting first. Those with the figure's own value are always among them."""
    found = [
        Candidate(other.token.quantity, other, passage, _fit(claim, figure, other))
        for passage in claim.figure_evidence
        for other in passage.figures
        if other.token.quantity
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
    note = ""
    if theirs.unit != unit and theirs.kind == "money":
        if not (rate := exchange_rate(theirs.unit, unit, other.passage.day)):
            return None
        value, note = value * rate, f" at {rate:.4g} {unit} to the {theirs.unit}"
    elif theirs.unit != unit:
        value = convert(value, theirs.unit, unit)
    if theirs.per and wanted.per and theirs.per != wanted.per:
        if _KINDS[theirs.per] != _KINDS[wanted.per] or _KINDS[wanted.per] == "money":
            return None
        value, unit = value * convert(1, wanted.per, theirs.per), f"{unit} per {wanted.per}"
    elif theirs.unit == unit:
        return value, ()
    name = unit.removeprefix("chinese_").replace("**2", "²").replace("**3", "³")
    return value, (f"{other.spelling} = {plain(value)} {name}{note}",)


def plain(value: float) -> str:
    """A computed value as a person would write it."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def counts_people(figure: Setting) -> bool:
    unit = figure.token.quantity.unit if figure.token.quantity else ""
    return unit in _PEOPLE_UNITS or any(is_person(word.key) for word in figure.head[-1:])


def head_closeness(claim: Claim, figure: Setting, other: Setting) -> float | None:
    """How alike the things counted are, or None if either count does not say."""
    mine, theirs = _nouns(figure), _nouns(other)
    if not (mine and theirs):
        return None
    return max(claim.closeness(key, theirs) for key in mine)


def same_things(claim: Claim, figure: Setting, other: Setting) -> bool:
    """Whether two counts could be of the same things."""
    if figure.outcomes and other.outcomes:
        return bool(figure.outcomes & other.outcomes)
    own = [key for key, weight in other.weights.items() if weight >= OWN]
    if any(claim.closeness(key, own) >= SAME for key in _nouns(figure)[-1:]):
        return True
    if (closeness := head_closeness(claim, figure, other)) and closeness >= RELATED:
        return True
    if counts_people(figure) and counts_people(other):
        return True
    units = [s.token.quantity.unit if s.token.quantity else "" for s in (figure, other)]
    if not set(units) & set(_GENERIC_UNITS):
        return units[0] == units[1]
    return not (figure.head or units[0]) or not (other.head or units[1])


def is_about(claim: Claim, figure: Setting, other: Candidate, *, lenient: bool = False) -> bool:
    """Whether a source's quantity answers the same question as the claim's."""
    theirs = other.setting
    counted = other.quantity.kind == "count"
    if counted and not same_things(claim, figure, theirs):
        return False
    if counted and figure.outcomes and not lenient:
        return bool(figure.outcomes & theirs.outcomes)
    core = {
        word.key: figure.weights[word.key] ** 3
        for word in figure.parse.words
        if figure.weights[word.key] >= OWN and not word.is_light
    }
    anywhere = dict.fromkeys(theirs.weights, 1.0)
    everywhere = {key: 1.0 for passage in claim.evidence for key in passage.keys}
    near = claim.fit(core, theirs.weights)
    same_noun = (head_closeness(claim, figure, theirs) or 0) >= SAME
    if lenient:
        return (
            same_noun
            or not core
            or near >= 0.25
            or claim.fit(core, everywhere) >= 0.6 * sum(core.values())
        )
    if not core:
        return other.fit > 0
    known = claim.fit(core, everywhere) / sum(core.values())
    shared = claim.fit(core, anywhere) / sum(core.values())
    return (near >= 0.3 and known >= 0.5 and shared + known >= 1.0) or (same_noun and known >= 0.55)


def prefers(claim: Claim, figure: Setting, rival: Candidate, match: Candidate) -> bool:
    """Whether the claim describes `rival` although it gives the value of `match`."""
    one, other = match.setting, rival.setting
    if figure.outcomes and figure.outcomes & other.outcomes and not figure.outcomes & one.outcomes:
        return bool(one.outcomes) or rival.fit >= match.fit - 1
    if figure.outcomes and figure.outcomes == one.outcomes != other.outcomes:
        return False
    if figure.role and one.role and figure.role != one.role and rival.passage is match.passage:
        return bool(other.role) and rival.fit >= match.fit - 0.5
    if _swaps_label(claim, figure, one, other) and is_about(claim, figure, rival, lenient=True):
        return True
    if rival.quantity.kind == "count" and not same_things(claim, figure, other):
        return False
    if _swaps_head(claim, figure, one, other):
        return True
    for_match, for_rival = claim.contrast(figure.weights, one.weights, other.weights)
    return for_rival >= 0.55 and for_match <= 0.4 * for_rival and is_about(claim, figure, rival)


def _fit(claim: Claim, figure: Setting, other: Setting) -> float:
    fit = claim.fit(figure.weights, other.weights) + (head_closeness(claim, figure, other) or 0)
    if figure.role and other.role:
        fit += 0.3 if figure.role == other.role else -0.1
    return fit + bool(figure.outcomes & other.outcomes)


def _nouns(figure: Setting) -> list[str]:
    return [word.key for word in figure.head if "person" not in meanings(word.key)]


def _swaps_head(claim: Claim, figure: Setting, one: Setting, other: Setting) -> bool:
    """Whether the thing counted is the rival's: "85 pilots" for 85 cabin crew and 25 pilots."""
    mine, theirs = _nouns(figure), _nouns(other)
    if not (mine and theirs and (_nouns(one) or not same_things(claim, figure, one))):
        return False
    own = [key for key, weight in one.weights.items() if weight >= 0.8]
    for_match = [claim.closeness(key, own) for key in mine]
    for_rival = [claim.closeness(key, theirs) for key in mine]
    gaps = [rival - match for rival, match in zip(for_rival, for_match, strict=True)]
    telling = any(rival >= 0.85 and gap >= 0.14 for rival, gap in zip(for_rival, gaps, strict=True))
    if not telling or min(gaps) < -0.14:
        return False
    alike = same_things(claim, figure, one)
    return not alike or one.parse is other.parse or max(for_match) < SAME


def _swaps_label(claim: Claim, figure: Setting, one: Setting, other: Setting) -> bool:
    """Whether the figure's name or date is the rival's, and the match has another."""
    labels = [name.first for name in claim.names] + claim.parse.dates
    mine = [token.key for token in labels if figure.weights.get(token.key, 0) >= OWN]
    gaps = [one.weights.get(key, 0) - other.weights.get(key, 0) for key in mine]
    theirs = [
        key for key in mine if other.weights.get(key, 0) >= OWN > one.weights.get(key, 0) + 0.15
    ]
    if not theirs or max(gaps) > 0.3:
        return False
    if theirs[0].startswith("@"):
        rivals = [token.key for token in one.parse.dates]
    else:
        passage = next(p for p in claim.figure_evidence if p.parse is one.parse)
        kind = next(name.type for name in claim.names if name.first.key == theirs[0])
        rivals = [name.first.key for name in passage.names if name.type == kind]
    return any(one.weights.get(key, 0) >= OWN > figure.weights.get(key, 0) for key in rivals)
