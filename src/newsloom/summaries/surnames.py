"""Names that a sentence uses bare, and the earlier sentence that introduces each."""

import re
from collections.abc import Iterator

from newsloom.summaries.pool import Pool
from newsloom.summaries.tagging import tags
from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS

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
_LOOK_BACK = 200


def bare_surnames(pool: Pool, index: int) -> Iterator[tuple[str, int]]:
    """Each surname, with the sentence of the same report that first gives the whole name."""
    texts = pool.texts
    if not (names := _lone_names(texts[index])):
        return
    start = max(0, index - _LOOK_BACK) if pool.weight[index] == 1 else 0
    earlier = (start + (pool.voice[start:index] == pool.voice[index]).nonzero()[0]).tolist()
    for name in names:
        for other in earlier:
            if name in texts[other] and pool.rank[other] >= 0:
                if gives_in_full(texts[other], name):
                    yield name, other
                break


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
        parts = [part for part in run.group().split() if part.lower().strip(".") not in _NOT_GIVEN]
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
