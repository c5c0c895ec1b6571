"""The locations, persons, organizations and keywords of an article or a group."""

from collections import Counter
from collections.abc import Iterable

from newsloom.models import Elements
from newsloom.text.entities import find_entities
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import words


def extract_elements(title: str, text: str) -> Elements:
    opening = f"{title}\n{text[:600]}"
    found = find_entities(opening)
    names = (
        _top(opening[name.start : name.end] for name in found if name.type == kind)
        for kind in ("location", "person", "organization")
    )
    keywords = _top(word for word in words(opening) if len(word) > 1 and word not in STOPWORDS)
    return Elements(*names, keywords=keywords)


def combine_elements(many: Iterable[Elements]) -> Elements:
    members = list(many)
    return Elements(
        *(
            _top(name for member in members for name in getattr(member, field))
            for field in ("locations", "persons", "organizations", "keywords")
        )
    )


def _top(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name, _ in Counter(names).most_common(8))
