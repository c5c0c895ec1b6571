"""Which of the sources' figures may enter a calculation, and how two of them are related."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from newsloom.checking.context import OWN, Setting, whole_of
from newsloom.checking.measures import Candidate, counts_people, restate
from newsloom.checking.sources import Passage
from newsloom.checking.vocabulary import direction, meanings
from newsloom.text.quantities import Quantity

MOST_OPERANDS = 6
"""Only the figures that fit best are combined: among thousands, some pair gives any result."""
REMAINDER = (
    "remaining",
    "remain",
    "rest",
    "other",
    "others",
    "still",
    "left",
    "leaving",
    "keep",
    "其余",
    "剩余",
    "剩下",
    "还剩",
)

_AMONG = frozenset({"including", "them", "whom", "those", "these", "其中", "包括", "中", "有"})
_BACKWARD = frozenset(
    {"earlier", "ago", "before", "previous", "previously", "上年", "同期", "此前"}
)
_FARTHEST = 0.3


@dataclass(frozen=True, slots=True)
class Operand:
    """A source's figure in the claim's unit."""

    candidate: Candidate
    value: float
    steps: tuple[str, ...]

    @property
    def place(self) -> tuple[int, int]:
        return self.candidate.passage.number, self.candidate.setting.token.index


@dataclass(frozen=True, slots=True)
class Derivation:
    value: float
    steps: tuple[str, ...]
    passages: tuple[Passage, ...]
    trend: int
    """The direction of the change, if the order of its two figures is known."""


def derivation(value: float, used: Sequence[Candidate], *steps: str, trend: int = 0) -> Derivation:
    return Derivation(value, steps, tuple(other.passage for other in used), trend)


def operands(quantity: Quantity, found: list[Candidate]) -> list[Operand]:
    peers = [other for other in found if other.quantity.kind == quantity.kind]
    return [
        Operand(other, *restated)
        for other in peers[:MOST_OPERANDS]
        if other.quantity.bound != "several" and (restated := restate(other, quantity))
    ]


def gives(quantity: Quantity, value: float) -> bool:
    """A bound alone is too easy to meet by chance, so a result must also be near it."""
    if quantity.kind == "count" and quantity.bound == "exact" and quantity.step <= 1:
        return quantity.equals(value)
    return abs(value - quantity.value) <= _FARTHEST * abs(quantity.value) and quantity.allows(value)


def trend(figure: Setting) -> int:
    """1 if the figure's clause speaks of a rise, -1 if of a fall."""
    clause = figure.parse.clause(figure.token.clause)
    nearest = sorted(clause, key=lambda token: abs(token.index - figure.token.index))
    return next(filter(None, (direction(t.key) for t in nearest if t.kind == "word")), 0)


def are_comparable(one: Candidate, other: Candidate) -> bool:
    """Whether two of the sources' figures measure things that can be set against each other."""
    if one.quantity.kind != other.quantity.kind or max(one.fit, other.fit) < 0.3:
        return False
    first, second = one.setting, other.setting
    if one.quantity.kind != "count" or (counts_people(first) and counts_people(second)):
        return True
    if one.quantity.unit == other.quantity.unit != "" or is_part(one, other) or is_part(other, one):
        return True
    heads = [{n for w in s.head for n in (w.key, *meanings(w.key))} for s in (first, second)]
    low, high = sorted((one.quantity.value, other.quantity.value))
    return bool(heads[0] & heads[1]) or (not all(heads) and high < 1000 * low)


def is_part(part: Candidate, whole: Candidate) -> bool:
    """Whether the source says that one figure is among the other."""
    if part.passage.number - whole.passage.number not in (0, 1):
        return False
    token, parse = part.setting.token, part.setting.parse
    around = [*parse.before(token, 3), *parse.after(token, 2)]
    among = whole_of(parse, token) is whole.setting.token or any(t.text in _AMONG for t in around)
    return among and part.quantity.value < whole.quantity.value


def comes_first(earlier: Candidate, later: Candidate) -> bool:
    """Whether the source puts these two figures in this order in time."""
    if earlier.setting.role == "from" and later.setting.role != "by":
        return earlier.passage is later.passage
    first, second = _day(earlier.setting), _day(later.setting)
    if first and second:
        return first < second
    looks_back = [_looks_back(each.setting) for each in (earlier, later)]
    return (
        looks_back == [True, False]
        and earlier.passage is later.passage
        and earlier.setting.role != "by"
    )


def _day(figure: Setting) -> date | None:
    dates = [(figure.weights[token.key], token) for token in figure.parse.dates]
    weight, token = max(dates, key=lambda pair: pair[0], default=(0, figure.token))
    return token.date.first if token.date and weight >= OWN else None


def _looks_back(figure: Setting) -> bool:
    """As in "against 400 the year before" and 上年同期为50亿元."""
    clause = figure.parse.clause(figure.token.clause)
    around = [*clause, *figure.parse.after(figure.token, 3)]
    return figure.token.clause > 0 and any(token.text in _BACKWARD for token in around)
