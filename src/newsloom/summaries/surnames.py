"""Surnames that a sentence uses bare, and the earlier sentence that gives each in full."""

import re
from collections.abc import Iterator

from newsloom.summaries.pool import Pool
from newsloom.text.stopwords import STOPWORDS

_NAME = r"[A-ZÀ-Þ](?:[a-zß-ž]|['’][A-Z])\w*(?:-\w+)?"
_NAME_RUN = re.compile(rf"{_NAME}(?:\.? (?:[A-Z]\. |(?:de|van|von|bin) |al-|el-)?{_NAME})*")
_GIVEN_NAME = re.compile(rf"({_NAME})[”\"]? (?:[A-Z]\. |(?:de|van|von|bin) |al-|el-)?\Z")
_NOT_GIVEN = STOPWORDS | frozenset(
    """mr mrs ms dr monday tuesday wednesday thursday friday saturday sunday north south east west
    new northern southern eastern western central when although though since however like""".split()
)
_NOT_SURNAMES = _NOT_GIVEN | frozenset(
    """january february march april june july august september october november december police
    democrats republicans americans congress senate house""".split()
)
_NOT_BEFORE_SURNAMES = ("the ", "The ", " a ", " an ", " in ", "In ", " at ")


def bare_surnames(pool: Pool, index: int) -> Iterator[tuple[str, int]]:
    """Each surname, with the sentence of the same article that first gives the whole name."""
    text = pool.texts[index]
    for run in _NAME_RUN.finditer(text):
        parts = [part for part in run.group().split() if part.lower().strip(".") not in _NOT_GIVEN]
        if len(parts) != 1 or parts[0].lower() in _NOT_SURNAMES:
            continue
        if text.endswith(_NOT_BEFORE_SURNAMES, 0, run.start()) or gives_in_full(text, parts[0]):
            continue
        for earlier in range(max(0, index - pool.candidates[index].rank), index):
            if parts[0] in pool.texts[earlier]:
                if gives_in_full(pool.texts[earlier], parts[0]):
                    yield parts[0], earlier
                break


def gives_in_full(text: str, surname: str) -> bool:
    """Whether the text's first mention of the surname has a given name or a title before it."""
    place = text.find(surname)
    given = _GIVEN_NAME.search(text, max(0, place - 24), place) if place > 0 else None
    return given is not None and given[1].lower() not in _NOT_GIVEN
