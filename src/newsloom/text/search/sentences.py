"""How much of a query each sentence holds. A query that focuses a summary is read this way."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from newsloom.text.language import has_han
from newsloom.text.search.grammar import parse, plain_term
from newsloom.text.search.index_terms import written_as_names
from newsloom.text.search.matching import Passage
from newsloom.text.search.tree import (
    AllOf,
    AnyOf,
    Near,
    Node,
    Not,
    Term,
    is_little_word,
    sought,
    sought_terms,
)
from newsloom.text.tokens import fold, without_accents, words


class Focus:
    """Few sentences hold all that an article does, so AND gives the share that one holds.

    What is excluded stays excluded, and `title:` is passed over.
    """

    def __init__(self, queries: Sequence[str]) -> None:
        self._node = _loosened(parse(queries))
        self._without_any = _share(self._node, Passage("", set(), is_title=True))
        self.words = [term.text for term in sought_terms(self._node)]
        """What it asks for, without operators or what it excludes."""
        every = (*sought_terms(self._node), *sought_terms(Not(self._node)))
        self._clues = {clue for term in every for clue in _clues(term)}

    def share(self, sentence: str) -> float:
        """From 0 to 1."""
        if not self._has_clue(sentence):
            return self._without_any
        return _share(self._node, Passage(sentence, written_as_names("", sentence), is_title=True))

    def may_match(self, text: str) -> bool:
        """A quick, generous test of whether any sentence of the text has a share."""
        return self._without_any > 0 or self._has_clue(text)

    def _has_clue(self, text: str) -> bool:
        folded = without_accents(fold(text))
        return any(clue in folded for clue in self._clues)


@lru_cache(maxsize=16)
def focus_on(queries: tuple[str, ...]) -> Focus:
    return Focus(queries)


def _clues(term: Term) -> set[str]:
    """Strings of which any match holds one."""
    if not term.other_endings:
        return {max(term.words, key=lambda word: (word.isalnum(), len(word)))}
    forms = {term.words[-1], *term.other_endings}
    return {form for form in forms if not any(other in form for other in forms - {form})}


def _loosened(node: Node) -> Node:
    """Chinese without quotation marks is cut into words, and little words are dropped."""
    if isinstance(node, Term):
        if node.quoted or node.prefix or not has_han(node.text):
            return node
        cut = (plain_term(word, quoted=True) for word in words(node.text))
        return _loosened(AllOf(tuple(term for term in cut if term)))
    if isinstance(node, AnyOf):
        return AnyOf(tuple(map(_loosened, node.parts)))
    if isinstance(node, AllOf):
        telling = [part for part in node.parts if not is_little_word(part)]
        parts = telling if any(any(sought(part)) for part in telling) else node.parts
        return AllOf(tuple(map(_loosened, parts)))
    return node


def _share(node: Node, sentence: Passage) -> float:
    if isinstance(node, Term | Near):
        return float(bool(sentence.runs(node)))
    if isinstance(node, Not):
        return float(_share(node.part, sentence) < 1)
    if isinstance(node, AnyOf):
        return max((_share(part, sentence) for part in node.parts), default=0.0)
    if not all(_share(part, sentence) for part in node.parts if not any(sought(part))):
        return 0.0
    return fmean([_share(part, sentence) for part in node.parts if any(sought(part))] or [1.0])
