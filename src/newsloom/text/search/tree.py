"""What a query asks for, once it has been read."""

from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.text.language import has_han
from newsloom.text.search.forms import other_forms
from newsloom.text.stopwords import STOPWORDS


@dataclass(frozen=True, slots=True)
class Term:
    """Tokens in a row: a word, a phrase or a run of Chinese characters."""

    words: tuple[str, ...]
    quoted: bool = False
    prefix: bool = False
    """Whether the last word is only the opening of one."""
    capital: bool = False
    in_title: bool = False

    @property
    def text(self) -> str:
        """Its words as running text, folded."""
        spaced = (word if has_han(word) else f" {word * word.isalnum()} " for word in self.words)
        return " ".join("".join(spaced).split())

    @property
    def other_endings(self) -> tuple[str, ...]:
        """What may stand for the last word, wherever it is not written as a name."""
        exact = self.quoted or self.prefix
        return () if exact else other_forms(self.words[-1], capital=self.capital)


@dataclass(frozen=True, slots=True)
class Near:
    """One of `left` and one of `right`, in either order, with at most `gap` tokens between."""

    left: tuple[Term, ...]
    right: tuple[Term, ...]
    gap: int


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Node", ...]


Node = Term | Near | Not | AllOf | AnyOf

NOTHING = AnyOf(())
"""What a query without a word asks for."""


def is_little_word(node: Node) -> bool:
    return isinstance(node, Term) and "".join(node.words) in STOPWORDS


def sought(node: Node, *, negated: bool = False) -> Iterator[Term | Near]:
    """The parts whose presence counts for a match, and not against it."""
    if isinstance(node, Not):
        yield from sought(node.part, negated=not negated)
    elif isinstance(node, AllOf | AnyOf):
        for part in node.parts:
            yield from sought(part, negated=negated)
    elif not negated:
        yield node


def sought_terms(node: Node) -> list[Term]:
    """The same as single terms, each once."""
    parts = (
        (*each.left, *each.right) if isinstance(each, Near) else (each,) for each in sought(node)
    )
    return list(dict.fromkeys(term for terms in parts for term in terms))
