"""Where to break lines of English and Chinese."""

import re

from rich.cells import cell_len

from newsloom.text.language import HAN

_OPENING = "“‘（《「『【"
_CLOSING = "，。、；：！？”’）》」』】…"
# A word or one Chinese character, with the marks that may not be parted from it.
_UNBREAKABLE = re.compile(
    rf"[{_OPENING}]*(?:[{HAN}]|[^\s{HAN}{_OPENING[2:]}{_CLOSING[:7]}]+|.)[{_CLOSING}]*\s*",
    re.DOTALL,
)


def line_starts(text: str, width: int) -> list[int]:
    """The offsets at which lines after the first begin, for a width in terminal cells."""
    starts, used = [], 0
    for piece in _UNBREAKABLE.finditer(text):
        if used and used + cell_len(piece.group().rstrip()) > width:
            starts.append(piece.start())
            used = 0
        used += cell_len(piece.group())
    return starts
