"""What a date does in its sentence: it may date the news, or only a limit, a source or a cause."""

import re
from collections.abc import Sequence

from newsloom.text.dates import DateMention
from newsloom.text.lexicon import any_of
from newsloom.text.tokens import fold

CLAUSE_REACH = 100
_LIMIT_REACH = 12
_MAIN_CLAUSE_WORDS = 20
"""An older day that is named later than this is that of some background, not of the news."""

_CLOCK_AFTER = re.compile(r"[ ,;]+(?:at )?\d\d?[:.]\d\d")
_YEAR = re.compile(r"\d{4}|年")
_BARE_DAY = re.compile(r"\d\d?[日号號]")
_LIMIT_BEFORE = re.compile(
    rf"(?:\b{any_of('date_roles.limit before', 'en')} |{any_of('date_roles.limit before', 'zh')}"
    r"|[日续长迟期][至到]|[日号][-—~])\Z"
)
_LIMIT_AFTER = re.compile(
    r"以[来來]|[之以]?[前后後](?![往来來去])|['’]s\b|的(?![^，。]{0,12}[上中晚午])"
)
_REPORTED_AFTER = re.compile(any_of("date_roles.reported"))
_VISIT_AFTER = re.compile(
    f".{{0,12}}?[记記]者(?:{any_of('date_roles.visit')}|在[^，。]{{2,20}}看到)"
)
_SIDE_CLAUSE_BEFORE = re.compile(
    rf"\b{any_of('date_roles.side clause', 'en')}\b[^,;:]*\Z"
    rf"|{any_of('date_roles.side clause', 'zh')}[^，。；：]*\Z"
)
_SIDE_CLAUSE_AFTER = re.compile(
    "[^，。；]{4,40}[后後]，"
    f"|[^，。；]{{0,3}}{any_of('date_roles.happens')}(?:在[^，。；]{{1,20}})?的"
)
_ROUGH_COUNT = re.compile(rf"(?:\d\d|[4-9]|{any_of('date_roles.many')}) ?(?:days ago|天)")


def has_year(text: str, mention: DateMention) -> bool:
    return _YEAR.search(text, mention.start, mention.end) is not None


def is_time_stamp(text: str, mention: DateMention) -> bool:
    """As that of a comment or a link."""
    return has_year(text, mention) and _CLOCK_AFTER.match(text, mention.end) is not None


def lacks_month(text: str, start: int, mention: DateMention) -> bool:
    """Whether it is a day's number alone, in a sentence (from `start`) that has named no month."""
    is_bare = _BARE_DAY.fullmatch(text, mention.start, mention.end) is not None
    return is_bare and "月" not in text[start : mention.start]


def is_incidental(
    text: str, start: int, mention: DateMention, mentions: Sequence[DateMention], *, is_old: bool
) -> bool:
    """Whether it is a limit, a label as in "Monday's vote", a guess, a source's day or background.

    Its sentence begins at `start` and has all the `mentions`. A date that `is_old`, from before the
    eve of its report, is more readily taken for background.
    """
    before = fold(text[max(start, mention.start - CLAUSE_REACH) : mention.start])
    clause = _SIDE_CLAUSE_AFTER.match(text, mention.end)
    if is_old and (
        clause
        or _SIDE_CLAUSE_BEFORE.search(before)
        or len(text[start : mention.start].split()) > _MAIN_CLAUSE_WORDS
    ):
        return True
    return bool(
        _LIMIT_BEFORE.search(before, max(0, len(before) - _LIMIT_REACH))
        or _LIMIT_AFTER.match(text, mention.end)
        or _VISIT_AFTER.match(text, mention.end)
        or _ROUGH_COUNT.match(text, mention.start)
        or (len(mentions) > 1 and _REPORTED_AFTER.match(fold(text[mention.end : mention.end + 2])))
        or (clause and any(each.start == clause.end() for each in mentions))
    )
