"""Datelines, bylines and credits: the names in them say who wrote the news, not who is in it."""

from functools import lru_cache

from newsloom.text.language import HAN
from newsloom.text.lexicon import any_of, word_list, word_set
from newsloom.text.page import Role, read_sentences
from newsloom.text.regexes import lazy_regex

_WIRES = any_of("credits.wires", "en")
_NAME = r"[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]*){1,3}"
_ENGLISH_DATELINE = lazy_regex(
    rf"(?:By {_NAME}(?:(?:,| and) {_NAME})*\s+)?"
    r"(?P<place>[A-Z][A-Z.'’/ -]{2,40}[A-Z.](?![a-z]))?(?:, ?[A-Z][\w. ]{1,20}?)?"
    r" ?(?P<credit>\([^()\n]{2,24}\))? ?(?(credit)(?:[-–—:]+|(?= [A-Z]))|(?:[–—]+|--|- )) *"
)
_ENGLISH_CREDIT_LINE = lazy_regex(
    rf"{any_of('credits.by')}:? {_NAME}.{{0,60}}$|{any_of('credits.notes')}[^a-z].{{0,160}}$"
    r"|©|Enlarge this image"
)
_PICTURE_ENDING = lazy_regex(rf"{any_of('credits.picture_endings')}\W{{0,2}}$")
_BRACKETED_CREDIT = lazy_regex(
    rf"\((?:[^()\n]{{0,60}}{any_of('credits.bracketed', 'en')}[^()\n]*"
    rf"|{_WIRES}| ?(?:[A-Z]+: ?)?[\w.]{{0,7}}\.[A-Z]{{1,5}} ?)\)"
)
_CHINESE_CREDIT = lazy_regex(
    rf"[(【\[][^()【】\[\]\n]{{0,24}}{any_of('credits.bracketed', 'zh')}"
    rf"[^()【】\[\]\n]{{0,30}}[)】\]]"
    rf"|(?:{any_of('credits.wires', 'zh')}|本报|[{HAN}]{{2}}网)[{HAN}]{{0,7}}\d+月\d+日[电讯]"
    rf"|{any_of('credits.roles')}[:/|丨] ?\w{{2,10}}|记者[ :][{HAN}]{{2,3}}(?![{HAN}])"
)
_OUTLET = lazy_regex(
    rf"(?:The )?(?:{_WIRES}|{any_of('credits.outlets')}"
    rf"|{any_of('credits.networks')}(?: ?\d+| News.*)?|[KW][A-Z]{{3}}(?:-TV| ?\d+)?|.*\.com"
    rf"|.*\b{any_of('credits.outlet_endings', 'en')}(?: ?\d+)?)"
    rf"|.*{any_of('credits.outlet_endings', 'zh')}"
)
_REPORTER_BEFORE = (*word_list("credits.reporters"), "记者 ")
_LONGEST_CAPTION = 200
_SHORTEST_SENTENCE_WORDS = 8


def without_english_credits(text: str) -> str:
    """The text less its bylines and credits. A local dateline stays: it says where it happened."""
    lines = []
    for line in text.split("\n"):
        line = line.strip()
        if dateline := _ENGLISH_DATELINE.match(line):
            place, credit = dateline["place"], dateline["credit"] or ""
            local = place and credit[1:-1] not in word_set("credits.bureaus")
            line = (f"{place.title()} — " if local else "") + line[dateline.end() :]
        if line and not _is_credit(line):
            lines.append(_BRACKETED_CREDIT.sub("", line) if "(" in line else line)
    return "\n".join(lines)


def _is_credit(line: str) -> bool:
    """A sentence can open as a credit does, so the page model has the last word on those."""
    if _ENGLISH_CREDIT_LINE.match(line):
        is_sentence = line.endswith(".") and line.count(" ") >= _SHORTEST_SENTENCE_WORDS
        return not is_sentence or read_sentences([line])[0].role != Role.BODY
    ending = _PICTURE_ENDING.search(line, max(len(line) - 20, 0))
    return ending is not None and ending.start() <= _LONGEST_CAPTION


def blank_chinese_credits(folded: str) -> str:
    """The folded text with spaces in place of its credits, so that offsets are kept."""
    return _CHINESE_CREDIT.sub(lambda credit: " " * len(credit[0]), folded)


@lru_cache(maxsize=50_000)
def is_outlet(name: str) -> bool:
    return _OUTLET.fullmatch(name) is not None


def follows_reporter(folded: str, start: int) -> bool:
    return folded.endswith(_REPORTER_BEFORE, 0, start)
