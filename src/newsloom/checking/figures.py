"""Judge a claim's quantities: is each in the sources, and is it about the same thing there?"""

from collections.abc import Iterator
from datetime import date

from newsloom.checking.agreement import Support, drops_unit, slipped, support
from newsloom.checking.arithmetic import derive
from newsloom.checking.claim import Claim
from newsloom.checking.context import Setting, setting
from newsloom.checking.match_results import check_scores
from newsloom.checking.measures import (
    Candidate,
    candidates,
    core,
    is_about,
    prefers,
    restate,
)
from newsloom.checking.operands import Derivation
from newsloom.checking.proportions import proportions
from newsloom.checking.results import Finding
from newsloom.checking.vocabulary import FORECASTS, TOTALS, direction

_FUTURE = ("will", "would", "plans", "将", "计划", "拟")
_YEARS = range(1800, 2100)


def check_figures(claim: Claim) -> Iterator[Finding]:
    figures = [setting(claim.parse, token) for token in claim.parse.quantities]
    yield from check_scores(claim)
    for figure in figures:
        if figure.token not in claim.settled:
            claim.settled.add(figure.token)
            if finding := _judge(claim, figure, figures):
                yield finding


def _judge(claim: Claim, figure: Setting, figures: list[Setting]) -> Finding | None:
    found = candidates(claim, figure)
    if bare := next((other for other in found if drops_unit(figure, other)), None):
        return _supported(claim, figure, Support(bare, (), False))
    peers = [other for other in found if other.quantity.kind == figure.quantity.kind]
    supports = [each for other in peers if (each := support(figure, other))]
    backing = {each.candidate for each in supports}
    rivals = [o for o in peers if o not in backing and not _is_taken(claim, o, figure, figures)]
    displaced = None
    for each in sorted(supports, key=lambda each: bool(each.steps)):
        better = next((r for r in rivals if prefers(claim, figure, r, each.candidate)), None)
        if not better and _is_best(claim, figure, each, found, rivals):
            return _supported(claim, figure, each)
        displaced = displaced or (None if each.loose else better)
    if _is_incidental(claim, figure, rivals):
        return None
    slip = next((other for other in found if slipped(claim, figure, other)), None)
    if _may_be_derived(claim, figure, slip, rivals) and (result := derive(claim, figure, found)):
        return _deduced(claim, figure, result)
    if displaced:
        fault = f"In the sources {figure.spelling} belongs to something else"
        return _contradicted(claim, figure, displaced, fault)
    if slip:
        return _contradicted(claim, figure, slip, slipped(claim, figure, slip))
    return _unsupported(claim, figure, found, rivals)


def _may_be_derived(
    claim: Claim, figure: Setting, slip: Candidate | None, rivals: list[Candidate]
) -> bool:
    """Not if it is a source's figure in the wrong unit, or bounds a share that a source gives."""
    quantity = figure.quantity
    if slip and quantity.equals(slip.quantity.value):
        return False
    bounded = quantity.kind == "share" and quantity.bound not in ("exact", "about")
    return not (bounded and rivals and is_about(claim, figure, rivals[0]))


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
    return claim.finding(figure.token, "not_found", f"The sources do not give “{figure.spelling}”.")


def _is_for_another_time(figure: Setting, rival: Candidate) -> bool:
    """A forecast, or next year's figure, is not contradicted by this year's."""
    mine, theirs = (
        any(token.key in FORECASTS for token in each.parse.tokens)
        or any(t.date and t.date.first and t.date.first > day for t in each.parse.dates)
        for day in [rival.passage.day or date.max]
        for each in (figure, rival.setting)
    )
    return mine and not theirs and not any(t.text in _FUTURE for t in rival.setting.parse.tokens)


def _is_best(
    claim: Claim, figure: Setting, match: Support, found: list[Candidate], rivals: list[Candidate]
) -> bool:
    """A near miss needs less proof of being about the same thing than a far-off bound does."""
    other, mine = match.candidate, figure.quantity
    if not match.loose:
        changes = [c for c in found if c.setting.role == "from" and c.passage is not other.passage]
        is_change = mine.kind == "multiple" or (mine.kind == "share" and figure.role == "by")
        return not (is_change and claim.sources.is_brief and changes) or (
            max(c.fit for c in found if c.passage is changes[0].passage) < other.fit + 0.7
        )
    restated, converted = restate(other, mine), len(match.steps) > 1
    near = restated is not None and abs(restated[0] - mine.value) <= 0.15 * abs(mine.value)
    if any(
        r.fit > other.fit + (0.6 + 1.5 * converted) * near and is_about(claim, figure, r)
        for r in rivals[:3]
    ):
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
    """Whether it is a year, a rank that nothing disputes, or the "two" of "the two" towns."""
    quantity, parse = figure.quantity, figure.parse
    if quantity.kind == "ordinal":
        mine = [token.key for token in parse.after(figure.token) if token.kind == "word"]
        theirs = [[t.key for t in r.setting.parse.after(r.setting.token)] for r in rivals]
        return not mine or mine not in theirs
    if quantity.kind != "count":
        return False
    if quantity.value in _YEARS and figure.token.text in claim.sources.postings:
        return True
    if quantity.value not in (2, 3) or figure.outcomes or figure.token.text[0].isdigit():
        return False
    definite = [token.text for token in parse.before(figure.token)] in (["the"], ["这"])
    opens = (
        figure.token.rank == 0
        and parse.chinese
        and not any(is_about(claim, figure, r) for r in rivals)
    )
    totals = len(parse.quantities) > 1 and any(token.key in TOTALS for token in parse.tokens)
    return definite or opens or totals


def _supported(claim: Claim, figure: Setting, support: Support) -> Finding:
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
