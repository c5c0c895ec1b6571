"""A sentence as a row of terms: words, names, figures and dates, each in its clause."""

from dataclasses import dataclass, field
from typing import Literal

from newsloom.text.dates import DateMention
from newsloom.text.quantities import Quantity

Kind = Literal["word", "name", "figure", "date", "function", "negator", "mark"]
"""The first four are terms. The others only bear on the terms beside them."""


@dataclass(slots=True, eq=False)
class Term:
    """A stretch of a sentence, and what the rest of the sentence does to it."""

    start: int
    end: int
    text: str
    """Its folded spelling."""
    kind: Kind
    keys: tuple[str, ...] = ()
    """The stems of its words."""
    tag: str = ""
    """A name's type; "verb" for a word that looks like one."""
    quantity: Quantity | None = None
    date: DateMention | None = None
    light: bool = False
    """Whether it frames a fact and adds none, as "report" and 发生 do."""
    clause: int = 0
    place: float = 0
    """Its rank among the terms, as if the clause were in the active voice."""
    role: str = ""
    """What the preposition before it makes of it: "from", "to", "by" and so on."""
    stance: set[str] = field(default_factory=set)
    """Any of "negated", "privative", "doubted", "planned" and "done"."""
    speaks: bool = False
    outcomes: frozenset[str] = frozenset()
    """For a count of people, what became of them."""
    counted: tuple[str, ...] = ()
    """For a count, the stems of what is counted."""

    @property
    def is_term(self) -> bool:
        """Whether it carries content."""
        return self.kind in ("word", "name", "figure", "date")


@dataclass(frozen=True, slots=True, eq=False)
class Parse:
    """A sentence's text, all its tokens, and the terms among them."""

    text: str
    tokens: list[Term]
    terms: list[Term]
    chinese: bool

    def spelling(self, term: Term) -> str:
        """The term as it was written."""
        return self.text[term.start : term.end] or term.text

    def clause_of(self, term: Term) -> list[Term]:
        """The tokens of a term's clause."""
        return [token for token in self.tokens if token.clause == term.clause]
