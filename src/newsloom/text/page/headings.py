"""Find where a headline or heading ends that has been run into the sentence after it."""

from itertools import pairwise

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_SHORTEST_HEADLINE, _SHORTEST_CHINESE_HEADLINE = 24, 10
_MOST_SPACES = 40
_DAY = r"(?:\d{4}年)?\d\d?月\d\d?日"
_HOUR = r"(?:[上下中]午|晚间?|凌晨)?(?:\d\d?[时点](?:\d\d?分)?许?)?"
# A lead may open with its headline's very words, so what follows must be seen to start afresh.
_AFTER_HEADLINE = lazy_regex(
    r"[.。!?！？]*[^\S\n]*(?:[-_|][^\n。]{0,60})?(?:\n\s*|\Z)"
    r"|[.。!！?？]+\s*(?![\s\"”’）)])"
    rf"|(?<![{HAN}])\s+(?=[A-Z“\"].{{30}})|(?<=[{HAN}])\s+(?=[{HAN}])"
    rf"|(?<=[{HAN}”）)])\s*(?=\d{{4}}-|{_DAY}|[据據]|近日|日前|[当當]地[时時][间間])"
)
_HEADLINE_MARK = lazy_regex("[：:！？ ]")
_CLAUSE_MARKS = tuple("，,、；;：:。的和与")
# One capital letter is as often a name: a vitamin, a series, a rating.
_OPENERS = "|".join(sorted(map(str.title, word_set("sentence_edges.after_heading"))))
_FRESH_START = lazy_regex(rf" (?=[A-Z])(?<=[a-z]{{3}} )(?=(?:{_OPENERS}) [a-z\d][a-z\d].{{40}})")
_FRESH_CHINESE_START = lazy_regex(
    rf"(?:(?<=[{HAN}])|(?<=[{HAN}][ \"]))"
    rf"(?=(?:(?:当地时间|北京时间)?{_DAY}{_HOUR}|近日|日前|据[{HAN}]{{2,9}}报道),.{{15}})"
)
_MAY_START_CHINESE = lazy_regex(r"日[，,前上下中晚凌\d]|[报報]道[，,]")
_LEADS_INTO_DAY = lazy_regex(rf"{any_of('sentence_edges.before_day')}.?\Z")
_CREDIT_MARK = lazy_regex("[|/]")
_REST_OF_SENTENCE = lazy_regex(r"[^，,：:。\n]{6}[^。\n]{8,120}")
_LEAST_ECHO = 2
_QUOTATION_MARK = lazy_regex("[\"“”‘]| '")
_LONGEST_HEADING, _CHINESE_HEADINGS = 300, range(4, 50)


def repeated_headline(text: str, start: int, headline: str) -> int:
    """The length of the headline (given without its spaces) if the text repeats it here, or 0."""
    if not headline or not text.startswith(headline[0], start):
        return 0
    chinese = len(headline.encode(errors="replace")) > 2 * len(headline)
    if len(headline) < (_SHORTEST_CHINESE_HEADLINE if chinese else _SHORTEST_HEADLINE):
        return 0
    window = text[start : start + len(headline) + _MOST_SPACES]
    if not "".join(window.split()).startswith(headline):
        return 0
    length = [at for at, letter in enumerate(window, 1) if not letter.isspace()][len(headline) - 1]
    if after := _AFTER_HEADLINE.match(text, start + length):
        return after.end() - start
    is_no_clause = chinese and (
        _HEADLINE_MARK.search(window, 0, length) or _says_again(text, start + length, headline)
    )
    runs_on = window[length:].startswith(_CLAUSE_MARKS) or window[length : length + 1].isspace()
    return length if is_no_clause and not runs_on else 0


def before_headline(sentence: str, headline: str) -> int:
    """The length of a credit or a section's name that is glued on before the headline, or 0."""
    at = sentence.find(f" {headline} ") + 1 if len(headline) >= _SHORTEST_HEADLINE else 0
    if not at:
        return 0
    is_credit = _CREDIT_MARK.search(sentence, 0, at) and sentence[at + len(headline) + 1].isupper()
    return at if is_credit or _FRESH_START.match(sentence, at + len(headline)) else 0


def glued_heading(sentence: str, chinese: bool) -> int:
    """The length of a heading whose end shows only by the way the next words open, or 0."""
    if not chinese:
        fresh = _FRESH_START.search(sentence, 20, _LONGEST_HEADING)
        is_quoted = fresh and _QUOTATION_MARK.search(sentence, 0, fresh.start())
        return fresh.end() if fresh and not is_quoted else 0
    if not _MAY_START_CHINESE.search(sentence, _CHINESE_HEADINGS.start):
        return 0
    folded = fold(sentence[: _CHINESE_HEADINGS.stop + 40])
    fresh = _FRESH_CHINESE_START.search(folded)
    if not fresh or fresh.start() not in _CHINESE_HEADINGS:
        return 0
    heading = folded[: fresh.start()]
    is_clause = "," in heading[-8:] or heading.count('"') % 2 or _LEADS_INTO_DAY.search(heading)
    return 0 if is_clause else fresh.start()


def _says_again(text: str, at: int, headline: str) -> bool:
    """Whether a whole clause starts here that repeats the headline's words, as its lead would."""
    rest = _REST_OF_SENTENCE.match(text, at)
    return bool(rest and len(set(pairwise(rest.group())) & set(pairwise(headline))) >= _LEAST_ECHO)
