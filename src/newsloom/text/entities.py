"""Find the names of persons, locations and organizations in a text."""

import re

from newsloom.models import Entity, EntityType
from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold

_RUN = re.compile(r"\b[A-Z][\w&-]+(?: [A-Z][\w&-]+)*")
_TYPES: dict[str, EntityType] = {"nr": "person", "ns": "location", "nt": "organization"}


def find_entities(text: str) -> list[Entity]:
    """The names in order of appearance. They never overlap."""
    if not has_han(text):
        runs = (run for run in _RUN.finditer(text) if run.group().lower() not in STOPWORDS)
        return [Entity(*run.span(), "person" if " " in run.group() else "location") for run in runs]
    import rjieba

    found, start = [], 0
    for word, tag in rjieba.tag(fold(text)):
        if tag[:2] in _TYPES and len(word) > 1:
            found.append(Entity(start, start + len(word), _TYPES[tag[:2]]))
        start += len(word)
    return found
