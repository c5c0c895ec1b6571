"""Find the names of persons, locations and organizations in a text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from newsloom.models import Entity
from newsloom.text import tagging
from newsloom.text.language import detect_language, has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, split_lines

_WORD = lazy_regex(r"\w+")
_SENTENCE_START = lazy_regex(r"(?:\A|[.!?:\n])\W{0,3}\Z")


def find_entities(text: str) -> list[Entity]:
    """The names in order of appearance. They never overlap."""
    if not has_han(text):
        return find_cased_names([text], [detect_language(text)])[0]
    found = []
    for start, passage, lang in _passages(text):
        if lang == "zh":
            from newsloom.text.names import chinese

            folded = fold(passage)
            [names] = chinese.find_names([chinese.Passage(passage, folded, tagging.tagged(folded))])
        else:
            [names] = find_cased_names([passage], [lang])
        found += [Entity(start + name.start, start + name.end, name.type) for name in names]
    return found


def find_cased_names(texts: Sequence[str], langs: Sequence[str]) -> list[list[Entity]]:
    """Names in scripts with capitals. Outside English, only those that capitals vouch for."""
    from newsloom.text.names import english

    return [
        names if lang == "en" else _vouched_for(text, names, lang)
        for text, lang, names in zip(texts, langs, english.find_names(texts), strict=True)
    ]


def _vouched_for(text: str, names: list[Entity], lang: str) -> list[Entity]:
    trimmed = (_from_first_capital(text, name) for name in names)
    return [name for name in trimmed if _is_evident(text, name, lang)]


def _from_first_capital(text: str, name: Entity) -> Entity:
    """The tagger takes foreign prepositions for parts of names, as in "de Gaulle"."""
    words = _WORD.finditer(text, name.start, name.end)
    start = next((word.start() for word in words if not word[0].islower()), name.start)
    return Entity(start, name.end, name.type)


def _is_evident(text: str, name: Entity, lang: str) -> bool:
    words = text[name.start : name.end].split()
    if words[-1].islower():
        return False
    if len(words) > 1 or words[0].isupper():
        return True
    if lang == "de":  # Every German noun has a capital.
        return name.type == "location"
    return not _SENTENCE_START.search(text, max(0, name.start - 5), name.start)


def _passages(text: str) -> Iterator[tuple[int, str, str]]:
    """Runs of lines in one script: where each starts, its text and its language."""
    start = 0
    for _, lines in groupby(split_lines(text), has_han):
        passage = "".join(lines)
        yield start, passage, detect_language(passage)
        start += len(passage)
