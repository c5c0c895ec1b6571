"""Whether a figure of the sources is a figure of the claim, after conversion and rounding."""

import math
from datetime import date

from newsloom.checking.checks.support import Support
from newsloom.text.quantities import Quantity
from newsloom.text.quantities.units import UNITS, convert, exchange_rate, unit_name

_FLOORS, _CEILINGS = ("over", "at_least"), ("under", "at_most", "nearly")
_KINDS = {unit: kind for kind, unit in reversed(UNITS.values())}
# Writers convert at whatever rate they remember, and an undated source could be years old.
_RATE_SLACK, _UNDATED_RATE_SLACK, _UNIT_SLACK = 0.05, 0.2, 0.005
_FARTHEST_BOUND = 1.0
"""A bound is met by almost any figure, so it must also be within this share of it."""
_LOOSE = 0.85


def same_figure(mine: Quantity, theirs: Quantity) -> Support | None:
    """The same value in the same unit, which one of the two may leave unsaid."""
    if not mine.equals(theirs.value) or _opposed(mine, theirs):
        return None
    strict = {"over": _FLOORS, "under": _CEILINGS, "several": ("several",)}.get(mine.bound)
    if strict and theirs.bound not in strict:
        return None
    if mine.kind != theirs.kind:
        bare = [each for each in (mine, theirs) if each.kind == "count" and not each.unit]
        return Support(_LOOSE) if bare or {mine.kind, theirs.kind} == {"age", "duration"} else None
    is_same = mine.kind == "count" or (mine.unit == theirs.unit and not _other_rate(mine, theirs))
    return Support() if is_same else None


def implied_figure(
    mine: Quantity, spelling: str, theirs: Quantity, said: str, day: date | None
) -> Support | None:
    """The source's figure in another unit, rounded, or both."""
    if mine.kind in ("ordinal", "clock") or _opposed(mine, theirs):
        return None
    if mine.equals(theirs.value) and mine.bound == "exact":
        return None  # The same number of dollars as of euros is a slip, however near the rate.
    if not (restated := restate(theirs, said, mine, day)):
        return None
    value, steps = restated
    if steps and mine.equals(value):
        return Support(0.95, steps)
    slack = _UNIT_SLACK * (mine.bound in ("exact", "about"))
    if mine.kind == "money" and mine.unit != theirs.unit:
        slack = _RATE_SLACK if day else _UNDATED_RATE_SLACK
    is_far = mine.bound != "several" and abs(value - mine.value) > _FARTHEST_BOUND * abs(mine.value)
    if is_far or not mine.allows(value, slack=slack if steps else 0):
        return None
    rounded = ("about " if mine.bound == "exact" else "") + spelling
    return Support(_LOOSE, (*steps, f"{plain(value) if steps else said} is {rounded}"))


def restate(
    theirs: Quantity, said: str, wanted: Quantity, day: date | None
) -> tuple[float, tuple[str, ...]] | None:
    """A source's value in the unit of another quantity, with the conversion if there is one."""
    value, note = theirs.value, ""
    if theirs.kind != wanted.kind:
        return None
    if theirs.kind == "count" or (theirs.unit == wanted.unit and not _other_rate(wanted, theirs)):
        return value, ()
    if theirs.kind != "money":
        value = convert(value, theirs.unit, wanted.unit)
    elif theirs.unit != wanted.unit:
        if not (rate := exchange_rate(theirs.unit, wanted.unit, day)):
            return None
        value, note = value * rate, f" at {rate:.4g} {wanted.unit} to the {theirs.unit}"
    if _other_rate(wanted, theirs):
        if _KINDS[theirs.per] != _KINDS[wanted.per] or _KINDS[wanted.per] == "money":
            return None
        value, note = value * convert(1, wanted.per, theirs.per), f" per {wanted.per}{note}"
    name = unit_name(wanted.unit, chinese=max(said) >= "\u3400")
    return value, (f"{said} = {plain(value)}{name}{note}",)


def slip(mine: Quantity, theirs: Quantity) -> str:
    """A sentence on the fault, if the digits are right and the size or the unit is not."""
    if mine.equals(theirs.value) and mine.unit != theirs.unit:
        return " The currency differs." if mine.kind == "money" else " The unit differs."
    power = math.log10(mine.value / theirs.value) if min(mine.value, theirs.value) > 0 else 0
    is_size = (
        round(power) and math.isclose(power, round(power)) and max(mine.value, theirs.value) > 999
    )
    return f" The size differs by a factor of {10 ** abs(round(power)):,}." if is_size else ""


def plain(value: float) -> str:
    """A computed value as a person would write it."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _opposed(mine: Quantity, theirs: Quantity) -> bool:
    return (mine.bound in _FLOORS and theirs.bound in ("under", "at_most")) or (
        mine.bound in _CEILINGS and theirs.bound in _FLOORS
    )


def _other_rate(mine: Quantity, theirs: Quantity) -> bool:
    return bool(mine.per and theirs.per and mine.per != theirs.per)
