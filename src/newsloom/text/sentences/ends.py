"""Decide which full stops, question marks and exclamation marks end a sentence."""

import re
from collections.abc import Iterator

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_NEVER_FINAL = word_set("abbreviations.never_final")
_SELDOM_FINAL = word_set("abbreviations.seldom_final")
_LATIN = word_set("abbreviations.latin")
_USUAL_OPENERS = frozenset(map(str.title, word_set("sentence_edges.openers")))

_COUNTED_OPENERS = frozenset(map(str.title, word_set("sentence_openers")))
_PROSE_GOES_ON = lazy_regex(r",| [a-z\d]")

_CLOSERS = "\"'”’»)\\]）」』】"
_END_MARK = lazy_regex(rf"[.!?。！？…؟।][.!?。！？…؟।]*+[{_CLOSERS}]*+(?!\Z)")
# Most full stops are settled by this alone.
_PLAIN_END = lazy_regex(r"(?<=[a-z]{4})(?<!prox)(?<!ibid)(?<![A-Z]....)(?<!ssrs)\. [A-Z]")
_LAST_WORD = lazy_regex(r"[^\W_][\w.]*%?\Z")
_NEXT_WORD = lazy_regex(r"(\s*)[\"'“‘(\[«¿¡]*([^\W_]*)")
_INITIALS = lazy_regex(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[A-Z]")
_NO_VOWEL = lazy_regex(r"[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]{1,3}")
_ASIDE_THEN_MORE = lazy_regex(r" ?\([^()]{1,40}\)(?:[,.;]| [a-z])")
_NAMED_SPEAKER = lazy_regex(
    rf" (?:[A-Z][\w.'’-]* ){{1,4}}{any_of('sentence_edges.quoting', 'en')}"
    rf"(?:[.,]| (?:{any_of('sentence_edges.after_quoting')}|\w+day)\b| [A-Z])"
)
_HAN_NEXT = lazy_regex(rf"[ \u3000]*[{HAN}“]")
_CHINESE_SPEAKER = lazy_regex(rf"[^。!?\"\n]{{0,40}}?{any_of('sentence_edges.quoting', 'zh')}[。,]")
_LONGEST_QUOTATION = 120
_LONGEST_ASIDE = 30


def sentence_ends(paragraph: str, chinese: bool) -> Iterator[int]:
    """Where each sentence but the last ends."""
    for mark in _END_MARK.finditer(paragraph):
        if chinese and (mark.group()[0] in "。！？" or _HAN_NEXT.match(paragraph, mark.end())):
            if (end := _chinese_end(paragraph, mark)) is not None:
                yield end
        elif (
            _PLAIN_END.match(paragraph, mark.start())
            or mark.group()[0] in "。！？؟।"
            or _is_latin_end(paragraph, mark)
        ):
            yield mark.end() - _opens_quotation(paragraph, mark)


def _opens_quotation(paragraph: str, mark: re.Match[str]) -> bool:
    """Whether the mark's straight quote belongs to a sentence that is glued on after it."""
    start, end = mark.span()
    return (
        paragraph[end - 1] == '"' and paragraph[end].isalnum() and not _is_quoting(paragraph, start)
    )


def _is_quoting(paragraph: str, at: int) -> bool:
    """Whether a quotation is open. Scraped text often closes a curly quote with a straight one."""
    before = paragraph[max(0, at - 2000) : at]
    return (before.count('"') + before.count("“") + before.count("”")) % 2 == 1


def _chinese_end(paragraph: str, mark: re.Match[str]) -> int | None:
    (start, end), marks = mark.span(), mark.group()
    if marks[0] in ".…" and marks[-1] not in "。！？":
        return None
    if '"' in marks and not _is_quoting(paragraph, start):
        return paragraph.index('"', start)  # This straight quote opens the next sentence.
    if marks[-1] in '”"」':
        runs_on = paragraph[end] in "，,、的"
        speaker = _CHINESE_SPEAKER.match(fold(paragraph[end : end + 48]))
        return None if runs_on or (speaker and speaker.group().endswith("。")) else end
    return None if _inside_short_quotation(paragraph, start, end) else end


def _inside_short_quotation(paragraph: str, start: int, end: int) -> bool:
    earliest = max(0, start - _LONGEST_QUOTATION)
    before = paragraph[earliest:end]
    for opening, closing in ("“”", "「」", "《》", "（）"):
        if opening in before and (opened := before.rfind(opening)) > before.rfind(closing):
            return paragraph.find(closing, end, earliest + opened + _LONGEST_QUOTATION) >= 0
    return False


def _is_latin_end(paragraph: str, mark: re.Match[str]) -> bool:
    (start, end), marks = mark.span(), mark.group()
    after = _NEXT_WORD.match(paragraph, end)
    assert after is not None
    space, following = after.groups()
    if not following or following[0].islower() or _ASIDE_THEN_MORE.match(paragraph, end):
        return False
    earliest = max(0, start - 24)
    before = _LAST_WORD.search(
        paragraph, paragraph.rfind(" ", earliest, start) + 1 or earliest, start
    )
    word = before.group() if before else ""
    if not (space or _is_glued(word, following)) or _inside_short_aside(paragraph, end):
        return False
    if marks == ".":
        return _full_stop_ends(word, start, following, paragraph[after.end() : after.end() + 2])
    if marks[0] in "?!" and marks[-1] in "\"”’'":
        return not _NAMED_SPEAKER.match(paragraph, end)
    return not marks.startswith(("..", "…")) or following in _USUAL_OPENERS


def _full_stop_ends(word: str, at: int, following: str, beyond: str) -> bool:
    lowered = word.lower()
    if lowered in _NEVER_FINAL:
        return False
    if word.istitle() and len(word) <= 3 and _INITIALS.fullmatch(following) and beyond == ". ":
        return False  # A shortened first name before an initial.
    if (
        word in _LATIN
        or (word[:1].isupper() and lowered in _SELDOM_FINAL)
        or _INITIALS.fullmatch(word)
        or _NO_VOWEL.fullmatch(word)
    ):
        # In a headline every word has a capital, and an initial may come before any word.
        in_prose = len(word) > 1 and _PROSE_GOES_ON.match(beyond) is not None
        opens = following in _USUAL_OPENERS or (in_prose and following in _COUNTED_OPENERS)
        return opens and not beyond.startswith(".")
    return not (word.isdigit() and at == len(word))  # A list's number.


def _inside_short_aside(paragraph: str, at: int) -> bool:
    """Whether the place is inside short brackets, such as those round a ticker."""
    earliest = max(0, at - _LONGEST_ASIDE)
    opened = paragraph.rfind("(", earliest, at)
    return (
        opened >= 0
        and opened > paragraph.rfind(")", earliest, at)
        and paragraph.find(")", at, opened + _LONGEST_ASIDE) >= 0
    )


def _is_glued(word: str, following: str) -> bool:
    """Whether "held.Officials" is two sentences and not a domain, a ticker or a decimal."""
    return (
        len(word) > 1
        and following[0].isupper()
        and ("." not in word or word.endswith("%") or following in _USUAL_OPENERS)
        and not word.isupper()
        and (following in ("A", "I") or (following.istitle() and len(following) > 1))
        and following not in ("Com", "Net", "Org")
    )
