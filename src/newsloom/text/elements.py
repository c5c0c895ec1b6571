"""The locations, persons, organizations and keywords of an article or a group."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from newsloom.models import Article, Elements, EntityType
from newsloom.text.names.aliases import Name, merge_aliases
from newsloom.text.names.evidence import Mention
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.names.referents import find_referents
from newsloom.text.openings import Opening, read_openings
from newsloom.text.prose import without_furniture
from newsloom.text.tokens import fold

_LIST_LENGTH = 8
_TITLE_WEIGHT = 2.5
# A member's first name counts for about twice its fourth.
_RANK_WEIGHTS = [1 / (3 + rank) for rank in range(_LIST_LENGTH)]


class _Read(NamedTuple):
    reading: Reading
    referents: list[Referent]
    keywords: tuple[str, ...]


def extract_elements(title: str, text: str) -> Elements:
    """An article's elements, from its title and opening, without bylines and wire credits."""
    return prose_elements(*without_furniture([Article(title=title, text=text)]))


def prose_elements(article: Article) -> Elements:
    """The elements of an article that `without_furniture` has been through."""
    return _elements(*map(_read, read_openings([article], keywords=_LIST_LENGTH)))


def read_names(articles: Sequence[Article]) -> tuple[list[Elements], list[tuple[Mention, ...]]]:
    """The elements of such articles, and what the name index keeps of each."""
    from newsloom.text.names.mentions import mentions_of  # Lists combine elements without NumPy.

    read = list(map(_read, read_openings(articles, keywords=_LIST_LENGTH)))
    return list(map(_elements, read)), mentions_of([each[:2] for each in read])


def read_referents(articles: Sequence[Article]) -> list[tuple[Reading, list[Referent]]]:
    """Who and what each of such articles names."""
    return [_read(each)[:2] for each in read_openings(articles, keywords=_LIST_LENGTH)]


def _read(opening: Opening) -> _Read:
    referents = find_referents(opening.reading, opening.names)
    if opening.lang != "zh":
        referents = [each for each in referents if not _is_plain_word(each)]
    return _Read(opening.reading, referents, opening.keywords)


def combine_elements(many: Iterable[Elements]) -> Elements:
    """A group's elements: those that its members list most often and most prominently."""
    members = list(many)
    if len(members) == 1:
        return members[0]
    names: dict[Name, float] = {}
    fields: tuple[tuple[EntityType, list[tuple[str, ...]]], ...] = (
        ("location", [member.locations for member in members]),
        ("person", [member.persons for member in members]),
        ("organization", [member.organizations for member in members]),
    )
    for kind, lists in fields:
        names.update(((name, kind), votes) for name, votes in _leading(lists))
    keywords: dict[str, tuple[str, float]] = {}
    for keyword, votes in _leading([member.keywords for member in members]):
        key = fold(keyword).removesuffix("s")
        spelling, earlier = keywords.get(key, (keyword, 0))
        keywords[key] = spelling, earlier + votes
    ranked = sorted(keywords.values(), key=lambda entry: -entry[1])
    return _listed(merge_aliases(names), tuple(word for word, _ in ranked[:_LIST_LENGTH]))


def _leading(lists: list[tuple[str, ...]]) -> list[tuple[str, float]]:
    votes: dict[str, float] = {}
    for items in lists:
        for item, weight in zip(items, _RANK_WEIGHTS, strict=False):
            votes[item] = votes.get(item, 0) + weight
    return sorted(votes.items(), key=lambda entry: -entry[1])[: 3 * _LIST_LENGTH]


def _is_plain_word(referent: Referent) -> bool:
    """Words like "Click" are no persons or places, though Target and Gap are companies."""
    return referent.kind != "organization" and lexicon("en").lowercase.get(referent.key, 0) >= 8


def _elements(read: _Read) -> Elements:
    """A name is prominent if it comes in the title, early, and often."""
    size, title_end = len(read.reading.opening), read.reading.title_end
    weights = {
        (each.name, each.kind): 0.7 * len(each.later) ** 0.7
        + sum(_TITLE_WEIGHT if start < title_end else 1.5 - start / size for start, _ in each.spans)
        for each in read.referents
    }
    return _listed(weights, read.keywords)


def _listed(weights: dict[Name, float], keywords: tuple[str, ...]) -> Elements:
    lists: dict[EntityType, list[str]] = {"location": [], "person": [], "organization": []}
    for name, kind in sorted(weights, key=weights.__getitem__, reverse=True):
        lists[kind].append(name)
    locations, persons, organizations = (tuple(names[:_LIST_LENGTH]) for names in lists.values())
    return Elements(locations, persons, organizations, keywords)
