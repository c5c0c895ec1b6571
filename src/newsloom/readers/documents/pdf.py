"""The text layer of a PDF file, put back into paragraphs and without its running heads."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from newsloom.readers import limits
from newsloom.readers.documents.pdf_lines import Line, page_lines
from newsloom.readers.files import File
from newsloom.text.language import HAN, has_han
from newsloom.text.regexes import lazy_regex

_BROKEN_WORD = ("\ufffe", "\x02")
"""What PDFium puts for a hyphen at the end of a line."""
_DIVIDED = lazy_regex(r"(?<![\w-])([\w-]*+)[\ufffe\x02]([\w-]*)")
_DIVIDED_LINES = 0.05
"""The share of lines that end in a hyphen, above which words are being divided."""
_UNMAPPED = lazy_regex("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_PAGE_NUMBER = lazy_regex(r"\W*(?:[^\W\d]{1,6}\.? ?)?\d+(?:(?: ?/ ?| \w{2,3} )\d+)?\W*页?$")
_PRINTED_ON = lazy_regex(r"\d{1,4}[/.]\d\d?[/.]\d{1,4},? \d\d?:\d\d")
_PRINTED_FROM = lazy_regex(r"(https?://\S+)(?: \d+/\d+)?$|\w+:\S+ \d+/\d+$")
_LABELLED = lazy_regex(r"[A-Z][\w /-]{2,30}:(?: |$)")
_FIRST_WORD = lazy_regex(rf"[^\s{HAN}]+|.")
_SENTENCE_END = lazy_regex(r"""[.!?:。！？：…]["'”’)）]*$""")
_CHARS_OF_A_TEXT_PAGE = 40
_pdfium = threading.Lock()
"""PDFium must not be called from two threads at once."""


@dataclass(frozen=True, slots=True)
class PdfText:
    paragraphs: list[str]
    title: str | None
    """The paragraph in the largest type on the first page, if one stands out."""
    url: str | None
    """Where a browser printed it from."""


def pdf_text(file: File) -> PdfText:
    pages, pictured = _pages(file)
    every = "".join(line.text for page in pages for line in page)
    if not every or (pictured and len(every) < _CHARS_OF_A_TEXT_PAGE * len(pages)):
        kind = "a scanned PDF" if pictured else "a PDF"
        raise file.error(f"{kind} with no text layer: run it through OCR first")
    if len(_UNMAPPED.findall(every)) * 5 > len(every):
        raise file.error("a PDF whose fonts do not say what their letters are: run it through OCR")
    feet = (_PRINTED_FROM.match(line.text) for line in pages[0] if line.in_margin)
    url = next((found[1] for found in feet if found and found[1] and "…" not in found[1]), None)
    blocks = _paragraphs(_without_running_heads(pages))
    body = median(line.size for page in pages for line in page for _ in line.text[::20])
    opening = [block for block in blocks[:12] if 5 < len(block[0]) < 250]
    text, size = max(opening, key=lambda block: block[1], default=("", 0))
    return PdfText([block[0] for block in blocks], text if size > body * 1.15 else None, url)


def _pages(file: File) -> tuple[list[list[Line]], bool]:
    """Each page's lines, and whether the first has a picture."""
    import pypdfium2

    data = file.whole_bytes(limits.PRINT_BYTES)
    try:
        with _pdfium, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PDF_PAGES:
                raise file.error(f"over the limit of {limits.PDF_PAGES:,} pages")
            pictures = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            pictured = next(pictures, None) is not None
            return [page_lines(page) for page in document], pictured
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise file.error("a PDF that needs a password") from error
        raise file.error("a PDF that is damaged or cut short") from error


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.top / 4)

    counts = Counter(each for page in pages for each in {key(line) for line in page})
    earlier: list[str] = []
    kept = []
    for page in pages:
        kept.append(
            [line for line in page if not _is_running(line, counts[key(line)], pages, earlier)]
        )
        earlier = [*earlier, " ".join(line.text for line in page[:15])][-10:]
    return kept


def _is_running(line: Line, repeats: int, pages: list[list[Line]], earlier: list[str]) -> bool:
    if not line.in_margin:
        return False
    headline = len(line.text) > 15 and any(line.text.rstrip(". …") in top for top in earlier)
    printed = (pattern.match(line.text) for pattern in (_PAGE_NUMBER, _PRINTED_ON, _PRINTED_FROM))
    return (
        headline
        or any(printed)
        or (repeats > 1 and repeats * 5 > len(pages) * 3 and bool(earlier or repeats > 2))
    )


def _paragraphs(pages: list[list[Line]]) -> list[tuple[str, float]]:
    """Each with the size of its type."""
    lines = [line for page in pages for line in page]
    widths = sorted(line.right - line.left for line in lines)
    steps = sorted(
        step for a, b in pairwise(lines) if (step := (a.top - b.top) / max(a.size, 1)) > 0.7
    )
    pitch = steps[len(steps) // 4] if steps else 1
    blocks: list[tuple[list[str], float]] = []
    for at, line in enumerate(lines):
        listed = blocks and _LABELLED.match(blocks[-1][0][0]) and _LABELLED.match(line.text)
        if (
            at
            and not listed
            and _runs_on(lines[at - 1], line, widths[len(widths) * 9 // 10], pitch)
        ):
            last = blocks[-1][0][-1]
            glued = last.endswith((*_BROKEN_WORD, "-")) or (has_han(last[-2:] + line.text[:2]))
            blocks[-1][0].extend(["" if glued else " ", line.text])
        else:
            blocks.append(([line.text], line.size))
    texts = _rejoined(["".join(pieces) for pieces, _ in blocks], len(lines))
    return [(text, size) for text, (_, size) in zip(texts, blocks, strict=True)]


def _rejoined(texts: list[str], lines: int) -> list[str]:
    """A hyphen at the end of a line is the word's own, unless the typesetter divides words."""
    whole = " ".join(texts)
    words = set(re.findall(r"[\w-]+", _DIVIDED.sub(" ", whole).lower()))
    divides = sum(map(whole.count, _BROKEN_WORD)) > lines * _DIVIDED_LINES

    def word(found: re.Match[str]) -> str:
        first, last = found.groups()
        if (first + last).lower() in words or not last:
            return first + last
        compound = "-" in first + last or not last[0].islower()
        own = compound or f"{first}-{last}".lower() in words or not divides
        return f"{first}-{last}" if own else first + last

    return [re.sub("[\ufffe\x02]", "", _DIVIDED.sub(word, text)) for text in texts]


def _runs_on(above: Line, line: Line, width: float, pitch: float) -> bool:
    if abs(above.size - line.size) > above.size * 0.12:
        return False
    if above.text.endswith(_BROKEN_WORD):
        return True
    if above.top - line.top > above.size * min(pitch, 2.1) * 1.3:
        return False
    ended = _SENTENCE_END.search(above.text)
    if line.text[0].islower() and not ended:
        return True
    indented = above.size * 0.8 < line.left - above.left < above.size * 5
    next_word = len(_FIRST_WORD.findall(line.text)[0]) + 1
    room = (line.right - line.left) * next_word / len(line.text)
    full = above.right - above.left + room > width * (0.94 if ended else 0.85)
    return full and not (indented and ended)
