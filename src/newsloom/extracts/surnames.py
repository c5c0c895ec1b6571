"""Names that a sentence uses bare, and the earlier sentence that introduces each."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from newsloom.extracts.pool import Pool
from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import tags

_NAME = r"[A-ZÀ-Þ](?:[a-zß-ž]|['’][A-Z])\w*(?:-\w+)?"
_BETWEEN = r"(?:[A-Z]\. |(?:de|van|von|bin) |al-|el-)?"
_NAME_RUN = re.compile(rf"{_NAME}(?:\.? {_BETWEEN}{_NAME})*")
_GIVEN_NAME = re.compile(rf"({_NAME}|[A-Z]\.[A-Z])[.”\"]? {_BETWEEN}\Z")
_CHINESE_SPEAKER = re.compile(
    r"(?:^|[，”])据?(\w{2,5}?)(?:还|也|则|向记者|在\w{1,8})?(?:说|表示|强调|指出|介绍|认为|称|告诉|透露)"
)
_NO_GIVEN_NAMES = """
mr mrs ms dr monday tuesday wednesday thursday friday saturday sunday north south east west new
northern southern eastern western central although though since however like
"""
_NO_SURNAMES = """
january february march april june july august september october november december police officials
democrats republicans americans congress senate house
"""
_NOT_GIVEN = STOPWORDS | frozenset(_NO_GIVEN_NAMES.split())
_NOT_SURNAMES = _NOT_GIVEN | frozenset(_NO_SURNAMES.split())
_NOT_BEFORE_SURNAMES = ("the ", "The ", " a ", " an ", " in ", "In ", " at ")
_SPEAKS = (
    "said",
    "says",
    "wrote",
    "told",
    "added",
    "argue",
    "respond",
    "tweeted",
    "noted",
    "asked",
)
_OWNS = ("'s ", "’s ")


class Surnames:
    """Finds, for each name that a sentence uses bare, the sentence that would introduce it."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._bare: dict[int, list[tuple[str, int | None]]] = {}
        self._reports: dict[int, list[int]] = {}
        self._given_somewhere: dict[str, bool] = {}

    def bare_in(self, index: int) -> list[tuple[str, int | None]]:
        """Each name with its introduction in the same report, or None if only another has one."""
        if index not in self._bare:
            self._bare[index] = list(self._find(index))
        return self._bare[index]

    def _find(self, index: int) -> Iterator[tuple[str, int | None]]:
        pool = self._pool
        if not (names := _lone_names(pool.texts[index])):
            return
        if (voice := int(pool.voice[index])) not in self._reports:
            self._reports[voice] = np.flatnonzero((pool.voice == voice) & (pool.rank >= 0)).tolist()
        earlier = self._reports[voice][: bisect_left(self._reports[voice], index)]
        for name in names:
            first = next((other for other in earlier if name in pool.texts[other]), None)
            if first is not None and gives_in_full(pool.texts[first], name):
                yield name, first
            elif _acts_as_person(pool.texts[index], name):
                if self._is_given_somewhere(name):
                    yield name, None
                elif first is not None and not has_han(name):
                    yield name, first

    def _is_given_somewhere(self, name: str) -> bool:
        if name not in self._given_somewhere:
            self._given_somewhere[name] = any(
                name in item.text and item.rank >= 0 and gives_in_full(item.text, name)
                for item in self._pool.candidates
            )
        return self._given_somewhere[name]


def _acts_as_person(text: str, name: str) -> bool:
    before, _, after = text.partition(name)
    return (
        has_han(name)
        or after.lstrip().startswith(_SPEAKS)
        or before.endswith("said ")
        or (not before and after.startswith(_OWNS))
    )


def gives_in_full(text: str, name: str) -> bool:
    """Whether the text's first mention of the name has a given name or a title before it."""
    place = text.find(name)
    if place <= 0 or has_han(name):
        return place > 0 and has_han(text[place - 1]) and text[place - 1] != "据"
    given = _GIVEN_NAME.search(text, max(0, place - 24), place)
    return given is not None and given[1].lower() not in _NOT_GIVEN


def _lone_names(text: str) -> list[str]:
    if has_han(text):
        return [name for name in _CHINESE_SPEAKER.findall(text) if _is_chinese_name(name)]
    names = []
    for run in _NAME_RUN.finditer(text):
        if (whole := run.group()).lower() in _NOT_SURNAMES:
            continue
        parts = [part for part in whole.split() if part.lower().strip(".") not in _NOT_GIVEN]
        if (
            len(parts) == 1
            and parts[0].lower() not in _NOT_SURNAMES
            and not text.endswith(_NOT_BEFORE_SURNAMES, 0, run.start())
            and not gives_in_full(text, parts[0])
        ):
            names.append(parts[0])
    return names


def _is_chinese_name(word: str) -> bool:
    return any(tag.startswith("nr") for tag in tags(word)) or tags(word) == ["x"]
