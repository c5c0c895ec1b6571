"""Judge a claim's quantities: is each in the sources, and is it about the same thing there?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.checking.arithmetic import derive, expected_share
from newsloom.checking.claim import Claim
from newsloom.checking.context import Setting, setting
from newsloom.checking.measures import Candidate, candidates, is_about, plain, prefers, restate
from newsloom.checking.results import Finding
from newsloom.text.quantities import Quantity

_LOWER, _UPPER = ("over", "at_least"), ("under", "at_most", "nearly")
_RATE_SLACK = 0.05
_UNDATED_RATE_SLACK = 0.2
_UNIT_SLACK = 0.005


@dataclass(frozen=True, slots=True)
class _Support:
    candidate: Candidate
    steps: tuple[str, ...]


def check_figures(claim: Claim) -> Iterator[Finding]:
    figures = [setting(claim.parse, token) for token in claim.parse.quantities]
    for figure in figures:
        if figure.token not in claim.settled:
            claim.settled.add(figure.token)
            if finding := _judge(claim, figure, figures):
                yield finding


def _judge(claim: Claim, figure: Setting, figures: list[Setting]) -> Finding | None:
    quantity = _quantity(figure)
    found = candidates(claim, figure)
    peers = [other for other in found if other.quantity.kind == quantity.kind]
    supports = [support for other in peers if (support := _support(claim, figure, other))]
    supports.sort(key=lambda support: bool(support.steps))
    backing = {support.candidate for support in supports}
    rivals = [o for o in peers if o not in backing and not _is_taken(claim, o, figure, figures)]
    displaced = None
    for support in supports:
        other = support.candidate
        better = next((r for r in rivals if prefers(claim, figure, r, other)), None)
        loose = bool(support.steps) and not _is_tight(quantity, support)
        if loose and not better and rivals and rivals[0].fit > other.fit:
            better = rivals[0]
        if not better and (not loose or is_about(claim, figure, other)):
            return _supported(claim, figure, support)
        displaced = displaced or (better if not loose else None)
    if quantity.kind == "ordinal" and not any(_same_slot(figure, rival) for rival in rivals):
        return None
    if derivation := derive(claim, figure, found):
        message = f"Follows from the sources: {derivation.steps[-1]}."
        return claim.finding(
            figure.token, "deduced", message, derivation.passages, steps=derivation.steps
        )
    return _unsupported(claim, figure, found, rivals, displaced)


def _unsupported(
    claim: Claim,
    figure: Setting,
    found: list[Candidate],
    rivals: list[Candidate],
    displaced: Candidate | None,
) -> Finding:
    if displaced:
        return _contradicted(
            claim, figure, displaced, f"In the sources {figure.spelling} belongs to something else"
        )
    for other in found:
        if (slip := _slip(figure, other)) and is_about(claim, figure, other, lenient=True):
            return _contradicted(claim, figure, other, slip)
    rival = next((other for other in rivals if is_about(claim, figure, other)), None)
    if not rival and (expected := expected_share(claim, figure, found)):
        message = f"The sources' figures give another result: {expected.steps[-1]}."
        return claim.finding(
            figure.token, "contradicted", message, expected.passages, steps=expected.steps
        )
    if rival:
        return _contradicted(claim, figure, rival, "The figure differs")
    return claim.finding(figure.token, "not_found", f"The sources do not give {figure.spelling}.")


def _quantity(figure: Setting) -> Quantity:
    assert figure.token.quantity
    return figure.token.quantity


def _support(claim: Claim, figure: Setting, other: Candidate) -> _Support | None:
    mine, theirs = _quantity(figure), other.quantity
    if (mine.bound in _LOWER and theirs.bound in _UPPER[:2]) or (
        mine.bound in _UPPER and theirs.bound in _LOWER
    ):
        return None
    if not (restated := restate(other, mine)):
        return None
    value, steps = restated
    same = mine.equals(value) and (
        mine.bound == theirs.bound or mine.bound not in ("over", "under", "several")
    )
    if mine.equals(value) and mine.bound == "over":
        same = theirs.bound in _LOWER
    if not same and not mine.allows(value, slack=_slack(mine, other) if steps else 0):
        return None
    if not same:
        steps += (f"{plain(value) if steps else other.spelling} is {_rounded(figure)}",)
    return _Support(other, steps)


def _rounded(figure: Setting) -> str:
    return ("about " if _quantity(figure).bound == "exact" else "") + figure.spelling


def _slack(mine: Quantity, other: Candidate) -> float:
    if mine.kind != "money" or mine.unit == other.quantity.unit:
        return _UNIT_SLACK if mine.bound in ("exact", "about") else 0
    return _RATE_SLACK if other.passage.day else _UNDATED_RATE_SLACK


def _is_tight(mine: Quantity, support: _Support) -> bool:
    """Whether the match is too close to be chance: an exact conversion."""
    return (
        len(support.steps) == 1
        and support.candidate.quantity.unit != mine.unit
        and (mine.kind != "count" and mine.bound == "exact")
    )


def _is_taken(claim: Claim, other: Candidate, figure: Setting, figures: list[Setting]) -> bool:
    """Whether the claim gives this source figure too, and in its proper place."""
    return any(
        sibling is not figure
        and sibling.token.key == other.setting.token.key
        and sibling.role == (other.setting.role or sibling.role)
        and sibling.outcomes == (other.setting.outcomes or sibling.outcomes)
        and claim.fit(sibling.weights, other.setting.weights)
        >= claim.fit(figure.weights, other.setting.weights) - 0.1
        for sibling in figures
    )


def _same_slot(figure: Setting, other: Candidate) -> bool:
    """Whether two ranks qualify the same noun, as in "second quarter" and "third quarter"."""
    mine, theirs = (s.parse.after(s.token) for s in (figure, other.setting))
    return bool(mine and theirs) and mine[0].kind == "word" and mine[0].key == theirs[0].key


def _slip(figure: Setting, other: Candidate) -> str | None:
    """The fault, if the digits are right and the size or the unit is not."""
    mine, theirs = _quantity(figure), other.quantity
    if mine.value <= 0 or theirs.value <= 0:
        return None
    measured = "count" not in (mine.kind, theirs.kind) and "ordinal" not in (mine.kind, theirs.kind)
    if mine.equals(theirs.value):
        if not measured or mine.unit == theirs.unit:
            return None
        return "The currency differs" if mine.kind == "money" else "The unit differs"
    power = math.log10(mine.value / theirs.value)
    if mine.kind == theirs.kind and abs(power - round(power)) < 1e-9 and theirs.value >= 1000:
        return f"The size differs by a factor of {10 ** abs(round(power)):,}"
    return None


def _supported(claim: Claim, figure: Setting, support: _Support) -> Finding:
    passages = [support.candidate.passage]
    if not support.steps:
        return claim.finding(figure.token, "stated", "The sources give this figure.", passages)
    message = f"Follows from the sources: {'; '.join(support.steps)}."
    return claim.finding(figure.token, "deduced", message, passages, steps=support.steps)


def _contradicted(claim: Claim, figure: Setting, other: Candidate, fault: str) -> Finding:
    quote = other.passage.quote(other.setting.token)
    message = f"{fault}: the source says {other.spelling}, in {quote}"
    return claim.finding(figure.token, "contradicted", message, [other.passage])
