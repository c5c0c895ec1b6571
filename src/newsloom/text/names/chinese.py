"""Names in Chinese. The network labels characters, knowing the dictionary word around each."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from newsloom.models import Entity
from newsloom.text.names import english
from newsloom.text.names.labels import TokenSpan
from newsloom.text.names.network import network
from newsloom.text.names.vectors import Vectors
from newsloom.text.regexes import lazy_regex
from newsloom.text.tagging import TaggedWord

_INSIDE_LATIN_WORD = lazy_regex("(?<=[a-z])[a-z]")
_LATIN_NAME = lazy_regex("[A-Z][a-z]+(?: [A-Z][a-z]+){1,3}")
_NOT_IN_A_NAME = lazy_regex(r"[\n,。;:!?]|^\W|[^\w)\"]$")


class Passage(NamedTuple):
    """A text, its folded form, and the dictionary words of that."""

    text: str
    folded: str
    tagged: list[TaggedWord]


def find_names(passages: Sequence[Passage]) -> list[list[Entity]]:
    """Each passage's names. One call for many is far faster than one for each."""
    known = _VECTORS.including(chain.from_iterable(each.tagged for each in passages))
    embedded = [b"".join(map(known.__getitem__, each.tagged)) for each in passages]
    return list(map(_entities, passages, network("zh").names(embedded)))


def _entities(passage: Passage, spans: list[TokenSpan]) -> list[Entity]:
    text, folded, _ = passage
    found = [
        Entity(start, end, kind)
        for start, end, kind in spans
        if not _NOT_IN_A_NAME.search(folded[start:end])
        and not (_INSIDE_LATIN_WORD.match(folded, start) or _INSIDE_LATIN_WORD.match(folded, end))
    ]
    for run in _LATIN_NAME.finditer(text):
        start, end = run.span()
        if not any(name.start < end and start < name.end for name in found):
            [names] = english.find_names([run[0] + "."])
            found += [Entity(start, end, n.type) for n in names if n.end - n.start == end - start]
    return sorted(found, key=lambda name: name.start)


def features(word: str, tag: str) -> list[list[str]]:
    """What the network is told about each character of a word."""
    size = len(word)
    places = "S" if size == 1 else "B" + "I" * (size - 2) + "E"
    return [
        [f"char {char}", f"tag {tag} {place} {min(size, 4)}", f"word {word[:8]} {index}"]
        for index, (char, place) in enumerate(zip(word, places, strict=True))
    ]


_VECTORS: Vectors[TaggedWord] = Vectors("zh", lambda tagged: features(*tagged))
