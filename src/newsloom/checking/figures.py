"""Judge a claim's quantities: is each in the sources, and is it about the same thing there?"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from newsloom.checking.arithmetic import derive
from newsloom.checking.claim import Claim, Stretch
from newsloom.checking.context import Setting, setting
from newsloom.checking.measures import (
    Candidate,
    candidates,
    core,
    is_about,
    plain,
    prefers,
    restate,
)
from newsloom.checking.operands import Derivation
from newsloom.checking.proportions import proportions
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import FORECASTS, direction
from newsloom.text.quantities import Quantity

_FLOORS, _CEILINGS = ("over", "at_least"), ("under", "at_most", "nearly")
# Writers convert at whatever rate they remember, and an undated source could be years old.
_RATE_SLACK, _UNDATED_RATE_SLACK = 0.05, 0.2
_UNIT_SLACK = 0.005
_FUTURE = ("will", "would", "plans", "将", "计划", "拟")
_SCORE = re.compile(r"(?<![0-9.,])([0-9]{1,3}) ?[-–:比] ?([0-9]{1,3})(?![0-9]|[.,][0-9])")
_YEARS = range(1800, 2100)


@dataclass(frozen=True, slots=True)
class _Support:
    candidate: Candidate
    steps: tuple[str, ...]
    loose: bool
    """Whether the match is only a rounding or a bound, which other figures could also meet."""


def check_figures(claim: Claim) -> Iterator[Finding]:
    figures = [setting(claim.parse, token) for token in claim.parse.quantities]
    yield from _scores(claim)
    for figure in figures:
        if figure.token not in claim.settled:
            claim.settled.add(figure.token)
            if finding := _judge(claim, figure, figures):
                yield finding


def _judge(claim: Claim, figure: Setting, figures: list[Setting]) -> Finding | None:
    quantity = figure.quantity
    found = candidates(claim, figure)
    peers = [other for other in found if other.quantity.kind == quantity.kind]
    if bare := next((other for other in found if _drops_unit(figure, other)), None):
        return _supported(claim, figure, _Support(bare, (), False))
    supports = [support for other in peers if (support := _support(figure, other))]
    backing = {support.candidate for support in supports}
    rivals = [o for o in peers if o not in backing and not _is_taken(claim, o, figure, figures)]
    displaced = None
    for support in sorted(supports, key=lambda support: bool(support.steps)):
        better = next((r for r in rivals if prefers(claim, figure, r, support.candidate)), None)
        if not better and (not support.loose or _is_best(claim, figure, support, rivals)):
            return _supported(claim, figure, support)
        displaced = displaced or (None if support.loose else better)
    if _is_incidental(claim, figure, rivals):
        return None
    slip = next((other for other in found if _slip(claim, figure, other)), None)
    if not slip and (derivation := derive(claim, figure, found)):
        return _deduced(claim, figure, derivation)
    if displaced:
        fault = f"In the sources {figure.spelling} belongs to something else"
        return _contradicted(claim, figure, displaced, fault)
    if slip:
        return _contradicted(claim, figure, slip, _slip(claim, figure, slip))
    return _unsupported(claim, figure, found, rivals)


def _unsupported(
    claim: Claim, figure: Setting, found: list[Candidate], rivals: list[Candidate]
) -> Finding:
    rival = next((other for other in rivals if is_about(claim, figure, other)), None)
    if rival and not _is_for_another_time(figure, rival):
        return _contradicted(claim, figure, rival, "The figure differs")
    mine = {key: weight**2 for key, weight in core(figure).items() if not direction(key)}
    expected = next(proportions(figure, found, linked=True), None)
    if (
        expected
        and claim.share_known(mine) >= 0.65
        and found[0].fit >= 1.5 * (claim.sources.bar - 1)
    ):
        message = f"The sources' figures give another result: {expected.steps[-1]}."
        return claim.finding(
            figure.token, "contradicted", message, expected.passages, steps=expected.steps
        )
    return claim.finding(figure.token, "not_found", f"The sources do not give {figure.spelling}.")


def _is_for_another_time(figure: Setting, rival: Candidate) -> bool:
    """A forecast, or next year's figure, is not contradicted by this year's."""
    mine, theirs = (
        any(token.key in FORECASTS for token in each.parse.tokens)
        or any(t.date and t.date.first and t.date.first > day for t in each.parse.dates)
        for day in [rival.passage.day or date.max]
        for each in (figure, rival.setting)
    )
    return mine and not theirs and not any(t.text in _FUTURE for t in rival.setting.parse.tokens)


def _support(figure: Setting, other: Candidate) -> _Support | None:
    mine, theirs = figure.quantity, other.quantity
    if (mine.bound in _FLOORS and theirs.bound in ("under", "at_most")) or (
        mine.bound in _CEILINGS and theirs.bound in _FLOORS
    ):
        return None
    if not (restated := restate(other, mine)):
        return None
    value, steps = restated
    if mine.equals(value):
        strict = {"over": _FLOORS, "under": _CEILINGS, "several": ("several",)}.get(mine.bound)
        return _Support(other, steps, False) if not strict or theirs.bound in strict else None
    if not mine.allows(value, slack=_slack(mine, other) if steps else 0):
        return None
    rounded = ("about " if mine.bound == "exact" else "") + figure.spelling
    return _Support(
        other, (*steps, f"{plain(value) if steps else other.spelling} is {rounded}"), True
    )


def _slack(mine: Quantity, other: Candidate) -> float:
    if mine.kind != "money" or mine.unit == other.quantity.unit:
        return _UNIT_SLACK if mine.bound in ("exact", "about") else 0
    return _RATE_SLACK if other.passage.day else _UNDATED_RATE_SLACK


def _is_best(claim: Claim, figure: Setting, support: _Support, rivals: list[Candidate]) -> bool:
    """A near miss needs less proof of being about the same thing than a far-off bound does."""
    other, mine = support.candidate, figure.quantity
    restated = restate(other, mine)
    near = restated is not None and abs(restated[0] - mine.value) <= 0.15 * abs(mine.value)
    if any(r.fit > other.fit + 0.6 * near and is_about(claim, figure, r) for r in rivals[:3]):
        return False
    return is_about(claim, figure, other, lenient=near) or (near and mine.kind != "count")


def _is_taken(claim: Claim, other: Candidate, figure: Setting, figures: list[Setting]) -> bool:
    """Whether the claim gives this source figure too, and in its proper place."""
    theirs = other.setting
    return any(
        sibling is not figure
        and sibling.token.key == theirs.token.key
        and (sibling.role == theirs.role or not (sibling.role and theirs.role))
        and (sibling.outcomes == theirs.outcomes or not theirs.outcomes)
        and (other.labels < 1 or claim.fit(sibling.weights, theirs.weights) > other.fit)
        and claim.fit(sibling.weights, theirs.weights)
        >= claim.fit(figure.weights, theirs.weights) - 0.1
        for sibling in figures
    )


def _is_incidental(claim: Claim, figure: Setting, rivals: list[Candidate]) -> bool:
    """Whether the number is a year, a rank that nothing disputes, or a count of names."""
    quantity, parse = figure.quantity, figure.parse
    if quantity.kind == "ordinal":
        mine = [token.key for token in parse.after(figure.token) if token.kind == "word"]
        theirs = [[t.key for t in r.setting.parse.after(r.setting.token)] for r in rivals]
        return not mine or mine not in theirs
    if quantity.kind != "count":
        return False
    if quantity.value in _YEARS and figure.token.text in claim.sources.postings:
        return True
    before = [token.text for token in parse.before(figure.token)]
    return quantity.value <= 3 and not figure.outcomes and before in (["the"], ["这"])


def _slip(claim: Claim, figure: Setting, other: Candidate) -> str:
    """The fault, if the digits are right and the size or the unit is not."""
    mine, theirs = figure.quantity, other.quantity
    fault = ""
    if mine.equals(theirs.value):
        if mine.unit != theirs.unit and not {mine.kind, theirs.kind} & {"count", "ordinal"}:
            fault = "The currency differs" if mine.kind == "money" else "The unit differs"
    elif mine.kind == theirs.kind and mine.value > 0 and theirs.value >= 1000:
        power = math.log10(mine.value / theirs.value)
        if abs(power - round(power)) < 1e-9:
            fault = f"The size differs by a factor of {10 ** abs(round(power)):,}"
    telling = len(f"{mine.value:.0f}".rstrip("0")) > 1 and mine.kind == theirs.kind != "count"
    return fault if fault and (telling or is_about(claim, figure, other, lenient=True)) else ""


def _supported(claim: Claim, figure: Setting, support: _Support) -> Finding:
    passages = [support.candidate.passage]
    if not support.steps:
        return claim.finding(figure.token, "stated", "The sources give this figure.", passages)
    return claim.deduction(figure.token, support.steps, passages)


def _deduced(claim: Claim, figure: Setting, derivation: Derivation) -> Finding:
    """The calculation also accounts for the words that describe it: "rose", "did not"."""
    claim.settled.update(
        token
        for token in figure.parse.clause(figure.token.clause)
        if token.kind == "negator" or (derivation.trend and direction(token.key))
    )
    return claim.deduction(figure.token, derivation.steps, derivation.passages)


def _contradicted(claim: Claim, figure: Setting, other: Candidate, fault: str) -> Finding:
    quote = other.passage.quote(other.setting.token)
    message = f"{fault}: the source says {other.spelling}, in {quote}"
    return claim.finding(figure.token, "contradicted", message, [other.passage])


def _scores(claim: Claim) -> Iterator[Finding]:
    """A result such as 3-1 or 104比92 is one figure, whichever side is named first."""
    for mine in _SCORE.finditer(claim.folded):
        tokens = [t for t in claim.parse.quantities if mine.start() <= t.start < mine.end()]
        if len(tokens) != 2 or any(t.quantity and t.quantity.kind != "count" for t in tokens):
            continue
        if any({*mine.groups()} == {*pair} for pair in _SCORE.findall(claim.sources.folded)):
            claim.settled.update(tokens)
        elif other := next((p for p in claim.evidence if _SCORE.search(p.folded)), None):
            claim.settled.update(tokens)
            message = f"The result differs: {other.quote(other.parse.quantities[0])}"
            yield claim.finding(Stretch(*mine.span()), "contradicted", message, [other])


def _drops_unit(figure: Setting, other: Candidate) -> bool:
    """Whether one text leaves out a unit that the context makes plain, as in 净利8亿."""
    mine, theirs = figure.quantity, other.quantity
    if mine.kind == theirs.kind or not mine.equals(theirs.value) or other.fit < 0.8:
        return False
    bare = figure if mine.kind == "count" else other.setting
    counts = (
        bare.quantity.unit or bare.outcomes or any(w.index > bare.token.index for w in bare.head)
    )
    return bare.quantity.kind == "count" and not counts
