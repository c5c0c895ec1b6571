"""Names in Chinese. The network labels characters, knowing the dictionary word around each."""

import re
from functools import lru_cache

from newsloom.models import Entity
from newsloom.text.names import english
from newsloom.text.names.network import network
from newsloom.text.tagging import TaggedWord

_INSIDE_LATIN_WORD = re.compile("(?<=[a-z])[a-z]")
_LATIN_NAME = re.compile("[A-Z][a-z]+(?: [A-Z][a-z]+){1,3}")
_NOT_IN_A_NAME = re.compile(r"[\n,。;:!?]|^\W|[^\w)\"]$")


def find_names(text: str, folded: str, tagged: list[TaggedWord]) -> list[Entity]:
    found = [
        Entity(start, end, kind)
        for start, end, kind in network("zh").names(b"".join(map(_embed, tagged)))
        if not _NOT_IN_A_NAME.search(folded[start:end])
        and not any(_INSIDE_LATIN_WORD.match(folded, edge) for edge in (start, end))
    ]
    for run in _LATIN_NAME.finditer(text):
        start, end = run.span()
        if not any(name.start < end and start < name.end for name in found):
            names = english.find_names(run[0] + ".")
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


@lru_cache(maxsize=60_000)
def _embed(tagged: TaggedWord) -> bytes:
    return b"".join(map(network("zh").embed, features(*tagged)))
