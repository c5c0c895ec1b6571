"""Sums, differences, shares and products of like figures that the claim names, each used once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, permutations

from newsloom.checking.checks.figures.agreement import plain, restate
from newsloom.checking.checks.figures.operands import (
    Operand,
    comes_first,
    count_alike,
    has_cue,
    is_change,
    is_part,
    names_things,
    trend,
)
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.quantities import Quantity, find_tolls

_MOST_OPERANDS, _MOST_TERMS = 5, 4
"""Only the figures that fit best are combined: among many, some pair gives any result."""
_FARTHEST = 0.3
_RELATIVE = ("share", "multiple")


@dataclass(frozen=True, slots=True)
class Calculation:
    value: float
    operands: tuple[Operand, ...]
    steps: tuple[str, ...]
    trend: int = 0
    """The direction of the change, if the order of its two figures is known."""


@dataclass(frozen=True, slots=True)
class Question:
    """A figure of a claim, and the evidence's figures, the best fitting first."""

    claim: Parse
    term: Term
    quantity: Quantity
    operands: Sequence[Operand]
    is_named: Callable[[Term], bool]
    """Whether the claim has a term of the evidence."""

    def is_answered_by(self, result: Calculation) -> bool:
        """A bound alone is too easy to meet by chance, so a result must also be near it."""
        asked = self.quantity
        if result.trend * trend(self.claim, self.term) < 0:
            return False
        if asked.kind == "count" and asked.bound == "exact" and asked.step <= 1:
            return asked.equals(result.value)
        is_near = abs(result.value - asked.value) <= _FARTHEST * abs(asked.value)
        return is_near and asked.allows(result.value)

    def _is_conjoined(self, noun: Term) -> bool:
        """Whether the claim counts this too, as the pilots of "110 cabin crew and pilots"."""
        after = [token for token in self.claim.tokens if token.start >= self.term.end]
        rest = after[len(self.term.counted) :][:3]
        is_joined = bool(rest) and rest[0].text in ("and", "和", "及")
        return is_joined and any(token.keys == noun.keys for token in rest)

    def alike(self) -> dict[Operand, tuple[float, tuple[str, ...]]]:
        """The figures of the same things, in the claim's unit. A repeated one counts once."""
        found: dict[float, tuple[Operand, tuple[float, tuple[str, ...]]]] = {}
        for each in self.operands:
            nouns = [t for t in each.company if t.keys and t.keys[0] in each.term.counted]
            is_alike = count_alike(self.term, each.term) or any(map(self._is_conjoined, nouns))
            if len(found) < _MOST_OPERANDS and is_alike:
                restated = restate(each.quantity, each.said, self.quantity, each.passage.day)
                if restated and each.quantity.bound != "several":
                    found.setdefault(restated[0], (each, restated))
        return dict(sorted(found.values(), key=lambda pair: _position(pair[0])))


def calculations(question: Question) -> Iterator[Calculation]:
    """Every calculation that the claim's wording asks for, the likeliest first."""
    if question.quantity.kind in ("ordinal", "clock") or question.quantity.bound == "several":
        return iter(())
    return chain(*(rule(question) for rule in (_proportions, _sums, _differences, _products)))


def _sums(question: Question) -> Iterator[Calculation]:
    alike = question.alike()
    for size in range(2, _MOST_TERMS + 1):
        for parts in combinations(alike, size):
            if _add_up(question, parts):
                total = sum(alike[part][0] for part in parts)
                shown = " + ".join(plain(alike[part][0]) for part in parts)
                conversions = [step for part in parts for step in alike[part][1]]
                yield Calculation(total, parts, (*conversions, f"{shown} = {plain(total)}"))


def _add_up(question: Question, parts: Sequence[Operand]) -> bool:
    """Whether the claim speaks of all these parts, and not of one of them alone."""
    pairs = list(permutations(parts, 2))
    if any(is_part(*pair) or comes_first(*pair) * (pair[0].term.role == "from") for pair in pairs):
        return False
    if max(p.passage.number for p in parts) - min(p.passage.number for p in parts) > 3 * len(parts):
        return False
    asked, given = question.term.outcomes, [part.term.outcomes for part in parts]
    if asked and (not any(given) or not all(outcomes <= asked for outcomes in given)):
        return False
    if len(asked) > 1:
        return all(given) and frozenset().union(*given) == asked
    if len(set(filter(None, given))) > 1 and names_things(question.term):
        return False
    if any(named := [_is_singled_out(question, part, parts) for part in parts]):
        return all(named)
    if asked and _are_one_toll(parts):
        return True
    return has_cue(question.claim, "totals") or (len(set(given)) == 1 and _are_listed(parts))


def _is_singled_out(question: Question, part: Operand, parts: Sequence[Operand]) -> bool:
    """Whether the claim has the name, date or noun by which this part differs from the others."""
    others = [other for other in parts if other is not part]
    shared = {term.text for other in others for term in other.company}
    own = (term for term in part.company if term.text not in shared)
    return any(question.is_named(term) and _tells_apart(term, part, others) for term in own)


def _tells_apart(term: Term, part: Operand, others: Sequence[Operand]) -> bool:
    if term.kind == "word":
        return term.keys[0] in part.term.counted and all(names_things(o.term) for o in others)
    return all(any(t.kind == term.kind for t in other.company) for other in others)


def _are_one_toll(parts: Sequence[Operand]) -> bool:
    """As in "9 died at the scene and 2 died in hospital": one fate, in one breath, at one time."""
    clauses = [part.term.clause for part in parts]
    if len({(part.passage, part.term.outcomes) for part in parts}) > 1:
        return False
    parse = parts[0].passage.parse
    if any(toll.partial or toll.earlier for toll in find_tolls(parse.text)):
        return False
    between = [t for t in parse.terms if parts[0].term.end <= t.start < parts[-1].term.start]
    is_apart = any(term.kind in ("name", "date") for term in (*between, *parts[-1].company))
    return not is_apart and len(between) <= 4 * len(parts) and clauses[-1] - clauses[0] < len(parts)


def _are_listed(parts: Sequence[Operand]) -> bool:
    """As in "12 men and 7 women": one sentence, with nothing but their nouns between them."""
    if len({part.passage for part in parts}) > 1:
        return False
    return all(len(part.company) <= len(part.term.counted) + 1 for part in parts[1:])


def _differences(question: Question) -> Iterator[Calculation]:
    claim, alike = question.claim, question.alike()
    compares = has_cue(claim, "comparisons") or bool(trend(claim, question.term))
    leaves = _is_remainder(question)
    for high, low in permutations(alike, 2):
        gap = alike[high][0] - alike[low][0]
        are_named = all(_is_singled_out(question, each, (high, low)) for each in (high, low))
        if gap <= 0 or not (are_named or _are_adjacent(high, low)):
            continue
        way = comes_first(low, high) - comes_first(high, low)
        is_undone = is_change(low) and not is_change(high)
        if (compares and question.term.role != "to") or is_undone or leaves:
            step = f"{plain(alike[high][0])} − {plain(alike[low][0])} = {plain(gap)}"
            yield Calculation(gap, (high, low), (*alike[high][1], *alike[low][1], step), way)


def _proportions(question: Question) -> Iterator[Calculation]:
    if question.quantity.kind not in _RELATIVE:
        return
    amounts = [
        o for o in question.operands if o.quantity.kind not in (*_RELATIVE, "ordinal", "clock")
    ]
    scale, sign = (100, "%") if question.quantity.kind == "share" else (1, "")
    for part, base in sorted(permutations(amounts[:_MOST_OPERANDS], 2), key=_strangeness):
        is_linked = is_part(part, base) or count_alike(part.term, base.term)
        if not is_linked or not _are_adjacent(part, base) or comes_first(part, base):
            continue
        restated = restate(part.quantity, part.said, base.quantity, part.passage.day)
        if restated and base.quantity.value > 0:
            for shown, top, bottom, way in _fractions(question, part, base, restated[0]):
                step = f"{shown} ÷ {plain(bottom)} = {plain(scale * top / bottom)}{sign}"
                yield Calculation(scale * top / bottom, (part, base), (step,), way)
    if question.quantity.kind == "share" and _is_remainder(question):
        for other in [o for o in question.operands if o.quantity.unit == "percent"][:1]:
            rest = 100 - other.quantity.value
            yield Calculation(rest, (other,), (f"100% − {other.said} = {plain(rest)}%",))


def _fractions(
    question: Question, part: Operand, base: Operand, value: float
) -> Iterator[tuple[str, float, float, int]]:
    """The numerator as shown and as a number, the denominator, and the direction of change."""
    whole, is_share = base.quantity.value, question.quantity.kind == "share"
    way = (value > whole) - (value < whole)
    if trend(question.claim, question.term) or question.term.text.startswith("halv"):
        if is_change(part) and not is_change(base):
            moved = trend(part.passage.parse, part.term)
            if (before := whole if base.term.role == "from" else whole - moved * value) > 0:
                yield plain(value), value, before, moved
        elif comes_first(base, part):
            if not is_share or question.term.role == "to":
                yield plain(value), value, whole, way
            # 增长了两倍 is three times as much, though many write it for twice.
            if question.term.role != "to" and (is_share or question.claim.chinese):
                gap = f"({plain(max(value, whole))} − {plain(min(value, whole))})"
                yield gap, abs(value - whole), whole, way
    elif value and (value < whole) == is_share:
        yield plain(value), value, whole, 0
        if is_share and _is_remainder(question):
            yield f"({plain(whole)} − {plain(value)})", whole - value, whole, 0


def _products(question: Question) -> Iterator[Calculation]:
    """A share of an amount, an amount for each of several, and an average."""
    if question.quantity.bound not in ("exact", "about") or question.quantity.kind == "share":
        return
    for amount, (value, steps) in question.alike().items():
        for other in question.operands[:_MOST_OPERANDS]:
            factor, pair = other.quantity.value, (amount, other)
            if other is amount or factor <= 1 or not _are_adjacent(*pair):
                continue
            if other.quantity.unit == "percent":
                if not is_change(other) and any(map(question.is_named, other.company)):
                    step = f"{plain(value)} × {plain(factor)}% = {plain(value * factor / 100)}"
                    yield Calculation(value * factor / 100, pair, (*steps, step))
            elif question.quantity.per or has_cue(question.claim, "rates"):
                step = f"{plain(value)} ÷ {plain(factor)} = {plain(value / factor)}"
                yield Calculation(value / factor, pair, (*steps, step))
            elif amount.quantity.per or has_cue(amount.passage.parse, "rates"):
                step = f"{plain(value)} × {plain(factor)} = {plain(value * factor)}"
                yield Calculation(value * factor, pair, (*steps, step))


def _is_remainder(question: Question) -> bool:
    is_denied = any(token.kind == "negator" for token in question.claim.clause_of(question.term))
    return is_denied or has_cue(question.claim, "remainders")


def _are_adjacent(one: Operand, other: Operand) -> bool:
    near = abs(one.passage.number - other.passage.number) <= 2
    return near and one.passage.source == other.passage.source


def _strangeness(pair: tuple[Operand, ...]) -> float:
    part, base = pair
    return -(2 * part.fit + base.fit + 3 * (comes_first(base, part) or is_part(part, base)))


def _position(operand: Operand) -> tuple[int, int]:
    return operand.passage.number, operand.term.start
