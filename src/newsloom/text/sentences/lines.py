"""Tell the line breaks that end a paragraph from those where a line was only wrapped."""

from collections.abc import Iterator

from newsloom.text.language import has_han
from newsloom.text.regexes import lazy_regex

_LINE_BREAK = lazy_regex(r"[\n\r\u2028\u2029]\s*")
_WRAP_WIDTHS = range(45, 121)
_CHINESE_WRAP_WIDTHS = range(14, 61)
# Lines narrower than this are as often a list of headlines, which has no full stop.
_NARROW_CHINESE = 25


def paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each paragraph's start and end."""
    start = line_start = 0
    width = _wrap_width(text)
    for match in _LINE_BREAK.finditer(text):
        end, next_start = match.span()
        blank_line = match.group().count("\n") > 1
        following = text[next_start : next_start + 1]
        if blank_line or not _is_wrapped(text[line_start:end].rstrip(), following, width):
            yield start, end
            start = next_start
        line_start = next_start
    yield start, len(text)


def _wrap_width(text: str) -> int:
    """The width that the text was wrapped to, or 0."""
    lengths = sorted(map(len, text.splitlines()))
    # A headline and one short paragraph are two lines too, but not two full ones.
    if len(lengths) < 3 or lengths[-2] < 0.85 * lengths[-1]:
        return 0
    width = lengths[-1]
    if not has_han(text):
        return width if width in _WRAP_WIDTHS else 0
    is_prose = width >= _NARROW_CHINESE or text.rstrip().endswith(("。", "。”"))
    return width if width in _CHINESE_WRAP_WIDTHS and is_prose else 0


def _is_wrapped(line: str, following: str, width: int) -> bool:
    if line.endswith((",", "，", "、")) or (following.islower() and not has_han(line)):
        return True
    return width > 0 and len(line) >= (width - 2 if has_han(line) else 0.75 * width)
