"""Shares, ratios and rates of change between two of the sources' figures."""

from collections.abc import Iterator
from itertools import permutations

from newsloom.checking.context import Setting
from newsloom.checking.measures import Candidate, plain, restate
from newsloom.checking.operands import (
    MOST_OPERANDS,
    REMAINDER,
    Derivation,
    are_comparable,
    comes_first,
    derivation,
    is_part,
    trend,
)

_RELATIVE = ("share", "multiple")


def proportions(
    figure: Setting, found: list[Candidate], *, linked: bool = False
) -> Iterator[Derivation]:
    """What the figure could be if it is a percentage or a multiple, the likeliest first.

    With `linked`, only from figures that the source itself sets side by side.
    """
    if figure.quantity.kind not in _RELATIVE:
        return
    amounts = [c for c in found if c.quantity.kind not in (*_RELATIVE, "ordinal", "clock")]
    pairs = [
        (part, base, restated[0])
        for part, base in permutations(amounts[:MOST_OPERANDS], 2)
        if are_comparable(part, base)
        and base.quantity.value > 0
        and not comes_first(part, base)
        and (not linked or _are_adjacent(part, base))
        and (restated := restate(part, base.quantity))
    ]
    for part, base, value in sorted(pairs, key=lambda pair: -_plausibility(*pair[:2])):
        scale, sign = (100, "%") if figure.quantity.kind == "share" else (1, "")
        for shown, top, bottom, way in _fractions(figure, part, base, value):
            ratio = scale * top / bottom
            step = f"{shown} ÷ {plain(bottom)} = {plain(ratio)}{sign}"
            yield derivation(ratio, (part, base), step, trend=way)
    if figure.quantity.kind == "share" and _is_complement(figure):
        for other in [c for c in found if c.quantity.unit == "percent"][:2]:
            rest = 100 - other.quantity.value
            yield derivation(rest, [other], f"100% − {other.spelling} = {plain(rest)}%")


def _plausibility(part: Candidate, base: Candidate) -> float:
    linked = comes_first(base, part) or is_part(part, base)
    return 2 * part.fit + base.fit + 3 * linked + (part.passage is base.passage)


def _is_complement(figure: Setting) -> bool:
    return any(token.kind == "negator" or token.text in REMAINDER for token in figure.parse.tokens)


def _fractions(
    figure: Setting, part: Candidate, base: Candidate, value: float
) -> Iterator[tuple[str, float, float, int]]:
    """The numerator as shown and as a number, the denominator, and the direction of change."""
    whole, is_share = base.quantity.value, figure.quantity.kind == "share"
    way = (value > whole) - (value < whole)
    is_change = trend(figure) or figure.token.text.startswith("halv")
    if part.setting.role == "by" and base.setting.role != "by" and trend(part.setting):
        before = whole if base.setting.role == "from" else whole - trend(part.setting) * value
        if before > 0:
            yield plain(value), value, before, trend(part.setting)
    if is_change:
        gap = f"({plain(max(value, whole))} − {plain(min(value, whole))})"
        if not is_share or figure.role == "to":
            yield plain(value), value, whole, way
        # 增长了两倍 is three times as much, though many write it for twice.
        if figure.role != "to" and (is_share or figure.parse.chinese):
            yield gap, abs(value - whole), whole, way
    elif value and (value < whole) == is_share:
        yield plain(value), value, whole, 0
        if is_share and _is_complement(figure):
            yield f"({plain(whole)} − {plain(value)})", whole - value, whole, 0
    sides = part.passage is base.passage and part.quantity.kind == "count"  # For and against.
    if is_share and sides and not (is_change or is_part(part, base) or is_part(base, part)):
        yield plain(value), value, abs(value) + whole, 0


def _are_adjacent(one: Candidate, other: Candidate) -> bool:
    near = abs(one.passage.number - other.passage.number) <= 1
    return near and one.passage.source == other.passage.source
