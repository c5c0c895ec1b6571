"""What to give when the budget holds no whole sentence."""

import re

from newsloom.summaries.request import Pick, Request
from newsloom.text.language import HAN

_UNIT = re.compile(rf"[{HAN}]|[^\s{HAN}，、；：,;:]+(?:[,:]\d[^\s{HAN}，、；：,;:]*)*")
_CLAUSE_MARKS = tuple("，；,;")


def shorten(request: Request, index: int) -> list[Pick]:
    """The sentence's opening, up to the end of a clause if that keeps most of the room."""
    text, ends = request.pool.texts[index], []
    for unit in _UNIT.finditer(text):
        if not request.budget.fits(text[: unit.end()]):
            break
        ends.append(unit.end())
    if not ends:
        return []
    if request.budget.fits(text):
        return [Pick(index, "it is the best sentence")]
    at_marks = [end for end in ends if text.startswith(_CLAUSE_MARKS, end) and 2 * end > ends[-1]]
    return [Pick(index, "the opening of the best sentence", (0, (at_marks or ends)[-1]))]
