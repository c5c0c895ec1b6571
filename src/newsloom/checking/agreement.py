"""Whether two values agree, after conversion and rounding, or differ by a familiar slip."""

import math
from dataclasses import dataclass

from newsloom.checking.claim import Claim
from newsloom.checking.context import Setting
from newsloom.checking.measures import (
    Candidate,
    is_about,
    plain,
    restate,
)
from newsloom.text.quantities import Quantity

_FLOORS, _CEILINGS = ("over", "at_least"), ("under", "at_most", "nearly")
# Writers convert at whatever rate they remember, and an undated source could be years old.
_RATE_SLACK, _UNDATED_RATE_SLACK = 0.05, 0.2
_UNIT_SLACK = 0.005


@dataclass(frozen=True, slots=True)
class Support:
    candidate: Candidate
    steps: tuple[str, ...]
    loose: bool
    """Whether the match is only a rounding or a bound, which other figures could also meet."""


def support(figure: Setting, other: Candidate) -> Support | None:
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
        return Support(other, steps, False) if not strict or theirs.bound in strict else None
    if mine.equals(theirs.value) and mine.bound == "exact":
        return None  # The same number of dollars as of euros is a slip, however near the rate.
    if not mine.allows(value, slack=_slack(mine, other) if steps else 0):
        return None
    rounded = ("about " if mine.bound == "exact" else "") + figure.spelling
    return Support(
        other, (*steps, f"{plain(value) if steps else other.spelling} is {rounded}"), True
    )


def _slack(mine: Quantity, other: Candidate) -> float:
    if mine.kind != "money" or mine.unit == other.quantity.unit:
        return _UNIT_SLACK if mine.bound in ("exact", "about") else 0
    return _RATE_SLACK if other.passage.day else _UNDATED_RATE_SLACK


def drops_unit(figure: Setting, other: Candidate) -> bool:
    """Whether one text leaves out a unit that the context makes plain, as in 净利8亿."""
    mine, theirs = figure.quantity, other.quantity
    if mine.kind == theirs.kind or not mine.equals(theirs.value) or other.fit < 0.8:
        return False
    bare = figure if mine.kind == "count" else other.setting
    counts = (
        bare.quantity.unit or bare.outcomes or any(w.index > bare.token.index for w in bare.head)
    )
    return bare.quantity.kind == "count" and not counts


def slipped(claim: Claim, figure: Setting, other: Candidate) -> str:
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
