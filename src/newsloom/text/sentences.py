"""Split English or Chinese text into sentences, as ranges of the original characters."""

import re
from collections.abc import Iterator
from itertools import pairwise

from newsloom.text.language import HAN, has_han

Span = tuple[int, int]

_TITLES = """
mr mrs ms messrs dr prof gov govs sen sens rep reps gen lt col sgt cpl pvt pfc spc maj capt cmdr
adm brig det insp supt ofc dep asst atty rev fr hon pres st mt ft sts vs v e.g i.e cf approx
"""
_ABBREVIATIONS = """
inc corp co cos ltd bros jr sr etc dept univ assn ave blvd rd hwy ln ct pl no nos vol fig est
jan feb mar apr jun jul aug sep sept oct nov dec tues thurs fri ala ariz calif colo conn del fla
ga ill ind kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt wash wis wyo
"""
_OPENERS = """
A An The He She It They We I You This That These Those There His Her Its Their Our But And However
In On At As After Before If When While So Yet For Some Many Most Both One No What Who Why How Last
Meanwhile Police Officials Authorities According Investigators Officers Since Although Now Then
"""
# These never end a sentence; the others do only before a word that usually opens one.
_NEVER_FINAL = frozenset(_TITLES.split())
_SELDOM_FINAL = frozenset(_ABBREVIATIONS.split())
_USUAL_OPENERS = frozenset(_OPENERS.split())

_CLOSERS = "\"'”’»)\\]）」』】"
_END_MARK = re.compile(rf"[.!?。！？…؟।]+[{_CLOSERS}]*")
_LAST_WORD = re.compile(r"[^\W_][\w.]*\Z")
_NEXT_WORD = re.compile(r"(\s*)[\"'“‘(\[«¿¡]*([^\W_]*)")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[A-Z]")
_HAN_NEXT = re.compile(rf"[ \u3000]*[{HAN}“]")
_SPEAKER_AFTER_QUOTE = re.compile(
    r"[^。！？“”\"\n]{0,40}?(?:说|說|道|表示|称|稱|介绍|介紹|告诉记者|告訴記者|坦言|回忆|回憶|"
    r"强调|強調|指出|问|問|感叹|感慨|认为|認為|解释|解釋)[。，,]"
)
_LINE_BREAK = re.compile(r"(?:\r\n|[\n\r\u2028\u2029])\s*")
_WORD_CHARACTER = re.compile(r"[^\W_]")
_WRAP_WIDTHS = range(45, 121)
_CHINESE_WRAP_WIDTHS = range(25, 61)
_LONGEST_QUOTATION = 120


def sentence_spans(text: str) -> list[Span]:
    """Each sentence's start and end, without the space around it. Bare punctuation is dropped."""
    spans = []
    for start, end in _paragraphs(text):
        paragraph = text[start:end]
        for left, right in pairwise((0, *_sentence_ends(paragraph), len(paragraph))):
            piece = paragraph[left:right]
            if _WORD_CHARACTER.search(piece):
                first = start + right - len(piece.lstrip())
                spans.append((first, first + len(piece.strip())))
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _paragraphs(text: str) -> Iterator[Span]:
    """Cut at line breaks, except where a line was only wrapped."""
    start = line_start = 0
    lengths = sorted(map(len, text.splitlines()))
    for match in _LINE_BREAK.finditer(text):
        line = text[line_start : match.start()].rstrip()
        line_start = match.end()
        blank_line = match.group().count("\n") > 1
        if blank_line or not _is_wrapped(line, text[line_start : line_start + 1], lengths):
            yield start, match.start()
            start = line_start
    yield start, len(text)


def _is_wrapped(line: str, following: str, lengths: list[int]) -> bool:
    if line.endswith((",", "，", "、")) or (following.islower() and not has_han(line)):
        return True
    width = lengths[-1]
    # A headline and one short paragraph are two lines too, but not two full ones.
    if len(lengths) < 3 or lengths[-2] < 0.85 * width:
        return False
    if has_han(line):
        return width in _CHINESE_WRAP_WIDTHS and len(line) >= width - 2
    return width in _WRAP_WIDTHS and len(line) >= 0.75 * width


def _sentence_ends(paragraph: str) -> Iterator[int]:
    chinese = has_han(paragraph)
    for mark in _END_MARK.finditer(paragraph):
        if chinese and (mark.group()[0] in "。！？" or _HAN_NEXT.match(paragraph, mark.end())):
            if (end := _chinese_end(paragraph, mark)) is not None:
                yield end
        elif mark.group()[0] in "。！？؟।" or _is_latin_end(paragraph, mark):
            yield mark.end()


def _chinese_end(paragraph: str, mark: re.Match[str]) -> int | None:
    start, end = mark.span()
    if mark.group()[0] in ".…" and mark.group()[-1] not in "。！？":
        return None
    if '"' in mark.group() and paragraph.count('"', max(0, start - 2000), start) % 2 == 0:
        return paragraph.index('"', start)  # This straight quote opens the next sentence.
    if mark.group()[-1] in '”"」':
        runs_on = paragraph[end : end + 1] in tuple("，,、的")
        speaker = _SPEAKER_AFTER_QUOTE.match(paragraph, end)
        return None if runs_on or (speaker and speaker.group().endswith("。")) else end
    return None if _inside_short_quotation(paragraph, start, end) else end


def _inside_short_quotation(paragraph: str, start: int, end: int) -> bool:
    earliest = max(0, start - _LONGEST_QUOTATION)
    for opening, closing in ("“”", "「」", "《》", "（）"):
        opened = paragraph.rfind(opening, earliest, start)
        if opened > paragraph.rfind(closing, earliest, end):
            return paragraph.find(closing, end, opened + _LONGEST_QUOTATION) >= 0
    return False


def _is_latin_end(paragraph: str, mark: re.Match[str]) -> bool:
    after = _NEXT_WORD.match(paragraph, mark.end())
    assert after is not None
    space, following = after.groups()
    if not following or following[0].islower():
        return False
    before = _LAST_WORD.search(paragraph, max(0, mark.start() - 24), mark.start())
    word = before.group() if before else ""
    if not space and not _is_glued(word, following):
        return False
    if mark.group() != ".":
        return not mark.group().startswith(("..", "…")) or following in _USUAL_OPENERS
    if word.lower() in _NEVER_FINAL:
        return False
    if (word[:1].isupper() and word.lower() in _SELDOM_FINAL) or _INITIALS.fullmatch(word):
        return following in _USUAL_OPENERS and paragraph[after.end() : after.end() + 1] != "."
    return not (word.isdigit() and mark.start() == len(word))  # A list's number.


def _is_glued(word: str, following: str) -> bool:
    """Whether "held.Officials" is two sentences and not a domain, a ticker or a decimal."""
    return (
        len(word) > 1
        and "." not in word
        and not word.isupper()
        and (following in ("A", "I") or (following.istitle() and len(following) > 1))
        and following not in ("Com", "Net", "Org")
    )
