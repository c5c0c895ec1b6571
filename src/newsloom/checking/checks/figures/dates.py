"""Whether a date of the sources is a date of the claim."""

import re
from datetime import date

from newsloom.checking.checks.support import Support
from newsloom.checking.evidence.sources import day_of
from newsloom.models import Article
from newsloom.text.dates import find_dates
from newsloom.text.lexicon import word_set
from newsloom.text.meaning.terms import Term

_YEAR = re.compile("[12][0-9]{3}")
_LONGEST_DELAY = 1


def match_date(mine: Term, other: Term, said: str, day: date | None) -> Support | None:
    """`said` is how the source spells its date, and `day` is when it was published."""
    claimed, given = mine.date, other.date
    if claimed is None or given is None:
        return Support() if _YEAR.fullmatch(other.text) and other.text in mine.text else None
    if mine.text == other.text or f" {mine.text} " in f" {other.text} ":
        return Support()
    if not (claimed.first and claimed.last and given.first and given.last):
        return None
    if day is None and (claimed.relative or given.relative):
        return None
    if not falls_on(mine, given.first) or not falls_on(mine, given.last):
        return None
    weekdays = word_set("calendar.weekdays")
    is_reworded = (mine.text in weekdays) == (other.text in weekdays) or not claimed.relative
    if given.relative == claimed.relative and is_reworded:
        return Support()
    period = f"{given.first}" + f" to {given.last}" * (given.last != given.first)
    return Support(0.95, (f"“{said}”, in a report of {day}, is {period}",))


def falls_on(mine: Term, day: date) -> bool:
    """Whether the claim's date can mean this day. It may leave the year or the week unsaid."""
    first, last = (mine.date.first, mine.date.last) if mine.date else (None, None)
    if not (first and last):
        return False
    if mine.text in word_set("calendar.weekdays"):
        return first.weekday() == day.weekday()
    if mine.date and not mine.date.relative and not _YEAR.search(mine.text):
        return (first.month, first.day) <= (day.month, day.day) <= (last.month, last.day)
    return first <= day <= last


def is_day_of(label: str, article: Article) -> bool:
    """Whether an article came out on a day or just after it, or speaks of that day."""
    published = day_of(article.day)
    day = next((each.first for each in find_dates(label, published)), None)
    if day and published and 0 <= (published - day).days <= _LONGEST_DELAY:
        return True
    mentions = find_dates(f"{article.title}\n{article.text}", published)
    return any(m.first and m.last and day and m.first <= day <= m.last for m in mentions)
