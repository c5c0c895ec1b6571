"""The lines of a PDF page, each with its place and the size of its type."""

import ctypes
import math
from contextlib import closing
from itertools import pairwise
from statistics import median, median_low
from typing import Any, NamedTuple

from pypdfium2 import raw

from newsloom.readers.values import without_surrogates
from newsloom.text.language import has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_LINE = lazy_regex(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_LIGATURES = {0xFB00 + at: letters for at, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))}
_MARGIN = 0.09
# In ems. Word processors leave a quarter between Chinese and digits, where nobody typed a space.
_GAP_OF_A_SPACE, _GAP_BETWEEN_SCRIPTS = 0.18, 0.45


class Line(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    size: float
    in_margin: bool


def page_lines(page: Any) -> list[Line]:
    with closing(page), closing(page.get_textpage()) as layer:
        # By character, so that an index in the text is an index in the layer.
        codes = (raw.FPDFText_GetUnicode(layer.raw, at) for at in range(layer.count_chars()))
        text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        spans = (range(*found.span()) for found in _LINE.finditer(text) if found[0].strip())
        return [_line(layer, text, span, page.get_height()) for span in spans]


def _line(layer: Any, text: str, span: range, height: float) -> Line:
    words = text[span.start : span.stop]
    inked = [at for at in span if not text[at].isspace()]
    size = median(_size(layer, at) for at in (inked[0], inked[len(inked) // 2], inked[-1]))
    if has_han(words):
        drawn = [at for at in span if not raw.FPDFText_IsGenerated(layer.raw, at)]
        boxes = {at: layer.get_charbox(at, loose=True) for at in drawn}
        if boxes and _is_level(list(boxes.values()), size):
            # Letters that a font lacks, often the quotation marks, are drawn after the others.
            inked = sorted(drawn, key=lambda at: boxes[at][0] + boxes[at][2])
            words = _spaced([(text[at], boxes[at]) for at in inked], size)
    left, right = layer.get_charbox(inked[0], loose=True), layer.get_charbox(inked[-1], loose=True)
    top = _baseline(layer, inked[0]) + size * 0.8
    in_margin = not height * _MARGIN < top - size / 2 < height * (1 - _MARGIN)
    words = squeeze(without_surrogates(words).translate(_LIGATURES))
    return Line(words, left[0], right[2], top, size, in_margin)


def _is_level(boxes: list[tuple[float, ...]], size: float) -> bool:
    return max(box[1] for box in boxes) - min(box[1] for box in boxes) < size * 0.7


def _spaced(letters: list[tuple[str, tuple[float, ...]]], size: float) -> str:
    gaps = [right[0] - left[2] for (_, left), (_, right) in pairwise(letters)]
    usual = median_low(gaps) if len(gaps) > 2 else 0  # A justified line spreads all its letters.
    pieces = [letters[0][0]]
    for ((before, _), (letter, _)), gap in zip(pairwise(letters), gaps, strict=True):
        least = _GAP_OF_A_SPACE if before.isascii() == letter.isascii() else _GAP_BETWEEN_SCRIPTS
        pieces += [" " if gap - usual > least * size else "", letter]
    return "".join(pieces)


def _size(layer: Any, at: int) -> float:
    """Not the height of the letter's box, which in some fonts differs from letter to letter."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer.raw, at, matrix)
    return abs(float(raw.FPDFText_GetFontSize(layer.raw, at))) * math.hypot(matrix.c, matrix.d)


def _baseline(layer: Any, at: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(layer.raw, at, x, y)
    return y.value
