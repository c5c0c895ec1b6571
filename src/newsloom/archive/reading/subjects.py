"""Which of the articles that a search finds are about it, and which only mention it in passing."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace

from newsloom.archive.base import ArchiveFile
from newsloom.archive.names.finding import find_name
from newsloom.archive.names.results import UnknownNameError
from newsloom.archive.reading import selected
from newsloom.models import Article, Storyline
from newsloom.store import articles, tallies
from newsloom.store.selection import Selection
from newsloom.text.names.short_forms import is_ordinary
from newsloom.text.search.grammar import parse
from newsloom.text.search.index_terms import written_as_names
from newsloom.text.search.matching import Passage
from newsloom.text.search.tree import AllOf, AnyOf, Near, Node, Not, Term, is_little_word, sought

_MOST_READ = 1500
"""A search that finds more is a whole field of news, in which the digest's own ranking decides."""
_LEAD_TOKENS = 45
_CHINESE_LEAD_TOKENS = 80
_RECURRING, _TOKENS_FOR_EACH = 3, 150
_MOST_NAMED = 50


@dataclass(frozen=True, slots=True)
class Passing:
    """The articles of a digest that only mention what was searched for."""

    articles: int
    storylines: tuple[Storyline, ...]
    """The most widely covered of those that have no other articles in the digest."""


def without_passing(
    db: sqlite3.Connection, selection: Selection
) -> tuple[Selection, Passing | None]:
    """The selection less its passing mentions, and those. Only a search or a name has any."""
    if selection.about or not (selection.query or selection.mentions):
        return selection, None
    numbers = tallies.numbers(db, selection)
    if len(numbers) > _MOST_READ:
        return selection, None
    judge = _Judge(db, numbers)
    node = parse(selection.query)
    on_names = {number for name in selection.mentions for number in judge.about(name)}
    passing = tuple(
        number
        for number in numbers
        if number not in on_names and not (selection.query and judge.is_about(node, number))
    )
    # A firm may have a quiet day. A topic that is only ever touched on is told from those places.
    if not passing or (len(passing) == len(numbers) and not judge.has_met_a_name):
        return selection, None
    main = replace(selection, left_out=passing)
    told = set(selected.ranked(db, main))
    others = [each for each in selected.ranked(db, selection) if each not in told]
    named = selected.storylines_numbered(db, selection, others[:_MOST_NAMED])
    return main, Passing(len(passing), tuple(named))


def name_searched(archive: ArchiveFile, queries: Sequence[str]) -> str | None:
    """The name that a search spells, if it is nothing but one."""
    if len(queries) != 1:
        return None
    with archive.snapshot() as db:
        typed = name_in(db, parse(queries))
        return typed and find_name(db, typed).name


def name_in(db: sqlite3.Connection, node: Node) -> str | None:
    """The words of a query, if they are one of the archive's names and nothing else."""
    parts = node.parts if isinstance(node, AllOf) else (node,)
    terms = [part for part in parts if isinstance(part, Term)]
    if len(terms) < len(parts) or any(term.prefix or term.in_title for term in terms):
        return None
    # Common words in lower case are a topic, even if some firm goes by them.
    words = [word for term in terms for word in term.words]
    if not words or (not any(term.capital for term in terms) and _are_common(words)):
        return None
    typed = " ".join(term.text for term in terms)
    try:
        # Any written phrase can be found as a name, but only a tagged one has a type.
        return typed if find_name(db, typed).type else None
    except UnknownNameError:
        return None


def _are_common(words: Sequence[str]) -> bool:
    if len(words) == 1:
        return bool(Term((words[0],)).other_endings)
    return all(map(is_ordinary, words))


class _Judge:
    """For a name, the name index decides. A topic must be in the headline or the lead, or recur."""

    def __init__(self, db: sqlite3.Connection, numbers: Sequence[int]) -> None:
        self._db, self._numbers = db, numbers
        self.has_met_a_name = False
        self._about: dict[Node, set[int] | None] = {}

    def about(self, name: str) -> set[int]:
        self.has_met_a_name = True
        return tallies.among(self._db, Selection(about=(name,)), self._numbers)

    def is_about(self, node: Node, number: int) -> bool:
        if not any(sought(node)):
            return True
        article = articles.get(self._db, number)
        names = written_as_names(article.title, article.text)
        title, text = Passage(article.title, names, is_title=True), Passage(article.text, names)
        return self._holds(node, number, article, title, text)

    def _holds(
        self, node: Node, number: int, article: Article, title: Passage, text: Passage
    ) -> bool:
        if (about := self._of_name(node)) is not None:
            return number in about or all(title.runs(part) for part in sought(node))
        if isinstance(node, Not):
            return False
        if isinstance(node, Term | Near):
            return bool(title.runs(node)) or _is_prominent(node, article, text)
        parts = [part for part in node.parts if not is_little_word(part)] or list(node.parts)
        if isinstance(node, AllOf):
            # "Halden lawsuit" asks about the firm, whatever else has a lawsuit in its lead.
            parts = [part for part in parts if self._has_only_names(part)] or parts
        return any(self._holds(part, number, article, title, text) for part in parts)

    def _has_only_names(self, node: Node) -> bool:
        if isinstance(node, AnyOf):
            return all(map(self._has_only_names, node.parts))
        return self._of_name(node) is not None

    def _of_name(self, node: Node) -> set[int] | None:
        if node not in self._about:
            typed = name_in(self._db, node)
            self._about[node] = self.about(typed) if typed else None
        return self._about[node]


def _is_prominent(part: Term | Near, article: Article, text: Passage) -> bool:
    runs = text.runs(part)
    lead = _CHINESE_LEAD_TOKENS if article.lang == "zh" else _LEAD_TOKENS
    recurs = len(runs) >= max(_RECURRING, len(text.tokens) / _TOKENS_FOR_EACH)
    return recurs or (bool(runs) and runs[0][0] < lead)
