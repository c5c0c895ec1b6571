"""A title and a body, each as four groups of counted elements."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from newsloom.models import Elements
from newsloom.text.headlines import clean_headline
from newsloom.text.tokens import fold, terms

Groups = tuple[Mapping[str, int], ...]
"""Locations, persons, organizations and keywords. A name is one token, however many words."""

GROUPS = 4
_BODY_CHARS = 2000


@dataclass(frozen=True, slots=True)
class Document:
    title: Groups
    body: Groups


def make_document(title: str, text: str, elements: Elements) -> Document:
    """The title is also the body's first line, so that a bare headline has a body."""
    title = clean_headline(title[:_BODY_CHARS])
    body = f"{title}\n{text[:_BODY_CHARS]}"
    return Document(_groups(title, elements, least=0), _groups(body, elements, least=1))


def tokens_of(groups: Iterable[Iterable[str]]) -> list[str]:
    return [token for group in groups for token in group]


def _groups(text: str, elements: Elements, *, least: int) -> Groups:
    """`least` is the count of a name that the text spells in some other way."""
    folded = fold(text)
    groups = []
    for names in (elements.locations, elements.persons, elements.organizations):
        counts = {name: max(folded.count(name), least) for name in map(fold, names)}
        groups.append({name: count for name, count in counts.items() if count})
    keywords = Counter(term for term in terms(text) if len(term) > 1 and not term[0].isdigit())
    return (*groups, keywords)
