"""The figures that may enter a calculation, and how two of them are related."""

from dataclasses import dataclass
from datetime import date

from newsloom.checking.evidence.sources import Passage
from newsloom.text.lexicon import word_labels, word_set
from newsloom.text.meaning.concepts import direction, meanings, stems_of
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.meaning.thesaurus import is_person, relate
from newsloom.text.quantities import Quantity

_PEOPLE_UNITS = ("人", "名", "位", "人次")
_ALIKE = 0.65
_REACH = 4


@dataclass(frozen=True, slots=True, eq=False)
class Operand:
    """A figure of the evidence."""

    term: Term
    quantity: Quantity
    passage: Passage
    column: int
    """Its place among the aligned terms."""
    fit: float
    """How much of the company of the claim's figure it has."""

    @property
    def said(self) -> str:
        return self.passage.parse.spelling(self.term)

    @property
    def company(self) -> list[Term]:
        """The terms that say what it is a figure of: those of its clause, up to the next figure."""
        clause = [term for term in self.passage.parse.clause_of(self.term) if term.is_term]
        return [term for term in clause if term.kind != "figure" and not term.light]


def has_cue(parse: Parse, name: str) -> bool:
    """Whether a sentence has a word of one of the classes for totals, rates and the like."""
    cues = word_set(f"meaning.{name}") | stems_of(f"meaning.{name}")
    return any(token.text in cues or cues.intersection(token.keys) for token in parse.tokens)


def trend_word(parse: Parse, figure: Term) -> Term | None:
    """The nearest word of rising or falling in the figure's clause."""
    words = [t for t in parse.clause_of(figure) if t.kind == "word" and direction(t.keys[0])]
    return min(words, key=lambda word: abs(word.place - figure.place), default=None)


def trend(parse: Parse, figure: Term) -> int:
    """1 if the figure's clause speaks of a rise, -1 if of a fall."""
    word = trend_word(parse, figure)
    return direction(word.keys[0]) if word else 0


def count_alike(one: Term, other: Term) -> bool:
    """Whether two counts could be of the same things, whatever became of them."""
    if not (one.quantity and other.quantity) or one.quantity.kind != "count":
        return True
    units = one.quantity.unit, other.quantity.unit
    if (_counts_people(one) and _counts_people(other)) or units[0] == units[1] != "":
        return True
    if not ((one.counted or units[0]) and (other.counted or units[1])):
        return True
    if not (one.counted and other.counted) or (all(units) and "个" not in units):
        return False
    return bool(relate(one.counted, other.counted).listed.max() >= _ALIKE)


def is_part(part: Operand, whole: Operand) -> bool:
    """Whether the source says that one figure is among the other."""
    if part.passage.number - whole.passage.number not in (0, 1):
        return False
    tokens = part.passage.parse.tokens
    at = tokens.index(part.term)
    around = {token.text for token in tokens[max(0, at - 3) : at + 3]}
    among = not around.isdisjoint(word_set("meaning.parts")) or whole.term.role == "of"
    return among and part.quantity.value < whole.quantity.value


def comes_first(earlier: Operand, later: Operand) -> bool:
    """Whether the source puts these two figures in this order in time."""
    if earlier.term.role == "from" and later.term.role != "by":
        return earlier.passage is later.passage
    if later.term.role == "from":
        return False
    first, second = _day(earlier), _day(later)
    if first and second:
        return first < second
    near = abs(earlier.passage.number - later.passage.number) <= 1
    return near and _age(earlier) > _age(later) and not is_change(earlier)


def is_change(figure: Operand) -> bool:
    """Whether it is the amount by which something rose or fell, and not a level."""
    word = trend_word(figure.passage.parse, figure.term)
    follows = word and 0 < figure.term.place - word.place <= 2 and word.text[-1] not in "至到"
    return figure.term.role == "by" or bool(follows and figure.term.role not in ("from", "to"))


def _counts_people(figure: Term) -> bool:
    by_unit = figure.quantity is not None and figure.quantity.unit in _PEOPLE_UNITS
    return by_unit or bool(figure.outcomes) or any(map(is_person, figure.counted))


def names_things(figure: Term) -> bool:
    """Whether a count is of something more exact than people."""
    return any("person" not in meanings(key) for key in figure.counted)


def _day(figure: Operand) -> date | None:
    dates = [term for term in figure.company if term.date]
    nearest = min(dates, key=lambda term: abs(term.place - figure.term.place), default=None)
    return nearest.date.first if nearest and nearest.date else None


def _age(figure: Operand) -> int:
    """2 for "the year before" and 上年同期, 1 for "last year", and otherwise 0."""
    clause = figure.passage.parse.clause_of(figure.term)
    near = [token for token in clause if abs(token.start - figure.term.start) < 8 * _REACH]
    ages = word_labels("meaning.earlier")
    return max(int(ages.get(word, 0)) for token in near for word in token.text.split())
