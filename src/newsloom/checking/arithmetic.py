"""Sums, differences, shares and ratios, taken only over figures that belong together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Setting
from newsloom.checking.lexicon import RELATED, SAME
from newsloom.checking.measures import Candidate, counts_people, plain, restate, same_things
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import TOTALS, direction, meanings
from newsloom.text.quantities import Quantity

# Only the figures that fit best are combined: among thousands, some pair would give any result.
_MOST_OPERANDS = 6
_MOST_TERMS = 4
_REMAINDER = frozenset(
    "remaining remain remainder rest other others left still 其余 剩余 剩下 还剩 尚有 仍有".split()
)
_COMPARING = frozenset(
    "than by gap margin difference ahead behind short above below beyond 比 较 差 相差 超出 超过 领先 差距".split()
)
_EACH = frozenset("each per average apiece 平均 每 人均 日均 均价 单价 每人 每天 每个".split())


@dataclass(frozen=True, slots=True)
class Derivation:
    value: float
    steps: tuple[str, ...]
    passages: tuple[Passage, ...]
    trend: int = 0
    """The direction of the change, if the order of its two figures is known."""


def derive(claim: Claim, figure: Setting, found: list[Candidate]) -> Derivation | None:
    """A calculation on the sources' figures that gives the claim's."""
    quantity = figure.token.quantity
    assert quantity
    if quantity.kind in ("ordinal", "clock") or quantity.bound == "several":
        return None
    relative = quantity.kind in ("share", "multiple")
    trend = _claimed_trend(figure)
    for results in (
        _proportions(claim, figure, quantity, found) if relative else (),
        _sums(claim, figure, quantity, found),
        _differences(claim, figure, quantity, found),
        _products(claim, figure, quantity, found),
    ):
        for result in results:
            if _gives(quantity, result.value) and result.trend * trend >= 0:
                claim.settled.update(_words_of_change(figure))
                return result
    return None


def expected_share(claim: Claim, figure: Setting, found: list[Candidate]) -> Derivation | None:
    """The share or ratio that the sources' figures give for what the claim describes."""
    quantity = figure.token.quantity
    assert quantity
    if quantity.kind not in ("share", "multiple"):
        return None
    core = {k: w for k, w in figure.weights.items() if w >= OWN and not k.startswith(("#", "@"))}
    known = {key: 1.0 for passage in claim.evidence for key in passage.keys}
    if claim.fit(core, known) < 0.6 * sum(core.values()):
        return None
    return next(_proportions(claim, figure, quantity, found), None)


def _gives(quantity: Quantity, value: float) -> bool:
    """A bound alone is too easy to meet by chance, so a result must also be near it."""
    near = abs(value - quantity.value) <= 0.3 * abs(quantity.value)
    exact_count = quantity.kind == "count" and quantity.bound == "exact" and quantity.step <= 1
    return quantity.equals(value) if exact_count else near and quantity.allows(value)


def _claimed_trend(figure: Setting) -> int:
    return next((direction(token.key) for token in _words_of_change(figure)), 0)


def _words_of_change(figure: Setting) -> list:
    return [w for w in figure.parse.words if w.clause == figure.token.clause and direction(w.key)]


def _operands(
    quantity: Quantity, found: list[Candidate]
) -> list[tuple[Candidate, float, tuple[str, ...]]]:
    peers = [other for other in found if other.quantity.kind == quantity.kind]
    return [
        (other, *restated)
        for other in peers[:_MOST_OPERANDS]
        if other.quantity.bound != "several" and (restated := restate(other, quantity))
    ]


def _sums(
    claim: Claim, figure: Setting, quantity: Quantity, found: list[Candidate]
) -> Iterator[Derivation]:
    operands = _operands(quantity, found)
    for size in range(2, _MOST_TERMS + 1):
        for terms in combinations(operands, size):
            total = sum(value for _, value, _ in terms)
            parts = [other for other, _, _ in terms]
            if _gives(quantity, total) and _add_up(claim, figure, parts):
                terms_in_order = sorted(terms, key=lambda term: _place(term[0]))
                shown = " + ".join(plain(value) for _, value, _ in terms_in_order)
                conversions = [step for _, _, steps in terms for step in steps]
                yield _derivation(total, parts, *conversions, f"{shown} = {plain(total)}")


def _add_up(claim: Claim, figure: Setting, parts: Sequence[Candidate]) -> bool:
    """Whether the claim speaks of all these parts, and not of one of them alone."""
    settings = [part.setting for part in parts]
    roles = {part.role for part in settings}
    if {"from", "to"} <= roles:
        return False
    if figure.outcomes:
        named = [part.outcomes for part in settings]
        follows_on = len({part.passage for part in parts}) > 1 and any(named)
        if not all(
            o <= figure.outcomes and (o or (follows_on and not _is_thing(s)))
            for o, s in zip(named, settings, strict=True)
        ):
            return False
        if len(figure.outcomes) > 1 or all(named):
            return not _singles_out(claim, figure, settings, labels_only=True)
    if "by" in roles and len(roles) > 1:
        return len({part.passage for part in parts}) == 1 or min(p.fit for p in parts) > 0.5
    totalled = any(token.key in TOTALS for token in figure.parse.tokens)
    if parts[0].quantity.kind == "count":
        covered = [_is_covered(claim, figure, part) for part in settings]
        if not all(covered) and (any(covered) or not _are_alike(settings)):
            return False
    elif max(part.fit for part in parts) < 0.3 and not totalled:
        return False
    return not _singles_out(claim, figure, settings, labels_only=totalled)


def _is_thing(part: Setting) -> bool:
    return bool(part.head) and not counts_people(part)


def _is_covered(claim: Claim, figure: Setting, part: Setting) -> bool:
    """Whether the claim names what this part counts."""
    words = [word.key for word in figure.parse.words if figure.weights[word.key] > 0.4]
    nouns = [word.key for word in part.head]
    return same_things(claim, figure, part) or any(
        claim.closeness(key, nouns) >= SAME for key in words
    )


def _are_alike(parts: Sequence[Setting]) -> bool:
    """Whether they are listed together, as "12 cars and 3 vans" are."""
    return len({part.parse for part in parts}) == 1 and len(set(map(counts_people, parts))) == 1


def _singles_out(
    claim: Claim, figure: Setting, parts: Sequence[Setting], *, labels_only: bool
) -> bool:
    """Whether the claim has the words of one part and nothing that stands for another."""
    mine = {key: 1.0 for key, weight in figure.weights.items() if weight > 0.25}
    names = {name.first.key for name in claim.names}
    for one, other in permutations(parts, 2):
        wanted = names | {word.key for word in figure.head} if labels_only else set(mine)
        only_one = [
            key
            for key in mine.keys() & wanted
            if claim.echo(key, one.weights) >= 0.8
            and claim.echo(key, other.weights) <= 0.31
            and not _is_shared(claim, key, one, other, names)
        ]
        only_other = [
            key
            for key in mine
            if claim.echo(key, other.weights) - claim.echo(key, one.weights) > 0.2
        ]
        if only_one and not only_other:
            return True
    return False


def _is_shared(claim: Claim, key: str, one: Setting, other: Setting, names: set[str]) -> bool:
    """Whether a word near one part is said of the other too, as "hire" in "hire 8 and 5"."""
    heads = [word.key for word in one.head]
    if claim.closeness(key, heads) >= SAME:
        generic = "person" in meanings(key) or claim.closeness(key, heads) < 1
        return (
            generic
            or not other.head
            or claim.closeness(key, (w.key for w in other.head)) >= RELATED
        )
    own = [
        word
        for word in other.parse.words
        if word.clause == other.token.clause and word not in other.head and not word.is_light
    ]
    if key in names:
        return not any(
            other.weights.get(name.first.key, 0) >= OWN
            for passage in claim.figure_evidence
            if passage.parse is other.parse
            for name in passage.names
        ) or (one.parse is other.parse and len(names) == 1 and not _is_place(claim, key))
    return (
        one.parse is not other.parse
        or one.token.index > other.token.index
        or not (own and _has_verb(other, own))
    )


def _is_place(claim: Claim, key: str) -> bool:
    return any(name.first.key == key and name.type == "location" for name in claim.names)


def _has_verb(part: Setting, own: Sequence) -> bool:
    """Whether the part's clause has a predicate of its own before the figure."""
    return not part.parse.chinese and any(word.index < part.token.index for word in own)


def _differences(
    claim: Claim, figure: Setting, quantity: Quantity, found: list[Candidate]
) -> Iterator[Derivation]:
    spellings = {token.text for token in figure.parse.tokens}
    cued = bool(spellings & (_REMAINDER | _COMPARING)) or any(
        token.kind == "negator" or direction(token.key) for token in figure.parse.tokens
    )
    for (big, high, steps), (small, low, more) in permutations(_operands(quantity, found), 2):
        roles = {big.setting.role, small.setting.role}
        if high <= low or not _gives(quantity, high - low) or not _compare(big, small):
            continue
        if (
            quantity.kind == "count"
            and not any(_is_covered(claim, figure, part.setting) for part in (big, small))
            and roles != {"from", "to"}
        ):
            continue
        unlike = big.setting.outcomes != small.setting.outcomes and figure.outcomes in (
            big.setting.outcomes,
            small.setting.outcomes,
        )
        if figure.outcomes and unlike and not spellings & _COMPARING:
            continue
        if cued or "by" in roles or roles == {"from", "to"} or _is_part(small, big):
            step = f"{plain(high)} − {plain(low)} = {plain(high - low)}"
            trend = _trend(small, big) - _trend(big, small) if figure.role == "by" else 0
            result = _derivation(high - low, (big, small), *steps, *more, step, trend=trend)
            if not roles & {"from", "to"}:
                claim.settled.update(t for t in figure.parse.tokens if t.kind == "negator")
            yield result


def _compare(one: Candidate, other: Candidate) -> bool:
    """Whether two of the sources' figures measure things that can be set against each other."""
    if one.quantity.kind != other.quantity.kind or max(one.fit, other.fit) < 0.3:
        return False
    if one.quantity.kind != "count":
        return True
    first, second = one.setting, other.setting
    if counts_people(first) and counts_people(second):
        return True
    units = {one.quantity.unit, other.quantity.unit}
    if len(units) == 1 and units != {""}:
        return True
    nouns = [{n for w in s.head for n in (w.key, *meanings(w.key))} for s in (first, second)]
    return (
        bool(nouns[0] & nouns[1])
        or (units == {""} and not all(nouns))
        or _is_part(one, other)
        or _is_part(other, one)
    )


def _is_part(part: Candidate, whole: Candidate) -> bool:
    """Whether the source says that one figure is among the other."""
    if part.passage is not whole.passage:
        return False
    low, high = sorted((part.setting.token.index, whole.setting.token.index))
    between = {token.text for token in part.passage.parse.tokens[low : high + 3]}
    return bool(between & {"including", "them", "which", "whom", "of", "其中", "包括", "中"})


def _trend(earlier: Candidate, later: Candidate) -> bool:
    """Whether the source puts these two figures in this order in time."""
    if earlier.setting.role == "from" and later.setting.role != "by":
        return earlier.passage is later.passage
    days = [
        max(
            (
                (c.setting.weights[t.key], t.date.first)
                for t in c.setting.parse.dates
                if t.date and t.date.first
            ),
            default=(0.0, None),
        )
        for c in (earlier, later)
    ]
    (weight, first), (other_weight, second) = days
    return bool(first and second and first < second and min(weight, other_weight) >= OWN)


def _proportions(
    claim: Claim, figure: Setting, quantity: Quantity, found: list[Candidate]
) -> Iterator[Derivation]:
    """Changes if the claim speaks of one, and otherwise shares and ratios."""
    amounts = [c for c in found if c.quantity.kind not in ("share", "multiple", "ordinal", "clock")]
    pairs = [
        (part, base, restated[0])
        for part, base in permutations(amounts[:_MOST_OPERANDS], 2)
        if _compare(part, base)
        and base.quantity.value > 0
        and (restated := restate(part, base.quantity))
    ]
    pairs.sort(key=lambda pair: -_plausibility(*pair[:2]))
    for part, base, value in pairs:
        yield from _proportion(figure, quantity, part, base, value)
    if quantity.kind == "share" and _is_complement(figure):
        for other in [c for c in found if c.quantity.unit == "percent"][:2]:
            rest = 100 - other.quantity.value
            yield _derivation(rest, [other], f"100% − {other.spelling} = {plain(rest)}%")


def _plausibility(part: Candidate, base: Candidate) -> float:
    return 2 * part.fit + base.fit + 3 * _trend(base, part) + (part.passage is base.passage)


def _is_complement(figure: Setting) -> bool:
    return any(t.kind == "negator" or t.text in _REMAINDER for t in figure.parse.tokens)


def _proportion(
    figure: Setting, quantity: Quantity, part: Candidate, base: Candidate, value: float
) -> Iterator[Derivation]:
    whole, trend = base.quantity.value, _claimed_trend(figure)
    scale, sign = (100, "%") if quantity.kind == "share" else (1, "")
    shown, of = plain(value), plain(whole)

    def result(numerator: float, top: str, bottom: float = whole, way: int = 0) -> Derivation:
        ratio = scale * numerator / bottom
        step = f"{top} ÷ {plain(bottom)} = {plain(ratio)}{sign}"
        return _derivation(ratio, (part, base), step, trend=way)

    if _trend(part, base):
        return
    way = (value > whole) - (value < whole)
    if part.setting.role == "by":
        if base.setting.role == "from":
            yield result(value, shown)
        elif (before := whole - _claimed_trend(part.setting) * value) > 0:
            yield result(value, shown, before)
    elif trend or figure.token.text.startswith("halv"):
        change = result(
            abs(value - whole),
            f"({plain(max(value, whole))} − {plain(min(value, whole))})",
            way=way,
        )
        if quantity.kind == "share" and figure.role != "to":
            yield change
        else:
            yield result(value, shown, way=way)
            if figure.role == "by" and figure.parse.chinese:  # 增长了两倍 is three times as much.
                yield change
    elif (value < whole) == (quantity.kind == "share"):
        yield result(value, shown)
        if quantity.kind == "share" and _is_complement(figure):
            yield result(whole - value, f"({of} − {shown})")
    if (
        quantity.kind == "share"
        and not trend
        and part.passage is base.passage
        and not _is_part(part, base)
    ):
        yield result(value, shown, value + whole)


def _products(
    claim: Claim, figure: Setting, quantity: Quantity, found: list[Candidate]
) -> Iterator[Derivation]:
    """A share of an amount, an amount for each of several, and an average."""
    each = any(token.text in _EACH or token.text[0] == "每" for token in figure.parse.tokens)
    for amount, value, steps in _operands(quantity, found):
        for other in found[:_MOST_OPERANDS]:
            factor = other.quantity.value
            if other is amount or factor <= 1 or max(amount.fit, other.fit) < OWN:
                continue
            results = []
            if other.quantity.unit == "percent" and quantity.kind != "share":
                results += _by_share(value, other)
            elif other.quantity.kind == "count" or amount.quantity.per or quantity.per:
                if each or quantity.per:
                    results.append((value / factor, f"{plain(value)} ÷ {plain(factor)}"))
                if _is_rate(amount) or _is_rate(other):
                    results.append((value * factor, f"{plain(value)} × {plain(factor)}"))
            for result, shown in results:
                yield _derivation(result, (amount, other), *steps, f"{shown} = {plain(result)}")


def _by_share(value: float, share: Candidate) -> list[tuple[float, str]]:
    percent, trend = share.quantity.value, _claimed_trend(share.setting)
    results = [(value * percent / 100, f"{plain(value)} × {plain(percent)}%")]
    if trend and (factor := 1 + trend * percent / 100) > 0:
        results.append((value * factor, f"{plain(value)} × {plain(factor)}"))
        results.append((value / factor, f"{plain(value)} ÷ {plain(factor)}"))
    return results


def _is_rate(other: Candidate) -> bool:
    clause = other.setting.parse.clause(other.setting.token.clause)
    return bool(other.quantity.per) or any(t.text in _EACH or t.text[0] == "每" for t in clause)


def _place(other: Candidate) -> tuple[int, int]:
    return other.passage.number, other.setting.token.index


def _derivation(
    value: float, operands: Sequence[Candidate], *steps: str, trend: int = 0
) -> Derivation:
    return Derivation(value, steps, tuple(other.passage for other in operands), trend)
