"""Sums, differences and products, taken only over figures that belong together."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from newsloom.checking.claim import Claim
from newsloom.checking.context import OWN, Setting
from newsloom.checking.lexicon import SAME
from newsloom.checking.measures import Candidate, counts_people, nouns, plain, same_things
from newsloom.checking.operands import (
    MOST_OPERANDS,
    REMAINDER,
    Derivation,
    are_comparable,
    comes_first,
    derivation,
    gives,
    is_part,
    operands,
    trend,
)
from newsloom.checking.proportions import proportions
from newsloom.checking.vocabulary import COMPARISONS, RATES, TOTALS, direction

_MOST_TERMS = 4


def derive(claim: Claim, figure: Setting, found: list[Candidate]) -> Derivation | None:
    """A calculation on the sources' figures that gives the claim's."""
    quantity = figure.quantity
    if quantity.kind in ("ordinal", "clock") or quantity.bound == "several":
        return None
    for results in (
        proportions(figure, found),
        _sums(claim, figure, found),
        _differences(claim, figure, found),
        _products(figure, found),
    ):
        for result in results:
            if gives(quantity, result.value) and result.trend * trend(figure) >= 0:
                return result
    return None


def _sums(claim: Claim, figure: Setting, found: list[Candidate]) -> Iterator[Derivation]:
    usable = sorted(operands(figure.quantity, found), key=lambda term: term.place)
    for size in range(2, _MOST_TERMS + 1):
        for terms in combinations(usable, size):
            total = sum(term.value for term in terms)
            parts = [term.candidate for term in terms]
            if gives(figure.quantity, total) and _add_up(claim, figure, parts):
                shown = " + ".join(plain(term.value) for term in terms)
                conversions = [step for term in terms for step in term.steps]
                yield derivation(total, parts, *conversions, f"{shown} = {plain(total)}")


def _add_up(claim: Claim, figure: Setting, parts: Sequence[Candidate]) -> bool:
    """Whether the claim speaks of all these parts, and not of one of them alone."""
    settings = [part.setting for part in parts]
    roles = {part.role for part in settings}
    if {"from", "to"} <= roles or any(is_part(*pair) for pair in permutations(parts, 2)):
        return False
    if _names_one_part(claim, parts):
        return False
    if figure.outcomes:
        return _cover_outcomes(figure, parts)
    if nouns(figure) and len({bool(part.outcomes) for part in settings}) > 1:
        return False  # The injured and the buses make no total.
    if "by" in roles and len(roles) > 1:
        return len({part.passage for part in parts}) == 1 or min(p.fit for p in parts) > OWN
    totalled = any(token.key in TOTALS for token in figure.parse.tokens)
    if figure.quantity.kind == "count":
        covered = [_is_covered(claim, figure, part) for part in settings]
        if not all(covered) and (any(covered) or not _are_listed_together(settings)):
            return False
    elif max(part.fit for part in parts) < 0.3 and not totalled:
        return False
    return not any(
        _singles_out(claim, figure, one, other, totalled=totalled)
        for one, other in permutations(settings, 2)
    )


def _names_one_part(claim: Claim, parts: Sequence[Candidate]) -> bool:
    """Whether the claim gives one part's place or date and leaves out another's."""
    if not {1, -1} <= {part.labels for part in parts}:
        return False
    named = len([name for name in claim.names if name.type != "person"]) + len(claim.parse.dates)
    return named < len(parts) and not any(token.key in TOTALS for token in claim.parse.tokens)


def _cover_outcomes(figure: Setting, parts: Sequence[Candidate]) -> bool:
    """Each part has one of the claim's outcomes, or is another report's count of people."""
    told = {part.passage.source for part in parts if part.setting.outcomes}
    return all(
        part.setting.outcomes <= figure.outcomes
        if part.setting.outcomes
        else counts_people(part.setting) and part.passage.source not in told
        for part in parts
    )


def _is_covered(claim: Claim, figure: Setting, part: Setting) -> bool:
    """Whether the claim names what this part counts."""
    words = [word.key for word in figure.parse.words if figure.weights[word.key] > 0.4]
    return same_things(claim, figure, part) or any(
        claim.closeness(key, nouns(part)) >= SAME for key in words
    )


def _are_listed_together(parts: Sequence[Setting]) -> bool:
    return len({part.parse for part in parts}) == 1 and len(set(map(counts_people, parts))) == 1


def _singles_out(
    claim: Claim, figure: Setting, one: Setting, other: Setting, *, totalled: bool
) -> bool:
    """Whether the claim has the words of one part, and nothing that stands for the other."""
    named = {token for name in claim.names for token in name.tokens}
    words = [w for w in figure.parse.words if w not in named and figure.weights[w.key] > 0.25]
    leads = [
        (word, claim.echo(word.key, one.weights) - claim.echo(word.key, other.weights))
        for word in words
        if not word.is_light
    ]
    if any(lead < -0.2 or word.key in nouns(other) for word, lead in leads):
        return False
    for word in (word for word, lead in leads if lead > 0.45 or word.key in nouns(one)):
        if word.key in nouns(one):  # "110 pilots" is not 25 pilots and 85 cabin crew.
            exact = claim.closeness(word.key, nouns(one)) == 1 and not totalled
            if nouns(other) and claim.closeness(word.key, nouns(other)) < (1 if exact else SAME):
                return True
        elif not totalled and _has_own_verb(other, one):
            return True
    return False


def _has_own_verb(part: Setting, beside: Setting) -> bool:
    """Whether a part is told apart from another, and not merely listed after it."""
    if part.parse is not beside.parse:
        return False
    own = [w for w in part.parse.words if w.clause == part.token.clause and w not in part.head]
    return any(word.index < part.token.index and not word.is_light for word in own)


def _differences(claim: Claim, figure: Setting, found: list[Candidate]) -> Iterator[Derivation]:
    tokens = figure.parse.tokens
    compares = any(token.text in COMPARISONS for token in tokens)
    cued = compares or any(
        token.kind == "negator" or token.text in REMAINDER or direction(token.key)
        for token in tokens
    )
    for high, low in permutations(operands(figure.quantity, found), 2):
        big, small, gap = high.candidate, low.candidate, high.value - low.value
        if gap <= 0 or not gives(figure.quantity, gap) or not are_comparable(big, small):
            continue
        roles = {big.setting.role, small.setting.role}
        is_change = roles == {"from", "to"}
        named = any(_is_covered(claim, figure, part.setting) for part in (big, small))
        if figure.quantity.kind == "count" and not (named or is_change):
            continue
        if figure.outcomes and big.setting.outcomes != small.setting.outcomes and not compares:
            continue
        if cued or is_change or "by" in roles or is_part(small, big):
            way = comes_first(small, big) - comes_first(big, small) if figure.role == "by" else 0
            step = f"{plain(high.value)} − {plain(low.value)} = {plain(gap)}"
            yield derivation(gap, (big, small), *high.steps, *low.steps, step, trend=way)


def _products(figure: Setting, found: list[Candidate]) -> Iterator[Derivation]:
    """A share of an amount, an amount for each of several, and an average."""
    if figure.quantity.bound not in ("exact", "about"):
        return
    for amount in operands(figure.quantity, found):
        for other in found[:MOST_OPERANDS]:
            source = amount.candidate
            near = abs(source.passage.number - other.passage.number) <= 1
            if other is source or not near or max(source.fit, other.fit) < OWN:
                continue
            for result, shown in _scaled(figure, source, amount.value, other):
                if abs(result - figure.quantity.value) <= 0.02 * result:
                    step = f"{shown} = {plain(result)}"
                    yield derivation(result, (source, other), *amount.steps, step)


def _scaled(
    figure: Setting, amount: Candidate, value: float, other: Candidate
) -> Iterator[tuple[float, str]]:
    factor = other.quantity.value
    if factor <= 1 or figure.quantity.kind == "share":
        return
    if other.quantity.unit == "percent":
        way = trend(other.setting)
        if not way or figure.role == "by":
            yield value * factor / 100, f"{plain(value)} × {plain(factor)}%"
        if (
            way
            and (growth := 1 + way * factor / 100) > 0
            and amount.passage is other.passage
            and abs(amount.setting.token.clause - other.setting.token.clause) <= 1
        ):
            if amount.setting.role == "from":
                yield value * growth, f"{plain(value)} × {plain(growth)}"
            else:
                yield value / growth, f"{plain(value)} ÷ {plain(growth)}"
    elif other.quantity.kind == "count" or amount.quantity.per or figure.quantity.per:
        if _is_rate(figure):
            yield value / factor, f"{plain(value)} ÷ {plain(factor)}"
        if _is_rate(amount.setting) or _is_rate(other.setting):
            yield value * factor, f"{plain(value)} × {plain(factor)}"


def _is_rate(figure: Setting) -> bool:
    clause = figure.parse.clause(figure.token.clause)
    return bool(figure.quantity.per) or any(t.text in RATES or t.text[0] == "每" for t in clause)
